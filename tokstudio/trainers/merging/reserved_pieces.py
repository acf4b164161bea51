"""Pieces that training must not create: special tokens, byte pieces and </w>. Each already has an id."""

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
        # Read as byte letters, <é> stands for other bytes than its UTF-8 text. Both are reserved.
        owns = [own for own in map(str.encode, start.special_ids) if own in text]
        runs |= {to_byte_letters(own): initial_symbols(Words.of([own])).ids.tolist() for own in owns}
    return ReservedPieces(
        np.array([symbol for run in runs.values() for symbol in run], np.int32),
        bounds_of(np.array([len(run) for run in runs.values()], np.int64)).astype(np.int32),
        # The decoder turns </w> into a space anywhere in a piece, so no piece may contain that text.
        int(END_MARK in runs and start.notation is Notation.END_MARK),
        cells["symbol"].copy() if runs else np.empty(0, np.int32),
    )


def _text_of(name: str, start: Vocabulary) -> bytes:
    """The text that a piece with this name would be learned from."""
    return name.encode() if name == END_MARK or BYTE_PIECE.fullmatch(name) else start.notation.bytes_of(name)


def _symbols_of(name: str, start: Vocabulary, initial_symbols: WordEncoder) -> list[int]:
    continues = start.notation is Notation.CONTINUATION and name.startswith(CONTINUATION)
    # With a letter in front, the rest gets the ## symbols of the inside of a word.
    initial = initial_symbols(Words.of([b"x" * continues + _text_of(name, start)]))
    symbols: list[int] = initial.ids[int(continues) :].tolist()
    return symbols[:-1] if start.notation is Notation.END_MARK else symbols
