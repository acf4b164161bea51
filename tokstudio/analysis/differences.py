"""Where tokenizers cut one text differently. Which token a space belongs to is no difference."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.text.words import Words, WordTable
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.pipeline.scanners import CompiledScanner
from tokstudio.utils.arrays import Int32Array, Int64Array, as_array
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import character_start

_SLICE = 1 << 18
_REACH = 512
"""A place longer than this may be told in two parts."""
_MOST_WORDS = 200
_MOST_PIECES = 60


class DifferingWord(NamedTuple):
    span: tuple[int, int]
    """Of its first occurrence."""
    text: str
    occurrences: int
    pieces: tuple[list[str], list[str]]
    more_tokens: int
    """In all, that the first tokenizer needs beyond the second."""


def places_within(all_tokens: list[Encoding], start: int, end: int) -> Int32Array:
    """The spans that touch these bytes: each the fewest whole words between two cuts that all share."""
    whole = all_tokens[0].text
    low, high = character_start(whole, start - _REACH), character_start(whole, end + _REACH)
    text = whole[low:high]
    words = CompiledScanner("bert").spans(text)
    votes = np.zeros(len(text) + 1, np.int32)
    for tokens in all_tokens:
        votes[np.clip(tokens.byte_spans[tokens.overlapping(low, high)] - low, 0, len(text)).ravel()] += 1
    opened, closed = (np.bincount(side, minlength=len(text) + 1) for side in words.T)
    in_word = np.append(False, np.cumsum(opened - closed) > 0)
    is_shared = (votes == len(all_tokens)) | ~(in_word[:-1] & in_word[1:])
    edges = np.unique(words)
    edges = edges[is_shared[edges]]
    after = np.unique(np.searchsorted(edges, np.flatnonzero((votes > 0) & ~is_shared)))
    places: Int32Array = np.column_stack((edges[after - 1], edges[after])) + np.int32(low)
    return places[(places[:, 1] > start) & (places[:, 0] < end)]


def all_places(all_tokens: list[Encoding]) -> Work[Int32Array]:
    found, size = [np.empty((0, 2), np.int32)], len(all_tokens[0].text)
    for start in range(0, size, _SLICE):
        places = places_within(all_tokens, start, start + _SLICE)
        found.append(places[places[:, 0] >= start])
        yield Progress(Stage.ENCODING, start, size)
    return np.concatenate(found)


def differing_words(first: Encoding, second: Encoding) -> Work[list[DifferingWord]]:
    """Those that make the most difference in tokens come first."""
    places = yield from all_places([first, second])
    table = WordTable()
    indexes = table.add(Words(as_array(first.text), places))
    bounds = [_token_bounds(tokens, places) for tokens in (first, second)]
    more = np.bincount(indexes, np.diff(bounds[0])[:, 0] - np.diff(bounds[1])[:, 0]).astype(np.int64)
    counts, firsts = np.bincount(indexes), np.unique(indexes, return_index=True)[1]
    words = []
    for word in np.lexsort((-counts, -np.abs(more)))[:_MOST_WORDS].tolist():
        start, end = places[firsts[word]].tolist()
        left, right = (
            _spelled(tokens, *each[firsts[word]].tolist())
            for tokens, each in zip((first, second), bounds, strict=True)
        )
        words.append(
            DifferingWord(
                (start, end),
                first.text[start:end].decode(),
                int(counts[word]),
                (left, right),
                int(more[word]),
            )
        )
    return words


def _token_bounds(tokens: Encoding, places: Int32Array) -> Int64Array:
    starts, ends = tokens.byte_spans.T
    return np.column_stack(
        (np.searchsorted(ends, places[:, 0], "right"), np.searchsorted(starts, places[:, 1]))
    )


def _spelled(tokens: Encoding, first: int, last: int) -> list[str]:
    return [
        tokens.vocabulary.readable(token_id)
        for token_id in tokens.id_array[first:last][:_MOST_PIECES].tolist()
    ]
