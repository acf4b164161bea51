"""Remembers the tokens of words, so that the model encodes each distinct word only once."""

from collections.abc import Callable

import numpy as np

from tokstudio.kernels.models.word_tokens import Dropout, WordTokens, copy_tokens, count_tokens
from tokstudio.kernels.text.word_table import WordTable
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.model import WordEncoder
from tokstudio.utils.arrays import Int32Array, appended, bounds_of

_EXPECTED_WORDS = 30_000
_MOST_BYTES = 1 << 22
"""Of distinct words. A cache takes some ten times as much memory."""


class WordCache:
    """For one thread at a time."""

    def __init__(self, encode: WordEncoder) -> None:
        self._encode, self._table = encode, WordTable(_EXPECTED_WORDS)
        self._tokens, self._bounds = WordTokens(*np.zeros((3, 0), np.int32)), np.zeros(1, np.int64)

    @property
    def is_full(self) -> bool:
        return self._table.text_size > _MOST_BYTES

    def encode(self, words: Words) -> tuple[Int32Array, Int32Array]:
        """The ids, and their spans in the text of these words."""
        indexes = self._learn(words)
        count = count_tokens(self._tokens.sizes, indexes)
        ids, spans = np.empty(count, np.int32), np.empty((count, 2), np.int32)
        copy_tokens(self._tokens, self._bounds, indexes, words.spans, ids, spans)
        return ids, spans

    def count(self, words: Words) -> int:
        indexes = self._learn(words)
        return count_tokens(self._tokens.sizes, indexes)

    def sizes(self, words: Words) -> Int32Array:
        """The number of tokens of each word."""
        indexes = self._learn(words)
        return self._tokens.sizes.take(indexes)

    def _learn(self, words: Words) -> Int32Array:
        known = self._table.size
        indexes = self._table.add(words)
        if self._table.size > known:
            new, free = self._encode(self._table.words.select(slice(known, None))), int(self._bounds[known])
            self._tokens = WordTokens(*map(appended, self._tokens, (free, free, known), new))
            self._bounds = appended(self._bounds, known, free + bounds_of(new.sizes))
        return indexes


class UncachedWords:
    """For dropout and for running sums, under which a word can have other tokens each time."""

    def __init__(self, encode: Callable[[Words, Dropout], WordTokens], dropout: Dropout) -> None:
        self._encode, self._dropout = encode, dropout

    def encode(self, words: Words) -> tuple[Int32Array, Int32Array]:
        tokens = self._encode(words, self._dropout)
        self._dropout = self._dropout._replace(seed=self._dropout.seed + len(words.spans))
        return tokens.in_text(words)

    def count(self, words: Words) -> int:
        return len(self.encode(words)[0])

    def sizes(self, words: Words) -> Int32Array:
        return self._encode(words, self._dropout).sizes
