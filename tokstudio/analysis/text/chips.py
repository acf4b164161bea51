"""Groups tokens for display, so that the user's own text is shown and no character is broken."""

import bisect
import functools
import itertools
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import regex

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.fidelity import unknown_tokens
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
    unknown = unknown_tokens(tokens.part(near)).tolist()
    chips: list[Chip] = []
    reached = start
    for index, (token_start, token_end) in enumerate(tokens.byte_spans[near].tolist()):
        if token_start >= end and not is_last:
            break
        low = edges[bisect.bisect_right(edges, max(token_start, start)) - 1]
        high = edges[bisect.bisect_left(edges, min(token_end, end))]
        kind = ChipKind.UNKNOWN if unknown[index] else ChipKind.TOKENS
        if low < reached:
            last = chips[-1]
            chips[-1] = last._replace(
                kind=kind if unknown[index] else last.kind,
                end=high,
                first_token=last.first_token if last.tokens else near.start + index,
                tokens=last.tokens + 1,
            )
        else:
            if low > reached:
                chips += _uncovered(tokens.text, reached, low)
            chips.append(Chip(kind, low, high, near.start + index, int(token_start >= start)))
        reached = high
    return chips + list(_uncovered(tokens.text, reached, end))


def token_chips(tokens: Encoding, start: int, end: int) -> list[Chip]:
    """A chip for each token that starts in a segment."""
    near = tokens.overlapping(start, end)
    unknown = unknown_tokens(tokens.part(near)).tolist()
    return [
        Chip(ChipKind.UNKNOWN if unknown[index] else ChipKind.TOKENS, low, high, near.start + index, 1)
        for index, (low, high) in enumerate(tokens.byte_spans[near].tolist())
        if start <= low and (low < end or end == len(tokens.text))
    ]


def _grapheme_edges(text: bytes, start: int, end: int) -> Sequence[int]:
    """Grapheme boundaries from `start` to a little past `end`. Both count as boundaries."""
    beyond = character_start(text, end + 2 * REACH)
    if text[start:beyond].isascii():
        return range(start, beyond + 1)
    inside = [start + edge for edge in _edges_of(text[start:end])]
    return inside + [end + edge for edge in _edges_of(text[end:beyond])[1:]]


@functools.lru_cache(maxsize=256)
def _edges_of(text: bytes) -> list[int]:
    return list(
        itertools.accumulate((len(part.encode()) for part in GRAPHEME.findall(text.decode())), initial=0)
    )


def _snap_to_token_boundary(tokens: Encoding, position: int, edges: Sequence[int]) -> int:
    """The first boundary from `position` on that is not inside a token, if one is within REACH bytes."""
    boundary = position
    while boundary <= position + REACH:
        near = tokens.byte_spans[tokens.overlapping(boundary, boundary)]
        if not len(near) or near[0, 0] >= boundary:
            return boundary
        boundary = edges[min(bisect.bisect_left(edges, int(near[0, 1])), len(edges) - 1)]
        if near[0, 1] > position + REACH:
            break
    return position


def _uncovered(text: bytes, start: int, end: int) -> Iterator[Chip]:
    graphemes = GRAPHEME.findall(text[start:end].decode())
    for is_space, run in itertools.groupby(graphemes, key=lambda part: bool(_WHITE_SPACE.fullmatch(part))):
        length = len("".join(run).encode())
        yield Chip(ChipKind.GAP if is_space else ChipKind.DROPPED, start, start + length, 0, 0)
        start += length
