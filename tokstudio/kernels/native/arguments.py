"""Describes a kernel's arguments without numba."""

from collections.abc import Iterator
from typing import Any

import numpy as np


def signature_of(value: Any) -> str:
    """Arguments with the same signature can run the same machine code."""
    if isinstance(value, tuple):
        fields = ", ".join(map(signature_of, value))
        return f"{type(value).__name__}{list(getattr(value, '_fields', ())) or ''}({fields})"
    if isinstance(value, np.ndarray):
        layout = "C" if value.flags.c_contiguous else "F" if value.flags.f_contiguous else "strided"
        return f"{'' if value.flags.writeable else 'read-only '}{value.ndim}d {layout} {value.dtype}"
    if isinstance(value, int | float | np.integer | np.floating | np.bool_):
        return str(np.dtype(type(value)))
    if value is None:
        return "None"
    raise TypeError(f"A kernel takes arrays, numbers and tuples of them, not {type(value).__name__}")


def expected_types(arguments: tuple[Any, ...]) -> tuple[object, ...]:
    """The classes and dtypes that an entry point compares its arguments with, in the order that it does."""
    return tuple(_types(arguments))


def _types(value: Any) -> Iterator[object]:
    yield type(value)
    if isinstance(value, np.ndarray):
        yield value.dtype
    elif isinstance(value, tuple):
        for item in value:
            yield from _types(item)
