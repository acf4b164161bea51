"""Text inside the engine is UTF-8, in which one impossible byte separates documents."""

import re
from collections.abc import Iterator

import numpy as np

from tokstudio.utils.arrays import Int32Array, as_array

SEPARATOR = b"\xff"
SEPARATOR_BYTE = 0xFF
ADDED_TOKEN_BYTE = FIRST_NON_TEXT_BYTE = 0xFE
"""Stands where an added token was, for a tokenizer that treats the text after one unlike a new document."""
CODE_POINTS = 0x110000
_SLICE = 1 << 16
_SURROGATE = re.compile("[\ud800-\udfff]")


def to_utf8(text: str) -> bytes:
    """A lone surrogate, which UTF-8 cannot hold, becomes U+FFFD."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text).encode()


def character_start(data: bytes, position: int) -> int:
    """The start of the character that holds this position."""
    position = max(0, min(position, len(data)))
    while 0 < position < len(data) and data[position] & 0xC0 == 0x80:
        position -= 1
    return position


def chunks_of(data: bytes, size: int) -> Iterator[bytes]:
    """Cuts between characters."""
    start = 0
    while start < len(data):
        end = character_start(data, start + max(size, 4))
        yield data[start:end]
        start = end


def count_characters(data: bytes | memoryview) -> int:
    """In slices that stay in the processor's cache."""
    signed = as_array(data).view(np.int8)
    return sum(
        int(np.count_nonzero(signed[start : start + _SLICE] >= -0x40))
        for start in range(0, len(data), _SLICE)
    )


def character_offsets(data: bytes) -> Int32Array:
    """The byte at which each character starts, and then the length."""
    starts = np.flatnonzero(as_array(data).view(np.int8) >= -0x40)
    return np.append(starts, len(data)).astype(np.int32)
