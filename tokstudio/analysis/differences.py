"""Finds the words that tokenizers segment differently, ignoring which token a space belongs to."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.text.word_table import WordTable
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.pipeline.scanners import CompiledScanner
from tokstudio.utils.arrays import Int32Array, Int64Array, as_array
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import character_start

_SLICE = 1 << 18
_CONTEXT_BYTES = 512
"""Bytes of context on each side of a slice. A longer difference may be reported in two parts."""
_MAX_WORDS = 200
_MAX_PIECES = 60


class DifferingWord(NamedTuple):
    span: tuple[int, int]
    """The byte span of its first occurrence."""
    text: str
    occurrences: int
    pieces: tuple[list[str], list[str]]
    more_tokens: int
    """How many more tokens the first tokenizer needs than the second, over all occurrences."""


def differing_spans_within(all_tokens: list[Encoding], start: int, end: int) -> Int32Array:
    """The differing spans that overlap `start:end`, each widened to word boundaries that all share."""
    whole = all_tokens[0].text
    low, high = character_start(whole, start - _CONTEXT_BYTES), character_start(whole, end + _CONTEXT_BYTES)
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
    spans: Int32Array = np.column_stack((edges[after - 1], edges[after])) + np.int32(low)
    return spans[(spans[:, 1] > start) & (spans[:, 0] < end)]


def differing_spans(all_tokens: list[Encoding]) -> Work[Int32Array]:
    found, size = [np.empty((0, 2), np.int32)], len(all_tokens[0].text)
    for start in range(0, size, _SLICE):
        spans = differing_spans_within(all_tokens, start, start + _SLICE)
        found.append(spans[spans[:, 0] >= start])
        yield Progress(Stage.ENCODING, start, size)
    return np.concatenate(found)


def differing_words(first: Encoding, second: Encoding) -> Work[list[DifferingWord]]:
    """The words that are segmented differently, with the largest difference in tokens first."""
    spans = yield from differing_spans([first, second])
    table = WordTable()
    indexes = table.add(Words(as_array(first.text), spans))
    bounds = [_token_bounds(tokens, spans) for tokens in (first, second)]
    more = np.bincount(indexes, np.diff(bounds[0])[:, 0] - np.diff(bounds[1])[:, 0]).astype(np.int64)
    counts, firsts = np.bincount(indexes), np.unique(indexes, return_index=True)[1]
    words = []
    for word in np.lexsort((-counts, -np.abs(more)))[:_MAX_WORDS].tolist():
        start, end = spans[firsts[word]].tolist()
        left, right = (
            _readable_pieces(tokens, *each[firsts[word]].tolist())
            for tokens, each in zip((first, second), bounds, strict=True)
        )
        text = first.text[start:end].decode()
        words.append(DifferingWord((start, end), text, int(counts[word]), (left, right), int(more[word])))
    return words


def _token_bounds(tokens: Encoding, spans: Int32Array) -> Int64Array:
    starts, ends = tokens.byte_spans.T
    return np.column_stack(
        (np.searchsorted(ends, spans[:, 0], "right"), np.searchsorted(starts, spans[:, 1]))
    )


def _readable_pieces(tokens: Encoding, first: int, last: int) -> list[str]:
    return [
        tokens.vocabulary.readable(token_id)
        for token_id in tokens.id_array[first:last][:_MAX_PIECES].tolist()
    ]
