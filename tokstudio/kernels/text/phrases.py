"""The hand-written equivalent of SuperBPE's pattern, which keeps the text between its matches too."""

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.character_classes import (
    BLANK,
    END,
    LETTER,
    LINE_END,
    NUMBER,
    SPACE,
    Classes,
    class_at,
    skip_ascii_letters,
    skip_until,
    skip_while,
)
from tokstudio.utils.arrays import ByteArray, Int32Array

_NOT_A_SIGN = SPACE | LETTER | NUMBER | END
_SLASH = ord("/")


@helper
def _match_end(text: ByteArray, start: int, first: int, second_start: int, classes: Classes) -> int:
    """The end of up to three digits, of two or more signs, or of spaces; `start` where there is none."""
    end = second_start
    if first & NUMBER:
        for _ in range(2):
            found, after = class_at(text, end, classes)
            if found & NUMBER:
                end = after
        return end
    sign = first
    if first & BLANK:
        sign, end = class_at(text, end, classes)
    if not sign & _NOT_A_SIGN and not class_at(text, end, classes)[0] & _NOT_A_SIGN:
        end = skip_until(text, end, classes, _NOT_A_SIGN)
        while end < len(text) and (class_at(text, end, classes)[0] & LINE_END or text[end] == _SLASH):
            end += 1
        return end
    if not first & BLANK:
        return start
    end = skip_while(text, second_start, classes, BLANK)
    return end if class_at(text, end, classes)[0] & (SPACE | END) else end - 1


@kernel
def scan_phrases(text: ByteArray, classes: Classes, spans: Int32Array) -> int:
    """Fills `spans` with the matches and the stretches between them, and returns their number."""
    count = stretch = position = 0
    while position <= len(text):
        first, after = class_at(text, position, classes)
        if first & LETTER:
            position = skip_ascii_letters(text, after)
            continue
        end = after if first & END else _match_end(text, position, first, after, classes)
        if end == position:
            position = after
            continue
        if stretch < position:
            spans[count, 0], spans[count, 1] = stretch, position
            count += 1
        if not first & END:
            spans[count, 0], spans[count, 1] = position, end
            count += 1
        stretch = position = end
    return count
