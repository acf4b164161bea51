"""Splits text for a model that has no pre-tokenizer, so that its words can be cached.

No token can cross from one kind of character to another unless some piece has that pair of kinds. A set of
such pairs is a number with a bit for each.
"""

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.character_classes import (
    BLANK,
    END,
    IDEOGRAPH,
    LETTER,
    LINE_FEED,
    MARK,
    NUMBER,
    Classes,
    class_at,
    skip_ascii_letters,
)
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import ByteArray, Int32Array

_KINDS = 6
EVERY_PAIR = (1 << _KINDS * _KINDS) - 1
EVERY_PAIR_BUT_BEFORE_SPACE = EVERY_PAIR & ~sum(1 << _KINDS * kind for kind in range(_KINDS))


@helper
def _kind(found: int) -> int:
    if found & (BLANK | LINE_FEED):
        return 0 if found & BLANK else 1
    return 2 if found & IDEOGRAPH else 3 if found & (LETTER | MARK) else 4 if found & NUMBER else 5


@kernel
def pairs_within(pieces: Words, classes: Classes) -> int:
    pairs = 0
    for piece in range(len(pieces.spans)):
        last, position = class_at(pieces.text, int(pieces.spans[piece, 0]), classes)
        while position < pieces.spans[piece, 1]:
            found, position = class_at(pieces.text, position, classes)
            pairs |= 1 << (_KINDS * _kind(last) + _kind(found))
            last = found
    return pairs


@kernel
def scan_between_pieces(text: ByteArray, pairs: int, classes: Classes, spans: Int32Array) -> int:
    """Fills `spans` with the runs that only these pairs hold together, and returns their number."""
    count = position = 0
    last = END
    while position < len(text):
        found, after = class_at(text, position, classes)
        if not found & END:
            if last & END or not pairs >> (_KINDS * _kind(last) + _kind(found)) & 1:
                spans[count, 0] = position
                count += 1
            if after == position + 1 and found & LETTER and pairs >> (_KINDS + 1) * _kind(LETTER) & 1:
                after = skip_ascii_letters(text, after)
            spans[count - 1, 1] = after
        last, position = found, after
    return count
