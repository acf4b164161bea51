"""Finds Unigram's seed pieces: the frequent substrings that are not always part of one longer substring.

A substring that is always followed by the same character, or always preceded by one, is left out.
Positions are radix sorted by their next character, so a piece is always created after its prefixes.
"""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.training.lattice import NONE, Lattice
from tokstudio.utils.arrays import Int32Array, Int64Array, RecordArray

GROUP = np.dtype([(name, np.int64) for name in ("start", "end", "length", "shorter", "count")], align=True)
"""The positions `order[start:end]`, at which the same `length` characters start."""
BUCKET = np.dtype([("count", np.int64), ("size", np.int32), ("free", np.int32)], align=True)
OPEN_GROUPS, PIECES = 0, 1


class Search(NamedTuple):
    characters: Int32Array
    """The piece of the character at each position, or NONE in a gap."""
    counts: Int64Array
    """The count of the word at each position."""
    order: Int32Array
    spare: Int32Array
    groups: RecordArray
    """A stack of the groups that are still to be sorted."""
    buckets: RecordArray
    """Indexed by the next character + 1. All zero between groups."""
    used_buckets: Int32Array
    totals: Int64Array
    min_frequency: int
    max_length: int


@helper
def _follows_one_character(search: Search, start: int, end: int) -> bool:
    before = search.characters[search.order[start] - 1]
    for index in range(start + 1, end):
        if search.characters[search.order[index] - 1] != before:
            return False
    return bool(before != NONE)


@helper
def _sort_by_next(search: Search, start: int, end: int, length: int) -> int:
    """Sorts a group into buckets, and returns their number."""
    used = 0
    for index in range(start, end):
        position = search.order[index]
        bucket = search.buckets[search.characters[position + length] + 1]
        if not bucket.size:
            search.used_buckets[used] = search.characters[position + length] + 1
            used += 1
        bucket.size += 1
        bucket.count += search.counts[position]
        search.spare[index] = position
    free = start
    for index in range(used):
        bucket = search.buckets[search.used_buckets[index]]
        bucket.free, free = free, free + bucket.size
    for index in range(start, end):
        bucket = search.buckets[search.characters[search.spare[index] + length] + 1]
        search.order[bucket.free] = search.spare[index]
        bucket.free += 1
    return used


@kernel
def find_pieces(search: Search, lattice: Lattice, budget: int) -> None:
    """Goes on until no group is open, or about `budget` positions are sorted."""
    totals = search.totals
    while totals[OPEN_GROUPS] and budget > 0:
        totals[OPEN_GROUPS] -= 1
        group = search.groups[totals[OPEN_GROUPS]]
        start, end, length, piece, count = group.start, group.end, group.length, group.shorter, group.count
        budget -= end - start + 4
        if length > 1 and _follows_one_character(search, start, end):
            continue  # So does every longer substring that starts with this one.
        used = _sort_by_next(search, start, end, length) if length < search.max_length else 0
        if length == 1 or (length and (used != 1 or search.used_buckets[0] == NONE + 1)):
            record = lattice.pieces[search.characters[search.order[start]] if length == 1 else totals[PIECES]]
            record.count, record.shorter = count, piece
            record.length, record.position = length, search.order[start]
            piece = search.characters[record.position] if length == 1 else totals[PIECES]
            totals[PIECES] += length > 1
            for index in range(start, end):
                lattice.longest[search.order[index]] = piece
        for index in range(used):
            bucket = search.buckets[search.used_buckets[index]]
            if search.used_buckets[index] != NONE + 1 and (
                bucket.count >= search.min_frequency or not length
            ):
                group = search.groups[totals[OPEN_GROUPS]]
                group.start, group.end = bucket.free - bucket.size, bucket.free
                group.length, group.shorter, group.count = length + 1, piece, bucket.count
                totals[OPEN_GROUPS] += 1
            bucket.count = bucket.size = 0
