"""Which code points are letters, spaces and so on, exactly as the tokenizers library sees them.

`unicodedata` and `regex` each disagree with it on thousands, and an export would then split differently
from the window. `scripts/build_character_classes.py` writes the table.
"""

import functools
import json
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tokstudio.kernels.jit import eight_bytes, helper
from tokstudio.kernels.text.code_points import read_character
from tokstudio.utils import paths
from tokstudio.utils.arrays import ByteArray, unsigned
from tokstudio.utils.utf8 import CODE_POINTS, FIRST_NON_TEXT_BYTE

Classes: TypeAlias = NDArray[np.uint16]

LETTER = 1
MARK = 2
NUMBER = 4
SPACE = 8
LINE_END = 16
WORD = 32
PUNCTUATION = 64
IDEOGRAPH = 128
ATTACHED = 256
"""Normalisation may join it to the character before."""
BLANK = 512
"""U+0020 alone."""
LINE_FEED = 1024
END = 2048
"""Not a character: the end of a document."""

UPPER = 4096
LOWER = 8192
"""As GPT-4o's pattern has them: marks, and letters without case, are both."""
EXTENDS_GRAPHEME = 16384
STARTS_GRAPHEME = 32768
"""It can form a grapheme with any character after it."""
_BY_NAME = {
    "letter": LETTER,
    "mark": MARK,
    "number": NUMBER,
    "space": SPACE,
    "word": WORD,
    "punctuation": PUNCTUATION,
    "ideograph": IDEOGRAPH,
    "attached": ATTACHED,
    "upper": UPPER,
    "lower": LOWER,
    "extends_grapheme": EXTENDS_GRAPHEME,
    "starts_grapheme": STARTS_GRAPHEME,
}


@functools.cache
def character_classes() -> Classes:
    table = np.zeros(CODE_POINTS, np.uint16)
    for name, edges in json.loads(paths.resource("character-classes.json").read_bytes()).items():
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            table[start:end] |= _BY_NAME[name]
    table[ord("\r")] |= LINE_END
    table[ord("\n")] |= LINE_END | LINE_FEED
    table[ord(" ")] |= BLANK
    return table


@functools.cache
def classes_ending_at_spaces() -> Classes:
    """With these, a scanner takes white space for the end of a document."""
    return np.where(character_classes() & SPACE, END, character_classes()).astype(np.uint16)


@helper
def class_at(text: ByteArray, position: int, classes: Classes) -> tuple[int, int]:
    """The classes of the character that starts here, and the position after it."""
    if position >= len(text):
        return END, position + 1
    lead = text[unsigned(position)]
    if lead < 0x80:
        return int(classes[lead]), position + 1
    if lead >= FIRST_NON_TEXT_BYTE:
        return END, position + 1
    code_point, after = read_character(text, position)
    return int(classes[unsigned(code_point)]), after


@helper
def skip_while(text: ByteArray, position: int, classes: Classes, wanted: int) -> int:
    while True:
        found, after = class_at(text, position, classes)
        if not found & wanted:
            return position
        position = after


@helper
def skip_until(text: ByteArray, position: int, classes: Classes, unwanted: int) -> int:
    while True:
        found, after = class_at(text, position, classes)
        if found & (unwanted | END):
            return position
        position = after


_EACH_BYTE, _HIGH_BITS = np.uint64(0x0101010101010101), np.uint64(0x8080808080808080)


@helper
def skip_ascii(text: ByteArray, position: int, low: int, high: int, fold: int) -> int:
    """Skips bytes from `low` to `high`, with the bits of `fold` set, but leaves the last seven of the text.

    It takes eight at a time, so that the length of a short word decides no branch.
    """
    while position + 8 <= len(text):
        eight = unsigned(eight_bytes(text, position))
        folded = (eight | unsigned(fold) * _EACH_BYTE) & ~_HIGH_BITS
        reaches_low, passes_high = (
            folded + unsigned(0x80 - low) * _EACH_BYTE,
            folded + unsigned(0x7F - high) * _EACH_BYTE,
        )
        outside = (~reaches_low | passes_high | eight) & _HIGH_BITS
        if outside:
            # The product's top byte counts the bytes before the first that is outside.
            before = ((outside - unsigned(1)) & ~outside) >> unsigned(7) & _EACH_BYTE
            return position + int(np.int64(before * _EACH_BYTE >> unsigned(56)))
        position += 8
    return position


@helper
def skip_ascii_letters(text: ByteArray, position: int) -> int:
    return skip_ascii(text, position, 0x61, 0x7A, 0x20)
