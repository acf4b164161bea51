"""The arrays that merging works on.

The distinct words lie in one array of cells, with a gap before and after each. A symbol covers `width`
cells, and both its first and its last cell hold its id, so its neighbours are found without links.

A pair first appears when the newer of its symbols is created. All of its positions are known by then, so
they are written once, in order, and its count can only fall. A listed position is still an occurrence as
long as its cell holds the pair's id.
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
        ("edges", np.int32, 2),  # As in BaseVocabulary.
        ("missing_bytes", np.int32),  # Likewise.
        ("words", np.int16),  # This and `in_word` are as in WordLimit, and 0 without one.
        ("in_word", np.uint8, 2),
        ("left", np.int32),
        ("right", np.int32),
        ("merged_count", np.int64),
        ("score", np.float64),
        ("tokens_after", np.int64),
        ("floor", np.int64),  # The lowest count for which its pairs' bounds hold.
        ("first_pair", np.int32, 2),  # Heads of the lists of pairs with it on the left, and on the right.
    ],
    align=True,
)

PAIR = np.dtype(
    [
        ("count", np.int64),
        ("symbols", np.int32, 2),
        ("next_pair", np.int32, 2),  # The next pair with the same left symbol, and with the same right.
        ("positions_start", np.int32),
        ("positions_end", np.int32),
        (
            "slot",
            np.int32,
        ),  # Its index in the queue. Scoring by frequency needs neither this nor `next_pair`.
    ],
    align=True,
)

NEIGHBOUR_COUNT = np.dtype([("count", np.int64), ("positions", np.int32), ("pair", np.int32)], align=True)
"""The occurrences of one neighbouring symbol while new pairs are counted, and otherwise zero."""

ENTRY = np.dtype([("bound", np.float64), ("position", np.int32), ("pair", np.int32)], align=True)

TOTALS = np.dtype(
    [(name, np.int64) for name in ("symbols", "pairs", "positions", "queued", "tokens", "exhausted")]
    + [(setting, np.int64) for setting in ("min_frequency", "max_length", "max_words", "scoring")],
    align=True,
)

LEFT, RIGHT = 0, 1
FREQUENCY, LIKELIHOOD, RATIO = range(3)


class MergeSettings(NamedTuple):
    min_frequency: int
    max_length: int | None = None
    scoring: int = FREQUENCY


class State(NamedTuple):
    cells: RecordArray
    symbols: RecordArray
    pairs: RecordArray
    positions: Int32Array
    queue: RecordArray
    """A heap of entries, best first. No pair's score is above its entry's bound."""
    totals: RecordArray
    """One row: how much of each array is in use, and the settings."""
    neighbour_counts: RecordArray
    """A neighbour's key is twice its symbol, plus its side."""
    neighbours: Int32Array
    """The keys in use in `neighbour_counts`."""
    scratch: Int32Array


class ReservedPieces(NamedTuple):
    """Sequences of initial symbols that no merge may create."""

    symbols: Int32Array
    bounds: Int32Array
    anywhere: int
    """This many of the sequences, from the first, may not occur inside a piece either."""
    initial_symbols: Int32Array
    """The initial symbol of each cell. Empty when nothing is reserved."""
