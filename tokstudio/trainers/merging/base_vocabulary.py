"""What a run of merges starts from: an alphabet, or the whole of an existing tokenizer."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.models.initial_symbols import Alphabet
from tokstudio.kernels.models.word_tokens import InitialSymbols
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, END_MARK, Vocabulary
from tokstudio.utils.arrays import Int32Array

ANY = -1


class BaseVocabulary(NamedTuple):
    vocabulary: Vocabulary
    initial_symbols: InitialSymbols
    lengths: Int32Array
    """Of each symbol, as the longest piece counts them."""
    edges: Int32Array
    """Bits for the left and right edge of each symbol. Two symbols may join where their edges share one."""

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "BaseVocabulary":
        """The unknown token and fallback bytes join nothing."""
        pieces = vocabulary.pieces[: vocabulary.first_learned_id]
        joins = [piece not in vocabulary.special_ids and not BYTE_PIECE.fullmatch(piece) for piece in pieces]
        lengths = np.array([piece != END_MARK for piece in pieces], np.int32)
        return cls(vocabulary, Alphabet.of(vocabulary), lengths, np.outer(joins, (ANY, ANY)).astype(np.int32))

    def spelled(self, pairs: Int32Array, known: tuple[str, ...] = ()) -> tuple[str, ...]:
        """The pieces that these merges make, of which the first are known."""
        first, join = self.vocabulary.first_learned_id, self.vocabulary.notation.join
        pieces = [*self.vocabulary.pieces[:first], *known]
        # By columns, as a list for each row would set off Python's garbage collector.
        for left, right in zip(*pairs[len(known) :].T.tolist(), strict=True):
            pieces.append(join(pieces[left], pieces[right]))
        return tuple(pieces[first:])
