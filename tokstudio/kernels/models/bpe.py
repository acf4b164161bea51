"""BPE encoding: applies the merge of the lowest rank, the leftmost first, until none applies."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.int_map import ABSENT, int_map, look_up
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.models.word_tokens import Dropout, WordTokens, random_fraction
from tokstudio.utils.arrays import Int32Array, Int64Array

_LOW_HALF = 0xFFFFFFFF


def merge_table(merges: Int32Array) -> Int64Array:
    """From rows of left, right, merged id and rank, a map of left << 32 | right to rank << 32 | id."""
    left, right, merged, rank = merges.astype(np.int64).T
    return int_map(left << 32 | right, rank << 32 | merged)


def apply_merges(table: Int64Array, symbols: WordTokens, dropout: Dropout) -> WordTokens:
    """Overwrites the symbols."""
    longest = int(symbols.sizes.max(initial=0))
    word = _Word(*np.empty((4, longest), np.int32), *np.empty((2, 3 * longest), np.int64))
    return symbols.first(_merge_words(table, symbols, dropout, word))


class _Word(NamedTuple):
    """One word's symbols, as a linked list. A symbol keeps the index of its first initial symbol."""

    next: Int32Array
    previous: Int32Array
    rank: Int32Array
    """Of the merge that would join each symbol to the next, or ABSENT."""
    merged_id: Int32Array
    queue: Int64Array
    """A heap of rank << 32 | index. An entry is stale once its symbol has another rank."""
    skipped: Int64Array
    """The entries that dropout has skipped since the last merge."""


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
def _queue_pair(table: Int64Array, ids: Int32Array, word: _Word, index: int, queued: int) -> int:
    """Queues the pair that starts at this symbol, if it is a merge."""
    after = word.next[index]
    merge = look_up(table, int(ids[index]) << 32 | ids[after]) if after < len(ids) else ABSENT
    rank = word.rank[index] = merge >> 32
    word.merged_id[index] = merge & _LOW_HALF
    return queued if rank == ABSENT else _push(word.queue, queued, rank << 32 | index)


@helper
def _merge_word(table: Int64Array, ids: Int32Array, dropout: float, seed: int, word: _Word) -> None:
    queued = skipped = draws = 0
    for index in range(len(ids)):
        word.next[index] = index + 1
        word.previous[index] = index - 1
        queued = _queue_pair(table, ids, word, index, queued)
    while queued:
        entry = word.queue[0]
        queued = _drop_top(word.queue, queued)
        rank, index = entry >> 32, entry & _LOW_HALF
        if word.rank[index] != rank:
            continue
        draws += 1
        if dropout and random_fraction(seed, draws) < dropout:
            word.skipped[skipped] = entry
            skipped += 1
            continue
        # A skipped merge gets another chance after each one that happens.
        while skipped:
            skipped -= 1
            queued = _push(word.queue, queued, word.skipped[skipped])
        absorbed = word.next[index]
        word.rank[absorbed] = ABSENT
        ids[index] = word.merged_id[index]
        word.next[index] = word.next[absorbed]
        if word.next[index] < len(ids):
            word.previous[word.next[index]] = index
        queued = _queue_pair(table, ids, word, index, queued)
        if index:
            queued = _queue_pair(table, ids, word, int(word.previous[index]), queued)


@kernel
def _merge_words(table: Int64Array, tokens: WordTokens, dropout: Dropout, word: _Word) -> int:
    start = free = 0
    for number in range(len(tokens.sizes)):
        length = tokens.sizes[number]
        _merge_word(
            table, tokens.ids[start : start + length], dropout.probability, dropout.seed + number, word
        )
        first, index = free, 0
        while index < length:
            tokens.ids[free] = tokens.ids[start + index]
            index = word.next[index]
            tokens.ends[free] = tokens.ends[start + index - 1]
            free += 1
        tokens.sizes[number] = free - first
        start += length
    return free
