"""Decoders put the pieces of tokens together into text again."""

from collections.abc import Callable
from typing import TypeAlias

from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.normalizers import METASPACE, Replace
from tokstudio.tokenizer.pre_tokenizers import ByteLevel, Metaspace
from tokstudio.tokenizer.stages import Component, Opaque, Pattern
from tokstudio.tokenizer.vocabulary import CONTINUATION, END_MARK, Notation, Vocabulary
from tokstudio.utils.arrays import Int32Array

_WORDPIECE_CLEANUP = (
    *((f" {ending}", ending) for ending in ".?!,"),
    (" ' ", "'"),
    (" do not", " don't"),
    *((f" {ending}", ending) for ending in ("n't", "'m", "'s", "'ve", "'re")),
)
_TEXT_CLEANUP = tuple(pair for pair in _WORDPIECE_CLEANUP if pair[0] != " do not")


class WordPieceDecoder(Component, frozen=True, tag="WordPiece"):
    prefix: str
    cleanup: bool


class BPEDecoder(Component, frozen=True):
    suffix: str


class ByteFallback(Component, frozen=True):
    pass


class Fuse(Component, frozen=True):
    pass


class Strip(Component, frozen=True):
    content: str
    start: int
    stop: int


Decoder: TypeAlias = (
    ByteLevel | Metaspace | Replace | WordPieceDecoder | BPEDecoder | ByteFallback | Fuse | Strip | Opaque
)

USUAL_DECODERS: dict[Notation, tuple[Decoder, ...]] = {
    Notation.PLAIN: (Fuse(),),
    Notation.WORDS: (),
    Notation.BYTES: (ByteLevel(),),
    Notation.END_MARK: (BPEDecoder(END_MARK),),
    Notation.CONTINUATION: (WordPieceDecoder(CONTINUATION, cleanup=False),),
    Notation.METASPACE: (Replace(Pattern(string=METASPACE), " "), ByteFallback(), Fuse(), Strip(" ", 1, 0)),
}
SPACE_CLEANUP: tuple[Decoder, ...] = (
    Fuse(),
    *(Replace(Pattern(string=spaced), joined) for spaced, joined in _TEXT_CLEANUP),
)
"""What transformers' `clean_up_tokenization_spaces` does to the decoded text."""


def metaspace_decoders(has_prefix: bool) -> tuple[Decoder, ...]:
    """The last of the usual ones strips the space that was put in front of the text."""
    return USUAL_DECODERS[Notation.METASPACE][: None if has_prefix else -1]


def decoding(decoders: tuple[Decoder, ...], vocabulary: Vocabulary) -> Callable[[Int32Array], bytes] | None:
    """A function from ids to UTF-8, or None if only the library can run these decoders."""
    if decoders[-len(SPACE_CLEANUP) :] == SPACE_CLEANUP:
        decode = decoding((decoders[: -len(SPACE_CLEANUP)] or (Fuse(),)), vocabulary)
        return None if decode is None else lambda ids: _without_spaces(decode(ids))
    if vocabulary.notation is Notation.BYTES:
        return vocabulary.piece_bytes.joined
    if vocabulary.notation is Notation.METASPACE and decoders in map(metaspace_decoders, (True, False)):
        prefix = b" " * (decoders == metaspace_decoders(has_prefix=True))
        return lambda ids: vocabulary.piece_bytes.joined(ids).removeprefix(prefix)
    match decoders:
        case []:
            return _piece_by_piece(vocabulary, lambda piece: " " + piece, first=str)
        case [Fuse()]:
            return _piece_by_piece(vocabulary, str)
        case [BPEDecoder(suffix)]:
            return _piece_by_piece(
                vocabulary,
                lambda piece: piece.replace(suffix, " "),
                last=lambda piece: piece.replace(suffix, ""),
            )
        case [Metaspace(mark, scheme)]:
            at_start = " " * (scheme == "never")
            return _piece_by_piece(
                vocabulary,
                lambda piece: piece.replace(mark, " "),
                first=lambda piece: piece.replace(mark, at_start),
            )
        case [WordPieceDecoder(prefix_mark, cleanup)]:
            clean = _cleaned_up if cleanup else str
            return _piece_by_piece(
                vocabulary,
                lambda piece: clean(
                    piece[len(prefix_mark) :] if piece.startswith(prefix_mark) else " " + piece
                ),
                first=clean,
            )
    return None


def _piece_by_piece(
    vocabulary: Vocabulary,
    text_of: Callable[[str], str],
    first: Callable[[str], str] | None = None,
    last: Callable[[str], str] | None = None,
) -> Callable[[Int32Array], bytes]:
    """Each piece has its own text, but the first or the last one of a list may have another."""
    pieces, texts = vocabulary.pieces, Words.of(text_of(piece).encode() for piece in vocabulary.pieces)

    def decode(ids: Int32Array) -> bytes:
        if first and len(ids):
            return first(pieces[ids[0]]).encode() + texts.joined(ids[1:])
        if last and len(ids):
            return texts.joined(ids[:-1]) + last(pieces[ids[-1]]).encode()
        return texts.joined(ids)

    return decode


def _without_spaces(text: bytes) -> bytes:
    for spaced, joined in _TEXT_CLEANUP:
        text = text.replace(spaced.encode(), joined.encode())
    return text


def _cleaned_up(text: str) -> str:
    if not text[1:].isalnum():
        for spaced, joined in _WORDPIECE_CLEANUP:
            text = text.replace(spaced, joined)
    return text
