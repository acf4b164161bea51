"""Unigram encoding: the Viterbi algorithm finds each word's most probable segmentation.

On a tie the longer last piece wins, as in the libraries. With dropout d, a segmentation of probability p
is drawn in proportion to p^(1 - d).
"""

import math
from typing import NamedTuple

import numpy as np

from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.models.trie import ROOT, Trie, child, piece_at
from tokstudio.kernels.models.word_tokens import Dropout, WordTokens, random_fraction
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import ByteArray, Float64Array, Int32Array
from tokstudio.utils.utf8 import SEPARATOR_BYTE

_LARGEST_FLOAT32_SUM = 100_000.0
"""Past this, sentencepiece starts its sums again from 0."""


class UnigramTables(NamedTuple):
    trie: Trie
    scores: Float64Array
    unknown_id: int
    unknown_score: float
    byte_ids: Int32Array
    """Empty if an unknown character does not fall back to its bytes."""
    fuses_unknown: bool
    tolerance: float
    """Sums this close are a tie."""
    adds_in_float32: bool


class _Paths(NamedTuple):
    """For each byte offset in a word, the best path that ends there."""

    score: Float64Array
    last_id: Int32Array
    last_start: Int32Array


def viterbi(tables: UnigramTables, words: Words, dropout: Dropout, running_score: Float64Array) -> WordTokens:
    """If `running_score` has an item, each word's sums go on from those of the document's earlier words."""
    tokens, offsets = WordTokens.room_for(words), int(words.lengths.max(initial=0)) + 1
    paths = _Paths(np.empty(offsets), np.empty(offsets, np.int32), np.empty(offsets, np.int32))
    return tokens.first(_segment_words(tables, dropout, running_score, words, paths, tokens))


@helper
def _relax(tables: UnigramTables, paths: _Paths, start: int, end: int, piece: int, dropout: Dropout) -> None:
    """Tries the path to `end` whose last piece starts at `start`."""
    score = tables.unknown_score if piece == ABSENT else tables.scores[piece]
    total, rival = paths.score[start] + (1 - dropout.probability) * score, paths.score[end]
    if tables.adds_in_float32:
        total = np.float64(np.float32(total))
    if dropout.probability and rival > -math.inf:
        # The score becomes that of all paths together, and each path is kept by its share of it.
        together = max(total, rival) + math.log1p(math.exp(-abs(total - rival)))
        paths.score[end] = together
        if random_fraction(dropout.seed, start << 24 ^ end) >= math.exp(total - together):
            return
    elif total > rival + tables.tolerance:
        paths.score[end] = total
    else:
        return
    paths.last_id[end] = piece
    paths.last_start[end] = start


@helper
def _find_paths(
    tables: UnigramTables, word: ByteArray, first_score: float, dropout: Dropout, paths: _Paths
) -> None:
    for offset in range(len(word) + 1):
        paths.score[offset] = -math.inf if offset else first_score
    start = farthest = 0
    while start < len(word):
        excess = paths.score[start]
        if tables.adds_in_float32 and abs(excess) > _LARGEST_FLOAT32_SUM:
            for offset in range(start, max(start, farthest) + 1):
                paths.score[offset] = np.float32(paths.score[offset] - excess)
        code_point, next_start = read_character(word, start)
        node, end = child(tables.trie, ROOT, code_point), next_start
        while True:
            piece = ABSENT if node == ABSENT else piece_at(tables.trie, node)
            if piece != ABSENT or end == next_start:
                _relax(tables, paths, start, end, piece, dropout)
                farthest = max(farthest, end)
            if node == ABSENT or end == len(word):
                break
            code_point, end = read_character(word, end)
            node = child(tables.trie, node, code_point)
        start = next_start


@helper
def _trace_back(tables: UnigramTables, word: ByteArray, paths: _Paths, tokens: WordTokens, free: int) -> int:
    """Writes the best path's tokens, the last first."""
    end, unknown = len(word), (ABSENT, tables.unknown_id)
    while end:
        piece, start = int(paths.last_id[end]), int(paths.last_start[end])
        while tables.fuses_unknown and piece in unknown and start and paths.last_id[start] in unknown:
            piece, start = ABSENT, int(paths.last_start[start])
        is_bytes = piece == ABSENT and len(tables.byte_ids) > 0
        while end > start:
            known = int(tables.byte_ids[word[end - 1]]) if is_bytes else piece
            tokens.ids[free], tokens.ends[free] = tables.unknown_id if known == ABSENT else known, end
            free += 1
            end = end - 1 if is_bytes else start
    return free


@kernel
def _segment_words(
    tables: UnigramTables,
    dropout: Dropout,
    running_score: Float64Array,
    words: Words,
    paths: _Paths,
    tokens: WordTokens,
) -> int:
    free = 0
    for index in range(len(words.spans)):
        end = words.spans[index, 1]
        word, first = words.text[words.spans[index, 0] : end], free
        own_dropout = Dropout(dropout.probability, dropout.seed + index)
        _find_paths(tables, word, running_score[0] if len(running_score) else 0.0, own_dropout, paths)
        if len(running_score):
            ends_document = end < len(words.text) and words.text[end] == SEPARATOR_BYTE
            running_score[0] = 0.0 if ends_document else paths.score[len(word)]
        free = _trace_back(tables, word, paths, tokens, free)
        for offset in range((free - first) // 2):
            left, right = first + offset, free - 1 - offset
            tokens.ids[left], tokens.ids[right] = tokens.ids[right], tokens.ids[left]
            tokens.ends[left], tokens.ends[right] = tokens.ends[right], tokens.ends[left]
        tokens.sizes[index] = free - first
    return free
