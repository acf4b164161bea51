"""A hash map from whole numbers to whole numbers, for kernels.

It is an array of rows (key, value), whose length is a power of two. A free row is all ABSENT.
"""

import numpy as np

from tokstudio.kernels.jit import helper, kernel
from tokstudio.utils.arrays import Int64Array, table_size

ABSENT = -1
_MIXER = 0x2545F4914F6CDD1D
_SPARSENESS = 2
"""Most keys that encoders look up are absent, and in a fuller table each would probe several rows."""


def empty_map(entries: int) -> Int64Array:
    return np.full((table_size(entries), 2), ABSENT, np.int64)


def map_to_places(keys: Int64Array) -> Int64Array:
    """Maps each key to the first place that it has in `keys`."""
    rows = empty_map(_SPARSENESS * len(keys))
    _fill(rows, keys)
    return rows


@helper
def row_for(rows: Int64Array, key: int) -> int:
    """The row that holds this key, or the free one where it belongs."""
    row = ((key ^ key >> 29) * _MIXER >> 32) & (len(rows) - 1)
    while rows[row, 0] != key and rows[row, 0] != ABSENT:
        row = (row + 1) & (len(rows) - 1)
    return row


@helper
def look_up(rows: Int64Array, key: int) -> int:
    return int(rows[row_for(rows, key), 1])


@kernel
def _fill(rows: Int64Array, keys: Int64Array) -> None:
    for place in range(len(keys) - 1, -1, -1):
        row = row_for(rows, keys[place])
        rows[row, 0] = keys[place]
        rows[row, 1] = place
