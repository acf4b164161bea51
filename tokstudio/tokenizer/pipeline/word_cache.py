"""Remembers the tokens of words, so that the model encodes each distinct word only once."""

import numpy as np

from tokstudio.kernels.models.word_tokens import WordTokens, copy_tokens, count_tokens
from tokstudio.kernels.text.words import Words, WordTable
from tokstudio.tokenizer.models.model import WordEncoder
from tokstudio.utils.arrays import Int32Array, appended, bounds_of

_MOST_BYTES = 1 << 22
"""Of distinct words. A cache takes some ten times as much memory."""


class WordCache:
    """For one thread at a time."""

    def __init__(self, encode: WordEncoder) -> None:
        self._encode, self._table = encode, WordTable()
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

    def _learn(self, words: Words) -> Int32Array:
        known = self._table.size
        indexes = self._table.add(words)
        if self._table.size > known:
            new, free = self._encode(self._table.words.select(slice(known, None))), int(self._bounds[known])
            self._tokens = WordTokens(*map(appended, self._tokens, (free, free, known), new))
            self._bounds = appended(self._bounds, known, free + bounds_of(new.sizes))
        return indexes
