"""The vocabulary that a run of merges starts from: an alphabet, or the whole of an existing tokenizer."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tokstudio.tokenizer.models.bpe import alphabet_of
from tokstudio.tokenizer.models.model import WordEncoder
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, END_MARK, Vocabulary
from tokstudio.utils.arrays import Int32Array

ANY = -1
_MISSING_BYTES = (0,) * 0x80 + (-1,) * 0x40 + (1,) * 0x20 + (2,) * 0x10 + (3,) * 0x10
"""In UTF-8, a character's first byte says how many follow it, and each of those supplies one."""


class WordLimit(NamedTuple):
    """The most space-separated words that a piece may hold."""

    most: int
    words: Int32Array
    """The number of words in each symbol."""
    in_word: NDArray[np.bool_]
    """Whether each symbol's left and right edge is something other than a space."""


class BaseVocabulary(NamedTuple):
    vocabulary: Vocabulary
    initial_symbols: WordEncoder
    """Splits words into the symbols that merging starts from."""
    lengths: Int32Array
    """The length of each symbol, as `max_piece_length` counts it."""
    edges: Int32Array
    """A bit mask for each symbol's left and right edge. Two symbols may merge if the facing masks overlap."""
    missing_bytes: Int32Array | int = 0
    """How many bytes each symbol lacks to be a character, or -1 for a continuation byte. 0 sets no limit."""
    word_limit: WordLimit | None = None

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "BaseVocabulary":
        """The unknown token and the byte pieces merge with nothing."""
        pieces = vocabulary.pieces[: vocabulary.first_learned_id]
        merges = [piece not in vocabulary.special_ids and not BYTE_PIECE.fullmatch(piece) for piece in pieces]
        lengths = np.array([piece != END_MARK for piece in pieces], np.int32)
        alphabet = alphabet_of(vocabulary, vocabulary.has_byte_pieces)
        return cls(vocabulary, alphabet.split, lengths, np.outer(merges, (ANY, ANY)).astype(np.int32))

    def with_whole_characters(self) -> "BaseVocabulary":
        """For bytes: no merge mixes part of a character with another character (Land and Arnett, 2025)."""
        texts = self.vocabulary.piece_bytes.select(slice(len(self.lengths))).tolist()
        missing = np.array([sum(_MISSING_BYTES[byte] for byte in text) for text in texts], np.int32)
        return self._replace(missing_bytes=missing)

    def merged_pieces(self, pairs: Int32Array, known: tuple[str, ...] = ()) -> tuple[str, ...]:
        """The pieces that these merges create. `known` holds the first few, if they are already built."""
        first, join = self.vocabulary.first_learned_id, self.vocabulary.notation.join
        pieces = [*self.vocabulary.pieces[:first], *known]
        # By columns, as a list for each row would set off Python's garbage collector.
        for left, right in zip(*pairs[len(known) :].T.tolist(), strict=True):
            pieces.append(join(pieces[left], pieces[right]))
        return tuple(pieces[first:])
