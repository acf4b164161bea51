"""Names pieces inside a sentence, where a space or a full stop would read as punctuation."""

from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message


def quoted(piece: str) -> str:
    """A piece with no letter or digit gets quotation marks."""
    shown = one_line(piece)
    return shown if any(map(str.isalnum, shown)) else f"“{shown}”"


def piece_name(vocabulary: Vocabulary, token_id: int) -> str | Message:
    piece, data = vocabulary.readable(token_id), vocabulary.bytes_of(token_id)
    if data.strip(b" ") or piece.strip("· "):
        return quoted(piece)
    return Message("‹space›") if len(data) == 1 else Message("‹{count} spaces›", count=len(data))


def pair_name(vocabulary: Vocabulary, left: int, right: int) -> Message:
    return Message("{left} + {right}", left=piece_name(vocabulary, left), right=piece_name(vocabulary, right))
