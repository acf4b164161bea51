"""BPE encoding: applies the merge of the lowest rank, the leftmost first, until none applies."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.hashing import mixed
from tokstudio.kernels.int_map import ABSENT, empty_map, look_up, row_for
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.models.word_tokens import Dropout, WordTokens, random_fraction
from tokstudio.utils.arrays import ByteArray, Int32Array, Int64Array, table_size, unsigned

_LOW_HALF = 0xFFFFFFFF
_NO_RANK = 0x7FFFFFFF
_SHORT_WORD = 64
"""Up to so many symbols, looking through all pairs for the best is faster than a heap."""


class MergeTable(NamedTuple):
    merges: Int64Array
    """Maps left << 32 | right to rank << 32 | merged id."""
    filter: ByteArray
    """A bit for the hash of each merge.

    Most pairs are none, and this is small enough to stay in the cache.
    """


def merge_table(merges: Int32Array) -> MergeTable:
    """From rows of left id, right id, merged id and rank."""
    table = MergeTable(empty_map(len(merges)), np.zeros(table_size(len(merges)) // 2, np.uint8))
    _fill_table(table, np.ascontiguousarray(merges))
    return table


def apply_merges(table: MergeTable, symbols: WordTokens, dropout: Dropout) -> WordTokens:
    """Overwrites the symbols."""
    longest = int(symbols.sizes.max(initial=_SHORT_WORD)) + 1
    queue = np.empty(3 * longest, np.int64)
    following, previous, rank, merged_id = np.empty((4, longest), np.int32)
    skipped = np.empty_like(queue) if dropout.probability else queue[:0]
    word = _Word(following, previous, rank, merged_id, queue, skipped)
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
def _filter_bit(table: MergeTable, pair: int) -> int:
    return (mixed(pair, 0) >> 36) & (8 * len(table.filter) - 1)


@kernel
def _fill_table(table: MergeTable, merges: Int32Array) -> None:
    for merge in range(len(merges)):
        pair = int(merges[merge, 0]) << 32 | merges[merge, 1]
        row, bit = row_for(table.merges, pair), _filter_bit(table, pair)
        table.merges[row, 0], table.merges[row, 1] = pair, int(merges[merge, 3]) << 32 | merges[merge, 2]
        table.filter[bit >> 3] |= 1 << (bit & 7)


@helper
def _merge_of(table: MergeTable, left: int, right: int) -> int:
    """rank << 32 | merged id, or ABSENT."""
    pair = int(left) << 32 | right
    bit = _filter_bit(table, pair)
    return look_up(table.merges, pair) if table.filter[unsigned(bit >> 3)] >> (bit & 7) & 1 else ABSENT


@helper
def _rank_pair(table: MergeTable, ids: Int32Array, word: _Word, index: int, after: int) -> None:
    """Here `word.rank` holds rank * _SHORT_WORD + index, so that the least is the merge to apply."""
    merge = _merge_of(table, ids[unsigned(index)], ids[unsigned(after)]) if after < len(ids) else ABSENT
    word.rank[unsigned(index)] = _NO_RANK if merge == ABSENT else (merge >> 32) * _SHORT_WORD + index
    word.merged_id[unsigned(index)] = merge & _LOW_HALF


@helper
def _merge_short_word(table: MergeTable, ids: Int32Array, word: _Word) -> None:
    for index in range(len(ids)):
        word.next[index], word.previous[index] = index + 1, index - 1
        _rank_pair(table, ids, word, index, index + 1)
    padded = (len(ids) + 15) & ~15
    for index in range(len(ids), padded):
        word.rank[index] = _NO_RANK
    while True:
        best = np.int32(_NO_RANK)
        for index in range(padded):
            best = min(best, word.rank[index])
        if best == _NO_RANK:
            return
        index = int(best) % _SHORT_WORD
        absorbed = unsigned(word.next[index])
        ids[index], word.rank[absorbed], word.next[index] = (
            word.merged_id[index],
            _NO_RANK,
            word.next[absorbed],
        )
        word.previous[unsigned(word.next[index])] = index
        _rank_pair(table, ids, word, index, int(word.next[index]))
        if index:
            _rank_pair(table, ids, word, int(word.previous[index]), index)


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
def _queue_pair(table: MergeTable, ids: Int32Array, word: _Word, index: int, queued: int) -> int:
    """Queues the pair that starts at this symbol, if it is a merge."""
    after = word.next[index]
    merge = _merge_of(table, ids[index], ids[after]) if after < len(ids) else ABSENT
    rank = word.rank[index] = merge >> 32
    word.merged_id[index] = merge & _LOW_HALF
    return queued if rank == ABSENT else _push(word.queue, queued, rank << 32 | index)


@helper
def _merge_word(table: MergeTable, ids: Int32Array, dropout: float, seed: int, word: _Word) -> None:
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
def _merge_words(table: MergeTable, tokens: WordTokens, dropout: Dropout, word: _Word) -> int:
    start = free = 0
    for number in range(len(tokens.sizes)):
        length = tokens.sizes[number]
        if length <= _SHORT_WORD and not dropout.probability:
            _merge_short_word(table, tokens.ids[start : start + length], word)
        else:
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
