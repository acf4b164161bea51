"""Whether decoding a text's tokens gives the text back, and how many characters are lost if not."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from tokstudio.kernels.text.character_classes import character_classes
from tokstudio.kernels.text.comparing import count_lost, equal_without_spaces
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.utils.arrays import BoolArray, as_array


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


def judge(tokens: Encoding, decoded: bytes) -> Fidelity:
    if decoded == tokens.text:
        return Fidelity(Verdict.EXACT, 0)
    text, classes = as_array(tokens.text), character_classes()
    if lost := characters_lost(tokens):
        return Fidelity(Verdict.LOSES_TEXT, lost)
    # Decoding may leave broken characters, which the kernel cannot read.
    whole = as_array(decoded if decoded.isascii() else decoded.decode(errors="replace").encode())
    same = equal_without_spaces(text, whole, classes)
    return Fidelity(Verdict.CHANGES_SPACING if same else Verdict.CHANGES_FORM, 0)


def characters_lost(tokens: Encoding) -> int:
    return count_lost(as_array(tokens.text), tokens.byte_spans, unknown_tokens(tokens), character_classes())


def unknown_tokens(tokens: Encoding) -> BoolArray:
    """Which tokens stand for text that they cannot give back. One that covers its own name can."""
    unknown_id = tokens.vocabulary.unknown_id
    if unknown_id is None:
        return np.zeros(len(tokens), np.bool_)
    unknown: BoolArray = tokens.id_array == unknown_id
    if not unknown.any():
        return unknown
    name = as_array(tokens.vocabulary.bytes_of(unknown_id))
    suspects = np.flatnonzero(unknown)
    suspects = suspects[np.diff(tokens.byte_spans[suspects])[:, 0] == len(name)]
    covered = as_array(tokens.text)[tokens.byte_spans[suspects, :1] + np.arange(len(name))]
    unknown[suspects[(covered == name).all(axis=1)]] = False
    return unknown
