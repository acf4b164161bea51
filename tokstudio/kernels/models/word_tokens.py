"""Token ids and offsets for a batch of words, as flat arrays."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.hashing import mixed
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import Int32Array, Int64Array, bounds_of, unsigned

_STEP = 0x1E3779B97F4A7C15
_FRACTION_BITS = 52


class WordTokens(NamedTuple):
    """The tokens of the first word, then those of the second, and so on."""

    ids: Int32Array
    ends: Int32Array
    """Where each token ends, in bytes from the start of its word."""
    sizes: Int32Array
    """How many tokens each word has."""

    @classmethod
    def room_for(cls, words: Words) -> "WordTokens":
        """No model makes more than a token for each byte, and an end-of-word mark."""
        most = int(words.lengths.sum()) + len(words.spans)
        return cls(np.empty(most, np.int32), np.empty(most, np.int32), np.empty(len(words.spans), np.int32))

    def first(self, tokens: int) -> "WordTokens":
        return WordTokens(self.ids[:tokens], self.ends[:tokens], self.sizes)

    def in_text(self, words: Words) -> tuple[Int32Array, Int32Array]:
        """The ids, and their spans in the text of these words."""
        spans = np.empty((len(self.ids), 2), np.int32)
        indexes = np.arange(len(self.sizes), dtype=np.int32)
        copy_tokens(self, bounds_of(self.sizes), indexes, words.spans, np.empty_like(self.ids), spans)
        return self.ids, spans


class Dropout(NamedTuple):
    """How randomly words are segmented."""

    probability: float
    seed: int
    """Word i has `seed + i`, so the size of the batches changes nothing."""


NO_DROPOUT = Dropout(0.0, 0)


@helper
def random_fraction(seed: int, draw: int) -> float:
    """The same number in [0, 1) for the same seed and draw, on every machine."""
    bits = mixed(seed, int(np.int64(np.uint64(draw) * np.uint64(_STEP))))
    for _ in range(3):
        bits = mixed(bits ^ (bits >> 32 & 0xFFFFFFFF), 0)
    return (bits >> 11 & ((1 << _FRACTION_BITS) - 1)) / (1 << _FRACTION_BITS)


@kernel
def count_tokens(sizes: Int32Array, indexes: Int32Array) -> int:
    tokens = 0
    for word in range(len(indexes)):
        tokens += sizes[unsigned(indexes[word])]
    return tokens


@kernel
def copy_tokens(
    known: WordTokens,
    bounds: Int64Array,
    indexes: Int32Array,
    word_spans: Int32Array,
    ids: Int32Array,
    spans: Int32Array,
) -> None:
    """Fills `ids` and `spans` for a text whose word i is the known word `indexes[i]`, at `word_spans[i]`."""
    free = 0
    for word in range(len(indexes)):
        position = start = word_spans[word, 0]
        for token in range(bounds[unsigned(indexes[word])], bounds[unsigned(indexes[word] + 1)]):
            ids[unsigned(free)] = known.ids[unsigned(token)]
            spans[unsigned(free), 0] = position
            position = start + known.ends[unsigned(token)]
            spans[unsigned(free), 1] = position
            free += 1
