"""No learned piece may be spelled like a special token or a mark, or two ids would share one name."""

import re

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.kernels.training.merge_state import ReservedPieces
from tokstudio.tokenizer.byte_letters import to_byte_letters
from tokstudio.tokenizer.models.model import WordEncoder
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, CONTINUATION, END_MARK, Notation, Vocabulary
from tokstudio.utils.arrays import RecordArray, bounds_of


def reserved_pieces_for(
    start: Vocabulary, initial_symbols: WordEncoder, words: Words, cells: RecordArray
) -> ReservedPieces:
    text = words.text.tobytes()
    byte_pieces = sorted(set(re.findall(BYTE_PIECE.pattern.encode(), text)))
    names = [END_MARK, *start.special_ids, *map(bytes.decode, byte_pieces)]
    runs = {
        name: _symbols_of(name, start, initial_symbols) for name in names if _text_of(name, start) in text
    }
    if start.notation is Notation.BYTES:
        # A name such as <é> spells other bytes than those of its own text, and both are taboo.
        runs |= {to_byte_letters(own): list(own) for own in map(str.encode, start.special_ids) if own in text}
    return ReservedPieces(
        np.array([symbol for run in runs.values() for symbol in run], np.int32),
        bounds_of(np.array([len(run) for run in runs.values()], np.int64)).astype(np.int32),
        # Decoding takes an end mark for one wherever it stands in a piece.
        int(END_MARK in runs and start.notation is Notation.END_MARK),
        cells["symbol"].copy() if runs else np.empty(0, np.int32),
    )


def _text_of(name: str, start: Vocabulary) -> bytes:
    """The text that a piece with this name would be learned from."""
    return name.encode() if name == END_MARK or BYTE_PIECE.fullmatch(name) else start.notation.bytes_of(name)


def _symbols_of(name: str, start: Vocabulary, initial_symbols: WordEncoder) -> list[int]:
    continues = start.notation is Notation.CONTINUATION and name.startswith(CONTINUATION)
    # A letter in front makes the speller take the rest as the inside of a word.
    spelled = initial_symbols(Words.of([b"x" * continues + _text_of(name, start)]))
    symbols: list[int] = spelled.ids[int(continues) :].tolist()
    return symbols[:-1] if start.notation is Notation.END_MARK else symbols
