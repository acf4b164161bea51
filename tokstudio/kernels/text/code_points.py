"""Reads UTF-8 in kernels."""

from tokstudio.kernels.jit import helper
from tokstudio.utils.arrays import ByteArray, unsigned


@helper
def read_character(text: ByteArray, position: int) -> tuple[int, int]:
    """The code point that starts here, and the position after it."""
    lead = int(text[unsigned(position)])
    if lead < 0x80:
        return lead, position + 1
    second = int(text[unsigned(position + 1)]) & 0x3F
    if lead < 0xE0:
        return (lead & 0x1F) << 6 | second, position + 2
    third = int(text[unsigned(position + 2)]) & 0x3F
    if lead < 0xF0:
        return (lead & 0x0F) << 12 | second << 6 | third, position + 3
    return (lead & 0x07) << 18 | second << 12 | third << 6 | int(
        text[unsigned(position + 3)]
    ) & 0x3F, position + 4
