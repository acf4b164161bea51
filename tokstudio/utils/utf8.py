"""UTF-8 helpers. Documents are separated by 0xFF, a byte that never occurs in UTF-8."""

import re
from collections.abc import Iterator

import numpy as np

from tokstudio.utils.arrays import BoolArray, ByteArray, Int32Array, as_array

SEPARATOR = b"\xff"
SEPARATOR_BYTE = 0xFF
ADDED_TOKEN_BYTE = FIRST_NON_TEXT_BYTE = 0xFE
"""Replaces an added token, for tokenizers that treat text after one differently from a new document."""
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
    """Splits into chunks of at most `size` bytes, at character boundaries."""
    start = 0
    while start < len(data):
        end = character_start(data, start + max(size, 4))
        yield data[start:end]
        start = end


def is_character_start(data: ByteArray) -> BoolArray:
    """False for each continuation byte."""
    return data.view(np.int8) >= -0x40


def count_characters(data: bytes | memoryview) -> int:
    """Counts characters, in slices small enough for the processor's cache."""
    slices = (as_array(data)[start : start + _SLICE] for start in range(0, len(data), _SLICE))
    return sum(int(np.count_nonzero(is_character_start(part))) for part in slices)


def character_offsets(data: bytes) -> Int32Array:
    """The byte at which each character starts, and then the length."""
    starts = np.flatnonzero(is_character_start(as_array(data)))
    return np.append(starts, len(data)).astype(np.int32)
