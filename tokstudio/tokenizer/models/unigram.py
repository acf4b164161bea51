"""Unigram: each piece has a probability, and a word takes its most probable segmentation."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import msgspec
import numpy as np

from tokstudio.kernels.models.trie import Trie
from tokstudio.kernels.models.viterbi import UnigramTables, viterbi
from tokstudio.kernels.models.word_tokens import NO_DROPOUT, Dropout, WordTokens
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.model import CharacterModel
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, Notation, Vocabulary
from tokstudio.utils.arrays import BoolArray, Float64Array, Int32Array, as_array

TIE = 1e-9
"""Sums of logarithms this close are equal: only the order of adding made them differ."""
UNKNOWN_PENALTY = 10
"""An unknown character scores this much below the rarest piece, as in the libraries."""
UNMATCHED_SCORE = -1000.0
"""For special tokens and byte pieces, which the tokenizers library would otherwise match to their names."""
SCORE_STEP = 1 / 128
"""sentencepiece adds scores in 32 bits and tokenizers in 64. Multiples of this add up exactly in both."""


@dataclass(frozen=True, eq=False)
class Unigram(CharacterModel):
    scores: Float64Array
    """The logarithm of each id's probability, or minus infinity for a piece that no text matches."""
    tolerance: float = 0.0
    """Sums this close are a tie. The libraries allow no difference."""
    adds_in_float32: bool = False

    def encode(self, words: Words, dropout: Dropout = NO_DROPOUT) -> WordTokens:
        return viterbi(self._tables, words, dropout, np.empty(0))

    def running_encoder(self) -> Callable[[Words, Dropout], WordTokens]:
        """Encodes the batches of one text in order, carrying the rounded score from word to word."""
        running_score = np.zeros(1)
        return lambda words, dropout: viterbi(self._tables, words, dropout, running_score)

    @functools.cached_property
    def has_exact_sums(self) -> bool:
        """If not, rounding decides near ties, so a word's tokens can depend on all the text before it."""
        return not np.fmod(self.scores[np.isfinite(self.scores)], SCORE_STEP).any()

    @functools.cached_property
    def piece_scores(self) -> dict[str, float]:
        """Of the pieces that spell ordinary text."""
        scores, ids = self.scores.tolist(), self.vocabulary.ordinary_ids
        return {piece: scores[index] for piece, index in ids.items() if not BYTE_PIECE.fullmatch(piece)}

    @property
    def runs_on_kernels(self) -> bool:
        has_unknown = self.vocabulary.unknown_id is not None
        return super().runs_on_kernels and has_unknown and self.vocabulary.notation is not Notation.BYTES

    def keeping(self, kept: Sequence[int]) -> Self:
        return dataclasses.replace(super().keeping(kept), scores=self.scores[kept])

    def with_added_tokens(self, vocabulary: Vocabulary) -> Self:
        scores = np.pad(self.scores, (0, len(vocabulary) - len(self.scores)), constant_values=-np.inf)
        return dataclasses.replace(self, vocabulary=vocabulary, scores=scores)

    def _can_match(self, ids: Int32Array) -> BoolArray:
        return np.isfinite(self.scores[ids])

    @functools.cached_property
    def _tables(self) -> UnigramTables:
        texts, ids = self.vocabulary.model_texts
        matched = np.flatnonzero(self._can_match(ids))
        is_rounded = not (self.has_exact_sums or self.adds_in_float32 or self.tolerance)
        scores = _as_read_from_json(self.scores) if is_rounded else self.scores
        unknown_score = scores[np.isfinite(scores)].min(initial=0) - UNKNOWN_PENALTY
        return UnigramTables(
            Trie.of(texts.select(matched), ids[matched]),
            scores,
            self.vocabulary.unknown_id or 0,
            float(np.float32(unknown_score) if self.adds_in_float32 else unknown_score),
            self.byte_ids,
            self.fuse_unk,
            self.tolerance,
            self.adds_in_float32,
        )


def _as_read_from_json(scores: Float64Array) -> Float64Array:
    """tokenizers reads -7.47 as -747 / 100. That can miss the nearest float by a bit, which decides ties."""
    read, is_decimal = scores.copy(), (np.abs(scores) > 1e-3) & (np.abs(scores) < 1e15)
    if text := msgspec.json.encode(scores[is_decimal].tolist())[1:-1]:
        digits = np.fromiter(map(int, text.replace(b".", b"").split(b",")), np.int64)
        points, ends = (np.flatnonzero(as_array(text + b",") == ord(mark)) for mark in ".,")
        read[is_decimal] = digits / np.array([float(10**power) for power in range(23)])[ends - points - 1]
    return read
