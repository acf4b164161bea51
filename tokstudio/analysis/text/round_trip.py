"""Compares a decoded text with its original, around their first difference."""

import difflib
from typing import NamedTuple

import numpy as np

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.fidelity import unknown_tokens
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.arrays import as_array
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import character_start

_BYTES_BEFORE = 200
_BYTES_SHOWN = 2000


class Side(NamedTuple):
    text: str
    changed: list[tuple[int, int]]


class RoundTrip(NamedTuple):
    original: Side
    decoded: Side
    is_whole: bool


def round_trip(tokenizer: Tokenizer, tokens: Encoding) -> Work[RoundTrip]:
    text = tokens.text
    start, end = 0, len(text)
    if len(text) > _BYTES_SHOWN:
        start = character_start(text, _first_difference(tokenizer, tokens) - _BYTES_BEFORE)
        end = character_start(text, start + _BYTES_SHOWN)
        tokens = tokens.part(tokens.overlapping(start, end))
        if len(tokens):
            start = character_start(text, min(start, int(tokens.byte_spans[0, 0])))
            end = max(end, int(tokens.byte_spans[-1, 1]))
    yield Progress(Stage.ENCODING)
    # A token at either edge may hold part of a character, which neither side then shows.
    start = int(tokens.byte_spans[0, 0]) if start and len(tokens) else start
    original = text[start:end].decode(errors="ignore")[: 2 * _BYTES_SHOWN]
    decoded = tokenizer.decode_bytes(tokens.id_array).decode(errors="ignore")[: 4 * _BYTES_SHOWN]
    changes = difflib.SequenceMatcher(None, original, decoded, autojunk=False).get_opcodes()
    changes = [change for change in changes if change[0] != "equal"]
    return RoundTrip(
        Side(original, [change[1:3] for change in changes]),
        Side(decoded, [change[3:5] for change in changes]),
        end - start == len(text),
    )


def _first_difference(tokenizer: Tokenizer, tokens: Encoding) -> int:
    """The byte offset of the first unknown token, or else of the first changed byte."""
    unknown = unknown_tokens(tokens)
    if unknown.any():
        return int(tokens.byte_spans[unknown.argmax(), 0])
    decoded = as_array(tokenizer.decode_bytes(tokens.id_array))[: len(tokens.text)]
    differs = np.append(decoded != as_array(tokens.text)[: len(decoded)], len(decoded) < len(tokens.text))
    return int(differs.argmax())
