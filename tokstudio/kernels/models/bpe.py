"""BPE's rule: spell the word, then apply the merges by rank, each from left to right."""

import functools
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from tokstudio.kernels.int_map import ABSENT, look_up, map_to_places
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.models.word_tokens import Dropout, InitialSymbols, WordTokens, random_fraction
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import Int32Array, Int64Array

_LOW_HALF = 0xFFFFFFFF


@dataclass(frozen=True, eq=False)
class RankedMerges:
    has_dropout: ClassVar[bool] = True

    initial_symbols: InitialSymbols
    pairs: Int32Array
    """The left and right id of each merge. Merge r makes the id `first_id + r`."""
    first_id: int
    outcomes: Int32Array | None = None
    """For a published vocabulary, the rank and the id of each merge. Several may share either."""

    def cut(self, words: Words, noise: Dropout) -> WordTokens:
        cuts = self.initial_symbols.spell(words)
        longest = int(cuts.sizes.max(initial=0))
        word = _Word(*np.empty((4, longest), np.int32), *np.empty((2, 3 * longest), np.int64))
        return cuts.first(_merge_words(self._table, cuts, noise, word))

    @functools.cached_property
    def _table(self) -> Int64Array:
        """Maps left << 32 | right to rank << 32 | id."""
        table = map_to_places(self.pairs[:, 0].astype(np.int64) << 32 | self.pairs[:, 1])
        places = table[used := table[:, 0] != ABSENT, 1]
        ranks, ids = (places, self.first_id + places) if self.outcomes is None else self.outcomes[places].T
        table[used, 1] = ranks.astype(np.int64) << 32 | ids
        return table


class _Word(NamedTuple):
    """One word's symbols, as a linked list over their first places."""

    next: Int32Array
    previous: Int32Array
    rank: Int32Array
    """Of the merge that would join each symbol to the next, or ABSENT."""
    made: Int32Array
    """The id that it would make."""
    queue: Int64Array
    """A heap of rank << 32 | place. An entry is stale once its place has another rank."""
    dropped: Int64Array


@helper
def _push(queue: Int64Array, size: int, entry: int) -> int:
    slot = size
    while slot and queue[(slot - 1) >> 1] > entry:
        queue[slot] = queue[(slot - 1) >> 1]
        slot = (slot - 1) >> 1
    queue[slot] = entry
    return size + 1


@helper
def _drop_top(queue: Int64Array, size: int) -> int:
    size -= 1
    entry, slot = queue[size], 0
    while 2 * slot + 1 < size:
        child = 2 * slot + 1
        child += child + 1 < size and queue[child + 1] < queue[child]
        if queue[child] >= entry:
            break
        queue[slot] = queue[child]
        slot = child
    queue[slot] = entry
    return size


@helper
def _offer(table: Int64Array, ids: Int32Array, word: _Word, place: int, queued: int) -> int:
    """Queues the pair that starts at this place, if it is a merge."""
    after = word.next[place]
    merge = look_up(table, int(ids[place]) << 32 | ids[after]) if after < len(ids) else ABSENT
    rank = word.rank[place] = merge >> 32
    word.made[place] = merge & _LOW_HALF
    return queued if rank == ABSENT else _push(word.queue, queued, rank << 32 | place)


@helper
def _merge_word(table: Int64Array, ids: Int32Array, dropout: float, seed: int, word: _Word) -> None:
    queued = dropped = draws = 0
    for place in range(len(ids)):
        word.next[place] = place + 1
        word.previous[place] = place - 1
        queued = _offer(table, ids, word, place, queued)
    while queued:
        entry = word.queue[0]
        queued = _drop_top(word.queue, queued)
        rank, place = entry >> 32, entry & _LOW_HALF
        if word.rank[place] != rank:
            continue
        draws += 1
        if dropout and random_fraction(seed, draws) < dropout:
            word.dropped[dropped] = entry
            dropped += 1
            continue
        # A dropped merge gets another chance after each one that happens.
        while dropped:
            dropped -= 1
            queued = _push(word.queue, queued, word.dropped[dropped])
        absorbed = word.next[place]
        word.rank[absorbed] = ABSENT
        ids[place] = word.made[place]
        word.next[place] = word.next[absorbed]
        if word.next[place] < len(ids):
            word.previous[word.next[place]] = place
        queued = _offer(table, ids, word, place, queued)
        if place:
            queued = _offer(table, ids, word, int(word.previous[place]), queued)


@kernel
def _merge_words(table: Int64Array, cuts: WordTokens, noise: Dropout, word: _Word) -> int:
    """Turns spelled words into merged ones, in place, and returns the number of tokens."""
    start = free = 0
    for index in range(len(cuts.sizes)):
        length = cuts.sizes[index]
        _merge_word(table, cuts.ids[start : start + length], noise.dropout, noise.seed + index, word)
        first, place = free, 0
        while place < length:
            cuts.ids[free] = cuts.ids[start + place]
            place = word.next[place]
            cuts.ends[free] = cuts.ends[start + place - 1]
            free += 1
        cuts.sizes[index] = free - first
        start += length
    return free
