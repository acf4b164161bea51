"""Finds the runs of Chinese characters that a dictionary has to split."""

from tokstudio.kernels.jit import kernel
from tokstudio.kernels.text.character_classes import (
    END,
    LETTER,
    NUMBER,
    SPACE,
    Classes,
    class_at,
    skip_ascii_letters,
)
from tokstudio.kernels.text.code_points import read_character
from tokstudio.utils.arrays import ByteArray, Int32Array


@kernel
def scan_ideographs(text: ByteArray, classes: Classes, spans: Int32Array) -> tuple[int, int]:
    """Fills `spans` with the runs from U+3400 to U+9FFF. Returns their number, and that of all other words.

    Such a word starts at a letter or digit, and goes on to the next white space or run.
    """
    runs = words = position = 0
    in_word = False
    while position < len(text):
        found, after = class_at(text, position, classes)
        if after == position + 3 and 0x3400 <= read_character(text, position)[0] <= 0x9FFF and found & LETTER:
            if not runs or spans[runs - 1, 1] != position:
                spans[runs, 0] = position
                runs += 1
            spans[runs - 1, 1], in_word = after, False
        elif found & (LETTER | NUMBER):
            words, in_word, after = words + (not in_word), True, skip_ascii_letters(text, after)
        elif found & (SPACE | END):
            in_word = False
        position = after
    return runs, words
