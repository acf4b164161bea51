"""The keys and values at the start of a GGUF file. The tensors after them are never read.

>>> read_header(io.BytesIO(header_bytes({"tokenizer.ggml.tokens": ["a", "b"]}))).values
{'tokenizer.ggml.tokens': ['a', 'b']}
"""

import io
import struct
from collections.abc import Mapping
from typing import BinaryIO, NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt

MAGIC = b"GGUF"
Value: TypeAlias = str | list[str] | np.generic | npt.NDArray[np.generic]
"""Numbers keep their NumPy type, so that they are written as they were read."""

_VERSION = 3
_STRING, _ARRAY = 8, 9
_NUMBERS = {
    code: np.dtype(f"<{name}")
    for code, name in enumerate(("u1", "i1", "u2", "i2", "u4", "i4", "f4", "b1", "", "", "u8", "i8", "f8"))
    if name
}
_CODES = {kind: code for code, kind in _NUMBERS.items()}
_LENGTH = struct.Struct("<Q")
_ALIGNMENT = 32
_CHUNK = 1 << 20
LARGEST_HEADER = 200_000_000
"""In a model of 40 GB a damaged length could be within the file, and still fill the memory."""
_MOST_KEYS = 100_000
_MOST_STRINGS = 10_000_000


class Header(NamedTuple):
    values: dict[str, Value]
    content: bytes
    """The same keys as a file of their own, without tensors."""


class _Reader:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._limit = stream, min(stream.seek(0, io.SEEK_END), LARGEST_HEADER)
        stream.seek(0)
        self.data, self.position = b"", 0

    def _fill(self, end: int) -> None:
        if len(self.data) < end <= self._limit:
            wanted = max(end + _CHUNK, 2 * len(self.data))  # Doubling keeps the copying linear.
            self.data += self._stream.read(min(wanted, self._limit) - len(self.data))
        if end > len(self.data):
            raise ValueError(
                f"its header would be over {LARGEST_HEADER // 10**6} MB"
                if self._limit == LARGEST_HEADER
                else "its header reaches past the end of the file"
            )

    def take(self, size: int) -> bytes:
        start, self.position = self.position, self.position + size
        self._fill(self.position)
        return self.data[start : self.position]

    def integer(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def strings(self, count: int) -> list[str]:
        """Nearly all of a header is read here, so the loop calls as little as it can."""
        if count > _MOST_STRINGS:
            raise ValueError(f"it has a list of {count:,} strings")
        self._fill(self.position + count * _LENGTH.size)
        data, end, unpack, found = self.data, self.position, _LENGTH.unpack_from, []
        available = len(data)
        for _ in range(count):
            if (start := end + 8) > available:
                self._fill(start)
                data = self.data
            if (end := start + unpack(data, end)[0]) > available:
                self._fill(end)
                data, available = self.data, len(self.data)
            found.append(data[start:end].decode())
        self.position = end
        return found

    def value(self) -> Value:
        code, count = self.integer(4), 1
        if is_array := code == _ARRAY:
            code, count = self.integer(4), self.integer(8)
        if code == _STRING:
            return self.strings(count) if is_array else self.strings(1)[0]
        if code not in _NUMBERS:
            raise ValueError(f"a value has the unknown type {code}")
        numbers = np.frombuffer(self.take(count * _NUMBERS[code].itemsize), _NUMBERS[code])
        return numbers if is_array else numbers[0]


def read_header(stream: BinaryIO) -> Header:
    """Raises ValueError if it is damaged. No length is trusted until the file is seen to be that long."""
    reader = _Reader(stream)
    if reader.take(4) != MAGIC:
        raise ValueError("it does not start with GGUF")
    if (version := reader.integer(4)) not in (2, _VERSION):
        raise ValueError(f"its version is {version}, and only little-endian GGUF 2 and 3 can be read")
    _, count = reader.integer(8), reader.integer(8)
    if count > _MOST_KEYS:
        raise ValueError(f"it has {count:,} keys")
    start, values = reader.position, {}
    for _ in range(count):
        key = reader.strings(1)[0]
        if key in values:
            raise ValueError("a key is repeated")
        values[key] = reader.value()
    return Header(values, _file_of(count, reader.data[start : reader.position]))


def has_tensors(start: bytes) -> bool:
    """From a file's first 16 bytes."""
    return start.startswith(MAGIC) and any(start[8:16])


def header_bytes(values: Mapping[str, Value]) -> bytes:
    """A whole GGUF file without tensors."""
    return _file_of(len(values), b"".join(_string(key) + _typed(value) for key, value in values.items()))


def _file_of(count: int, entries: bytes) -> bytes:
    start = MAGIC + struct.pack("<IQQ", _VERSION, 0, count)
    return b"".join((start, entries, bytes(-(len(start) + len(entries)) % _ALIGNMENT)))


def _string(text: str) -> bytes:
    data = text.encode()
    return _LENGTH.pack(len(data)) + data


def _typed(value: Value) -> bytes:
    if isinstance(value, str):
        return struct.pack("<I", _STRING) + _string(value)
    if isinstance(value, list):
        return struct.pack("<IIQ", _ARRAY, _STRING, len(value)) + b"".join(map(_string, value))
    if isinstance(value, np.ndarray):
        return struct.pack("<IIQ", _ARRAY, _CODES[value.dtype], len(value)) + value.tobytes()
    return struct.pack("<I", _CODES[value.dtype]) + value.tobytes()
