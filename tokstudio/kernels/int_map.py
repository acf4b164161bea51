"""A hash map from whole numbers to whole numbers, for kernels.

It is an array of rows (key, value), whose length is a power of two. A free row is all ABSENT.
"""

import numpy as np

from tokstudio.kernels.hashing import mixed
from tokstudio.kernels.jit import helper, kernel
from tokstudio.utils.arrays import Int64Array, table_size, unsigned

ABSENT = -1
_SPARSENESS = 2
"""Most keys that encoders look up are absent, and in a fuller table each would probe several rows."""


def empty_map(entries: int) -> Int64Array:
    return np.full((table_size(entries), 2), ABSENT, np.int64)


@helper
def row_for(rows: Int64Array, key: int) -> int:
    """The row that holds this key, or the free one where it belongs."""
    row = (mixed(key ^ key >> 29, 0) >> 32) & (len(rows) - 1)
    while rows[unsigned(row), 0] != key and rows[unsigned(row), 0] != ABSENT:
        row = (row + 1) & (len(rows) - 1)
    return row


@helper
def look_up(rows: Int64Array, key: int) -> int:
    return int(rows[unsigned(row_for(rows, key)), 1])


def int_map(keys: Int64Array, values: Int64Array) -> Int64Array:
    """A key that is given twice has its last value."""
    rows = empty_map(_SPARSENESS * len(keys))
    _fill(rows, keys, values)
    return rows


@kernel
def _fill(rows: Int64Array, keys: Int64Array, values: Int64Array) -> None:
    for index in range(len(keys)):
        row = row_for(rows, keys[index])
        rows[row, 0], rows[row, 1] = keys[index], values[index]
