"""The arrays that merging works on.

The distinct words lie in one row of cells, with a gap before and after each. A symbol covers `width`
cells, and both its first and its last cell name it, so its neighbours are found without links.

A pair exists only from the moment its newer symbol is made. All of its places are known by then, so
they are written once, in order, and its count can only fall. A place is still an occurrence as long as
its cell names the pair.
"""

from typing import NamedTuple

import numpy as np

from tokstudio.utils.arrays import Int32Array, RecordArray

NONE = -1

CELL = np.dtype([("symbol", np.int32), ("pair", np.int32), ("count", np.int64)], align=True)
"""`pair` starts at this cell, and `count` is that of the word."""

SYMBOL = np.dtype(
    [
        ("count", np.int64),
        ("width", np.int32),
        ("length", np.int32),  # As `max_piece_length` counts it.
        ("edges", np.int32, 2),  # As in a Basis.
        ("left", np.int32),
        ("right", np.int32),
        ("merged_count", np.int64),
        ("score", np.float64),
        ("tokens_after", np.int64),
        ("floor", np.int64),  # The lowest count for which its pairs' bounds hold.
        ("first_pair", np.int32, 2),  # Of those that have it on the left, and on the right.
    ],
    align=True,
)

PAIR = np.dtype(
    [
        ("count", np.int64),
        ("symbols", np.int32, 2),
        ("next_pair", np.int32, 2),  # With the same left symbol, and with the same right.
        ("places_start", np.int32),
        ("places_end", np.int32),
        ("slot", np.int32),  # In the queue.
    ],
    align=True,
)

TALLY = np.dtype([("count", np.int64), ("places", np.int32), ("pair", np.int32)], align=True)
"""By neighbouring symbol, while new pairs are gathered. All zero in between."""

ENTRY = np.dtype([("bound", np.float64), ("place", np.int32), ("pair", np.int32)], align=True)

TOTALS = np.dtype(
    [(name, np.int64) for name in ("symbols", "pairs", "places", "queued", "tokens", "exhausted")]
    + [(setting, np.int64) for setting in ("min_frequency", "max_length", "scoring")],
    align=True,
)

LEFT, RIGHT = 0, 1
FREQUENCY, LIKELIHOOD, RATIO = range(3)


class MergeRules(NamedTuple):
    min_frequency: int
    max_length: int | None = None
    scoring: int = FREQUENCY


class State(NamedTuple):
    cells: RecordArray
    symbols: RecordArray
    pairs: RecordArray
    places: Int32Array
    queue: RecordArray
    """A heap of entries, best first. No pair's score is above its entry's bound."""
    totals: RecordArray
    """One row: how much of each array is in use, and the settings."""
    tallies: RecordArray
    neighbours: Int32Array
    """The symbols whose tallies are in use."""
    scratch: Int32Array


class ReservedPieces(NamedTuple):
    """Runs of starting symbols that no piece may spell."""

    symbols: Int32Array
    bounds: Int32Array
    anywhere: int
    """The first so many may not even be part of a piece."""
    spelling: Int32Array
    """The starting symbol of each cell. Empty when there are no taboos."""
