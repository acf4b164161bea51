"""Finds Unigram's first pieces: the frequent substrings that no longer one could stand in for.

A substring that is always followed by the same character, or always preceded by one, occurs nowhere
but inside a longer substring, and is left out. The places are sorted by their next character, group
within group, so a piece is always made after its prefixes.
"""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.training.lattice import NONE, Lattice
from tokstudio.utils.arrays import Int32Array, Int64Array, RecordArray

GROUP = np.dtype([(name, np.int64) for name in ("start", "end", "length", "shorter", "count")], align=True)
"""The places `order[start:end]`, at which the same `length` characters start."""
BUCKET = np.dtype([("count", np.int64), ("size", np.int32), ("free", np.int32)], align=True)
OPEN_GROUPS, PIECES = 0, 1


class Search(NamedTuple):
    characters: Int32Array
    """The piece of the character at each place, or NONE in a gap."""
    counts: Int64Array
    """Of the word at each place."""
    order: Int32Array
    spare: Int32Array
    groups: RecordArray
    """A stack of those still to be looked at."""
    buckets: RecordArray
    """By next character + 1. All zero between groups."""
    met: Int32Array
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
    met = 0
    for index in range(start, end):
        place = search.order[index]
        bucket = search.buckets[search.characters[place + length] + 1]
        if not bucket.size:
            search.met[met] = search.characters[place + length] + 1
            met += 1
        bucket.size += 1
        bucket.count += search.counts[place]
        search.spare[index] = place
    free = start
    for index in range(met):
        bucket = search.buckets[search.met[index]]
        bucket.free, free = free, free + bucket.size
    for index in range(start, end):
        bucket = search.buckets[search.characters[search.spare[index] + length] + 1]
        search.order[bucket.free] = search.spare[index]
        bucket.free += 1
    return met


@kernel
def find_pieces(search: Search, lattice: Lattice, budget: int) -> None:
    """Goes on until no group is open, or about `budget` places are sorted."""
    totals = search.totals
    while totals[OPEN_GROUPS] and budget > 0:
        totals[OPEN_GROUPS] -= 1
        group = search.groups[totals[OPEN_GROUPS]]
        start, end, length, piece, count = group.start, group.end, group.length, group.shorter, group.count
        budget -= end - start + 4
        if length > 1 and _follows_one_character(search, start, end):
            continue  # So does every longer substring that starts with this one.
        met = _sort_by_next(search, start, end, length) if length < search.max_length else 0
        if length == 1 or (length and (met != 1 or search.met[0] == NONE + 1)):
            record = lattice.pieces[search.characters[search.order[start]] if length == 1 else totals[PIECES]]
            record.count, record.shorter, record.length, record.place = (
                count,
                piece,
                length,
                search.order[start],
            )
            piece = search.characters[record.place] if length == 1 else totals[PIECES]
            totals[PIECES] += length > 1
            for index in range(start, end):
                lattice.longest[search.order[index]] = piece
        for index in range(met):
            bucket = search.buckets[search.met[index]]
            if search.met[index] != NONE + 1 and (bucket.count >= search.min_frequency or not length):
                group = search.groups[totals[OPEN_GROUPS]]
                group.start, group.end = bucket.free - bucket.size, bucket.free
                group.length, group.shorter, group.count = length + 1, piece, bucket.count
                totals[OPEN_GROUPS] += 1
            bucket.count = bucket.size = 0
