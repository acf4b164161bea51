"""What every encoding rule takes and gives."""

from typing import ClassVar, NamedTuple, Protocol

import numpy as np

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import Int32Array, Int64Array, bounds_of
from tokstudio.utils.threads import in_parallel

_STEP = 0x1E3779B97F4A7C15
_MIXER = 0x2545F4914F6CDD1D
_FRACTION_BITS = 52


class Batch(NamedTuple):
    """A stretch of text, in which the word `indexes[i]` stands at `starts[i]`."""

    indexes: Int32Array
    starts: Int32Array


class WordTokens(NamedTuple):
    """The tokens of a list of words, one word after the other."""

    ids: Int32Array
    ends: Int32Array
    """Where each token ends, in bytes from the start of its word."""
    sizes: Int32Array
    """How many tokens each word has."""

    @classmethod
    def room_for(cls, words: Words) -> "WordTokens":
        """No rule makes more than a token for each byte and an end mark."""
        most = int(words.lengths.sum()) + len(words.spans)
        return cls(np.empty(most, np.int32), np.empty(most, np.int32), np.empty(len(words.spans), np.int32))

    @classmethod
    def concatenated(cls, parts: list["WordTokens"]) -> "WordTokens":
        nothing = np.empty(0, np.int32)
        return cls(*(np.concatenate([nothing, *(part[field] for part in parts)]) for field in range(3)))

    def first(self, tokens: int) -> "WordTokens":
        return WordTokens(self.ids[:tokens], self.ends[:tokens], self.sizes)

    def at(self, batches: list[Batch]) -> tuple[Int32Array, Int32Array]:
        """The ids and spans of the text that these batches make up."""
        bounds = bounds_of(self.sizes)
        firsts = bounds_of(np.array(list(in_parallel(lambda batch: _count(self.sizes, batch), batches))))
        ids, spans = np.empty(firsts[-1], np.int32), np.empty((firsts[-1], 2), np.int32)

        def lay_out(place: int) -> None:
            _lay_out(self, bounds, batches[place], ids[firsts[place] :], spans[firsts[place] :])

        list(in_parallel(lay_out, range(len(batches))))
        return ids, spans


class Dropout(NamedTuple):
    dropout: float
    seed: int
    """The first word's. Word i has `seed + i`, so slicing the work changes nothing."""


NO_DROPOUT = Dropout(0.0, 0)


class InitialSymbols(Protocol):
    def spell(self, words: Words) -> WordTokens:
        """The symbols that merging starts from."""


class Rule(Protocol):
    has_dropout: ClassVar[bool]

    def cut(self, words: Words, noise: Dropout) -> WordTokens: ...


@helper
def random_fraction(seed: int, draw: int) -> float:
    """The same number in [0, 1) for the same seed and draw, on every machine."""
    mixed = seed * _MIXER + draw * _STEP
    for _ in range(3):
        mixed = (mixed ^ (mixed >> 32 & 0xFFFFFFFF)) * _MIXER
    return (mixed >> 11 & ((1 << _FRACTION_BITS) - 1)) / (1 << _FRACTION_BITS)


@kernel
def _count(sizes: Int32Array, batch: Batch) -> int:
    tokens = 0
    for place in range(len(batch.indexes)):
        tokens += sizes[batch.indexes[place]]
    return tokens


@kernel
def _lay_out(cuts: WordTokens, bounds: Int64Array, batch: Batch, ids: Int32Array, spans: Int32Array) -> None:
    indexes, starts, free = batch.indexes, batch.starts, 0
    for place in range(len(indexes)):
        position = starts[place]
        for token in range(bounds[indexes[place]], bounds[indexes[place] + 1]):
            ids[free] = cuts.ids[token]
            spans[free, 0] = position
            position = starts[place] + cuts.ends[token]
            spans[free, 1] = position
            free += 1
