"""Which code points are letters, spaces and so on, exactly as the tokenizers library sees them.

`unicodedata` and `regex` each disagree with it on thousands, and an export would then split differently
from the window. `scripts/build_character_classes.py` writes the table.
"""

import functools
import json
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tokstudio.kernels.jit import helper
from tokstudio.kernels.text.code_points import read_character
from tokstudio.utils import paths
from tokstudio.utils.arrays import ByteArray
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


@helper
def class_at(text: ByteArray, position: int, classes: Classes) -> tuple[int, int]:
    """The classes of the character that starts here, and the position after it."""
    if position >= len(text) or text[position] >= FIRST_NON_TEXT_BYTE:
        return END, position + 1
    code_point, after = read_character(text, position)
    return int(classes[code_point]), after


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
