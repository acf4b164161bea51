"""Compares a text with its tokens, and with their decoding."""

from tokstudio.kernels.jit import kernel
from tokstudio.kernels.text.character_classes import SPACE, Classes, class_at, skip_while
from tokstudio.utils.arrays import BoolArray, ByteArray, Int32Array


@kernel
def count_lost(text: ByteArray, spans: Int32Array, unknown: BoolArray, classes: Classes) -> int:
    lost = first = position = 0
    while position < len(text):
        found, after = class_at(text, position, classes)
        if found & SPACE:
            position = after
            continue
        while first < len(spans) and spans[first, 0] < position and spans[first, 1] <= position:
            first += 1
        covered = spoiled = False
        token = first
        while token < len(spans) and spans[token, 0] < after:
            covered |= spans[token, 1] > spans[token, 0]
            spoiled |= unknown[token]
            token += 1
        lost += spoiled or not covered
        # All characters that lie wholly inside one known token are kept.
        if token == first + 1 and covered and not spoiled:
            inner = int(spans[first, 1])
            while inner < len(text) and text[inner] & 0xC0 == 0x80:
                inner -= 1
            after = max(after, inner)
        position = after
    return lost


@kernel
def equal_without_spaces(left: ByteArray, right: ByteArray, classes: Classes) -> bool:
    here = there = 0
    while True:
        here = skip_while(left, here, classes, SPACE)
        there = skip_while(right, there, classes, SPACE)
        if here == len(left) or there == len(right):
            return here == len(left) and there == len(right)
        _, after = class_at(left, here, classes)
        while here < after:
            if left[here] != right[there]:
                return False
            here += 1
            there += 1
