"""Divides long words of Chinese and Japanese into fragments that byte-level BPE encodes independently.

Such a word is a whole clause, and hardly ever comes twice. Its fragments, mostly characters, do.
No merge can cross between two characters unless some piece holds the end of one and the start of the other.
"""

from collections.abc import Callable

import numpy as np

from tokstudio.kernels.hashing import mixed
from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.models.word_tokens import WordTokens
from tokstudio.kernels.text.word_table import WordTable
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import ByteArray, Int32Array, Int64Array, bounds_of, unsigned

_CROSSING_BITS = 20
_WIDTH = 3
"""Of the characters in question, in bytes."""


def crossings_of(pieces: Words) -> ByteArray:
    """A bit for the hash of each way in which a piece crosses into a three-byte character."""
    crossings = np.zeros(1 << _CROSSING_BITS - 3, np.uint8)
    _mark_crossings(pieces, crossings)
    return crossings


def encode_by_fragments(
    words: Words,
    whole_ids: Int32Array,
    crossings: ByteArray,
    merge: Callable[[Words, Int32Array], WordTokens],
) -> WordTokens:
    """`merge` encodes words, but for those that have an id in `whole_ids`. Such a word is one fragment."""
    spans, counts = (
        np.empty((len(words.spans) + int(words.lengths.sum()) // _WIDTH, 2), np.int32),
        np.empty(len(words.spans), np.int32),
    )
    fragments = Words(words.text, spans[: _divide(words, crossings, spans, counts)])
    if len(fragments.spans) < 1.5 * len(words.spans):
        return merge(words, whole_ids)
    distinct = WordTable(len(fragments.spans) // 4)
    indexes = distinct.add(fragments)
    known, tokens = merge(distinct.words, whole_ids[:0]), WordTokens.room_for(words)
    return tokens.first(_join_fragments(known, bounds_of(known.sizes), indexes, counts, whole_ids, tokens))


@helper
def _bit_of(text: ByteArray, boundary: int, before: int, after: int) -> int:
    key = before << 2 | after
    for position in range(boundary - before, boundary + after):
        key = key << 8 | text[unsigned(position)]
    return (mixed(key, 0) >> 40) & ((1 << _CROSSING_BITS) - 1)


@kernel
def _mark_crossings(pieces: Words, crossings: ByteArray) -> None:
    for piece in range(len(pieces.spans)):
        start, end = pieces.spans[piece, 0], pieces.spans[piece, 1]
        for boundary in range(start + 1, end):
            if pieces.text[boundary] & 0xF0 == 0xE0:
                bit = _bit_of(
                    pieces.text, boundary, min(_WIDTH, boundary - start), min(_WIDTH, end - boundary)
                )
                crossings[bit >> 3] |= 1 << (bit & 7)


@kernel
def _divide(words: Words, crossings: ByteArray, spans: Int32Array, counts: Int32Array) -> int:
    text, free = words.text, 0
    for word in range(len(counts)):
        first, start, end = free, int(words.spans[word, 0]), words.spans[word, 1]
        boundary = start + _WIDTH
        while boundary + _WIDTH <= end:
            if text[unsigned(boundary)] & 0xF0 != 0xE0:
                boundary += 1
                continue
            crosses = 0
            for before in range(1, _WIDTH + 1):
                for after in range(1, _WIDTH + 1):
                    bit = _bit_of(text, boundary, before, after)
                    crosses |= crossings[unsigned(bit >> 3)] >> (bit & 7) & 1
            spans[free, 0], spans[free, 1] = start, boundary
            free, start, boundary = free + 1 - crosses, start if crosses else boundary, boundary + _WIDTH
        spans[free, 0], spans[free, 1] = start, end
        free += 1
        counts[word] = free - first
    return free


@kernel
def _join_fragments(
    known: WordTokens,
    bounds: Int64Array,
    indexes: Int32Array,
    counts: Int32Array,
    whole_ids: Int32Array,
    tokens: WordTokens,
) -> int:
    free = fragment = 0
    for word in range(len(counts)):
        first, offset = free, 0
        for _ in range(counts[word]):
            index = indexes[unsigned(fragment)]
            for token in range(bounds[unsigned(index)], bounds[unsigned(index + 1)]):
                tokens.ids[unsigned(free)] = known.ids[unsigned(token)]
                tokens.ends[unsigned(free)] = offset + known.ends[unsigned(token)]
                free += 1
            offset, fragment = tokens.ends[unsigned(free - 1)], fragment + 1
        if len(whole_ids) and whole_ids[word] != ABSENT:
            tokens.ids[first], tokens.ends[first], free = whole_ids[word], offset, first + 1
        tokens.sizes[word] = free - first
    return free
