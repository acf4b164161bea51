"""GPT-2's spelling of bytes: a printable byte is itself, and the others follow U+0100. A space is Ġ."""

import re
from collections.abc import Sequence

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import BoolArray, as_array, bounds_of

_UNPRINTABLE = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
BYTE_LETTERS = "".join(
    chr(0x100 + _UNPRINTABLE.index(byte) if byte in _UNPRINTABLE else byte) for byte in range(256)
)
_LETTER_TO_BYTE = {ord(letter): byte for byte, letter in enumerate(BYTE_LETTERS)}
_BYTE_BY_CODE = np.array(
    [_LETTER_TO_BYTE.get(code, -1) for code in range(max(_LETTER_TO_BYTE) + 2)], np.int16
)


def to_byte_letters(data: bytes) -> str:
    return data.decode("latin-1").translate(BYTE_LETTERS)


def all_to_byte_letters(pieces: Sequence[bytes]) -> list[str]:
    """`to_byte_letters` for many pieces. They are split at line feeds, which are no byte letters."""
    letters = np.frombuffer(BYTE_LETTERS.encode("utf-16-le"), "<u2")[as_array(b"".join(pieces))]
    ends = np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces)))
    return np.insert(letters, ends, ord("\n")).tobytes().decode("utf-16-le").split("\n")[:-1]


def from_byte_letters(piece: str) -> bytes:
    """The bytes that a byte-level piece spells. Any other text stands for itself."""
    try:
        return piece.translate(_LETTER_TO_BYTE).encode("latin-1")
    except UnicodeEncodeError:
        return piece.encode()


def pack_byte_letters(pieces: Sequence[str]) -> tuple[Words, BoolArray]:
    """The bytes of many pieces at once, and whether each is spelled in byte letters alone."""
    values = _BYTE_BY_CODE.take(np.frombuffer("".join(pieces).encode("utf-32-le"), "<u4"), mode="clip")
    bounds = bounds_of(np.fromiter(map(len, pieces), np.int64, len(pieces)))
    is_spelled = np.ones(len(pieces), np.bool_)
    is_spelled[np.searchsorted(bounds, np.flatnonzero(values < 0), "right") - 1] = False
    return Words.between(values.astype(np.uint8).tobytes(), bounds), is_spelled


def readable_bytes(data: bytes) -> str:
    """As text, with · for a space and hex for a part of a character."""
    text = data.decode(errors="surrogateescape").replace(" ", "·")
    return re.sub(
        "[\udc80-\udcff]+", lambda run: f"‹{run[0].encode(errors='surrogateescape').hex(' ')}›", text
    )
