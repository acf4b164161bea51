"""Groups tokens for display, so that the user's own text is shown and no character is broken."""

import functools
import itertools
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
import regex

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.fidelity import unknown_tokens
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.display import GRAPHEME
from tokstudio.utils.utf8 import character_start

REACH = 32
"""A token that ends this few bytes past the end of a segment is shown whole in that segment."""

_WHITE_SPACE = regex.compile(r"\p{White_Space}+")


class ChipKind(Enum):
    TOKENS = auto()
    UNKNOWN = auto()
    DROPPED = auto()
    """Text that no token covers."""
    GAP = auto()
    """White space that no token covers."""


_KINDS = (ChipKind.TOKENS, ChipKind.UNKNOWN)
"""Indexed by whether a token is unknown."""


class Chip(NamedTuple):
    kind: ChipKind
    start: int
    end: int
    first_token: int
    tokens: int
    """How many tokens start in the chip: 0 for the continuation of a very long token."""


def text_chips(tokens: Encoding, start: int, end: int) -> list[Chip]:
    """The chips of a segment. Each ends where a token boundary and a grapheme boundary meet."""
    is_last = end == len(tokens.text)
    edges = _grapheme_edges(tokens.text, start, end)
    start, end = _snap_to_token_boundary(tokens, start, edges), _snap_to_token_boundary(tokens, end, edges)
    near = tokens.overlapping(start, end)
    spans = tokens.byte_spans[near]
    if not is_last:
        spans = spans[: spans[:, 0].searchsorted(end)]
    if not len(spans):
        return list(_uncovered(tokens.text, start, end))
    lows = edges[edges.searchsorted(np.maximum(spans[:, 0], start), "right") - 1]
    highs = edges[edges.searchsorted(np.minimum(spans[:, 1], end))]
    # A token joins the chip before it if they share a grapheme.
    firsts = [0, *((lows[1:] >= highs[:-1]).nonzero()[0] + 1).tolist()]
    unknown = unknown_tokens(tokens.part(near))[: len(spans)]
    all_lows, all_highs = lows.tolist(), highs.tolist()
    chips: list[Chip] = []
    reached, is_continued = start, bool(spans[0, 0] < start)
    for first, after, is_unknown in zip(
        firsts, [*firsts[1:], len(spans)], np.logical_or.reduceat(unknown, firsts).tolist(), strict=True
    ):
        if (low := all_lows[first]) > reached:
            chips += _uncovered(tokens.text, reached, low)
        reached, count = all_highs[after - 1], after - first
        if is_continued:
            count, is_continued = count - 1, False
            first += count > 0
        chips.append(Chip(_KINDS[is_unknown], low, reached, near.start + first, count))
    return chips + list(_uncovered(tokens.text, reached, end))


def token_chips(tokens: Encoding, start: int, end: int) -> list[Chip]:
    """A chip for each token that starts in a segment."""
    near = tokens.overlapping(start, end)
    unknown = unknown_tokens(tokens.part(near)).tolist()
    return [
        Chip(_KINDS[unknown[index]], low, high, near.start + index, 1)
        for index, (low, high) in enumerate(tokens.byte_spans[near].tolist())
        if start <= low and (low < end or end == len(tokens.text))
    ]


def _grapheme_edges(text: bytes, start: int, end: int) -> Int32Array:
    """Grapheme boundaries from `start` to a little past `end`. Both count as boundaries."""
    beyond = character_start(text, end + 2 * REACH)
    if text[start:beyond].isascii():
        return np.arange(start, beyond + 1, dtype=np.int32)
    return _edges_of(text[start:end], text[end:beyond]) + np.int32(start)


@functools.lru_cache(maxsize=256)
def _edges_of(*parts: bytes) -> Int32Array:
    graphemes = [each for part in parts for each in GRAPHEME.findall(part.decode())]
    return np.array([0, *map(len, map(str.encode, graphemes))]).cumsum(dtype=np.int32)


def _snap_to_token_boundary(tokens: Encoding, position: int, edges: Int32Array) -> int:
    """The first boundary from `position` on that is not inside a token, if one is within REACH bytes."""
    boundary = position
    while boundary <= position + REACH:
        near = tokens.byte_spans[tokens.overlapping(boundary, boundary)]
        if not len(near) or near[0, 0] >= boundary:
            return boundary
        boundary = int(edges[min(int(edges.searchsorted(near[0, 1])), len(edges) - 1)])
        if near[0, 1] > position + REACH:
            break
    return position


def _uncovered(text: bytes, start: int, end: int) -> Iterator[Chip]:
    if text[start:end] == b" ":
        yield Chip(ChipKind.GAP, start, end, 0, 0)
        return
    graphemes = GRAPHEME.findall(text[start:end].decode()) if start < end else []
    for is_space, run in itertools.groupby(graphemes, key=lambda part: bool(_WHITE_SPACE.fullmatch(part))):
        length = len("".join(run).encode())
        yield Chip(ChipKind.GAP if is_space else ChipKind.DROPPED, start, start + length, 0, 0)
        start += length
