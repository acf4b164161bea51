"""Whether a text comes back from its tokens, and what is lost if not."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from tokstudio.core.arrays import Bytes, Flags, Ints, as_array
from tokstudio.core.character_classes import SPACE, Classes, character_classes, class_at, skip_while
from tokstudio.core.jit import kernel
from tokstudio.core.tokenization import Tokenization


class Verdict(Enum):
    EXACT = auto()
    CHANGES_SPACING = auto()
    CHANGES_FORM = auto()
    LOSES_TEXT = auto()


@dataclass(frozen=True)
class Fidelity:
    verdict: Verdict
    characters_lost: int
    """White space aside, those that fall in an unknown token or in no token."""


def judge(tokens: Tokenization, decoded: bytes) -> Fidelity:
    if decoded == tokens.text:
        return Fidelity(Verdict.EXACT, 0)
    text, classes = as_array(tokens.text), character_classes()
    if lost := characters_lost(tokens):
        return Fidelity(Verdict.LOSES_TEXT, lost)
    # Decoding may leave broken characters, which the kernel cannot read.
    whole = as_array(decoded if decoded.isascii() else decoded.decode(errors="replace").encode())
    same = _equal_without_spaces(text, whole, classes)
    return Fidelity(Verdict.CHANGES_SPACING if same else Verdict.CHANGES_FORM, 0)


def characters_lost(tokens: Tokenization) -> int:
    return _count_lost(as_array(tokens.text), tokens.byte_spans, unknown_tokens(tokens), character_classes())


def unknown_tokens(tokens: Tokenization) -> Flags:
    """Which tokens stand for text that they cannot give back. One that covers its own name can."""
    unknown_id = tokens.vocabulary.unknown_id
    if unknown_id is None:
        return np.zeros(len(tokens), np.bool_)
    unknown: Flags = tokens.id_array == unknown_id
    if not unknown.any():
        return unknown
    name = as_array(tokens.vocabulary.bytes_of(unknown_id))
    suspects = np.flatnonzero(unknown)
    suspects = suspects[np.diff(tokens.byte_spans[suspects])[:, 0] == len(name)]
    covered = as_array(tokens.text)[tokens.byte_spans[suspects, :1] + np.arange(len(name))]
    unknown[suspects[(covered == name).all(axis=1)]] = False
    return unknown


@kernel
def _count_lost(text: Bytes, spans: Ints, unknown: Flags, classes: Classes) -> int:
    lost = first = position = 0
    while position < len(text):
        found, after = class_at(text, position, classes)
        while first < len(spans) and spans[first, 0] < position and spans[first, 1] <= position:
            first += 1
        covered = spoiled = False
        token = first
        while token < len(spans) and spans[token, 0] < after:
            covered |= spans[token, 1] > spans[token, 0]
            spoiled |= unknown[token]
            token += 1
        lost += (spoiled or not covered) and not found & SPACE
        position = after
    return lost


@kernel
def _equal_without_spaces(left: Bytes, right: Bytes, classes: Classes) -> bool:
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
