"""The few array types that kernels take. Each kernel sees one type per argument, and so compiles once."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

ByteArray: TypeAlias = NDArray[np.uint8]
BoolArray: TypeAlias = NDArray[np.bool_]
Int32Array: TypeAlias = NDArray[np.int32]
Int64Array: TypeAlias = NDArray[np.int64]
Float64Array: TypeAlias = NDArray[np.float64]
RecordArray: TypeAlias = Any
"""A structured array. Kernels reach its fields as attributes, which NumPy's types cannot express."""

A = TypeVar("A", bound=NDArray[Any])


def as_array(data: bytes | memoryview) -> ByteArray:
    return np.frombuffer(data, np.uint8)


def read_only(text: ByteArray) -> ByteArray:
    """A read-only view, like that of `bytes`. For a writable array numba would compile a kernel again."""
    view = text.view()
    view.flags.writeable = False
    return view


def with_capacity(array: A, length: int) -> A:
    """The array itself if it has `length` rows, or else a zero-padded copy at least twice as long."""
    if len(array) >= length:
        return array
    larger: Any = np.zeros((max(length, 2 * len(array)), *array.shape[1:]), array.dtype)
    # NumPy copies bytes at full speed, and structured rows field by field.
    larger[: len(array)].view(np.uint8)[...] = array.view(np.uint8)
    grown: A = larger
    return grown


def table_size(entries: int) -> int:
    """A power of two that leaves a hash table at most half full."""
    return 1 << max(4, (2 * entries).bit_length())


def bounds_of(lengths: NDArray[Any]) -> Int64Array:
    """Where consecutive runs of these lengths start, and where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=bounds[1:])
    return bounds


def appended(array: A, length: int, rows: A) -> A:
    """Writes `rows` after the first `length` rows of the array, or of a larger copy."""
    array = with_capacity(array, length + len(rows))
    array[length : length + len(rows)] = rows
    return array


unsigned: Any = np.uint64
"""For an index in a hot loop. numba checks a signed one for being negative."""
