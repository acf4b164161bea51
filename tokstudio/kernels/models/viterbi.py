"""Unigram's rule: of all the ways to cut a word, take the most probable."""

import functools
import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.models.trie import ROOT, Trie, child
from tokstudio.kernels.models.word_tokens import Dropout, WordTokens, random_fraction
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.utils.arrays import ByteArray, Float64Array, Int32Array

TIE = 1e-9
"""Sums of logarithms this close are equal, and only the order of adding parted them."""


@dataclass(frozen=True, eq=False)
class Viterbi:
    """On a tie the longer last piece wins, as in the libraries.

    With dropout d, a cut of probability p is drawn in proportion to p^(1 - d).
    """

    has_dropout: ClassVar[bool] = True

    vocabulary: Vocabulary
    scores: Float64Array
    """The logarithm of each id's probability."""

    def cut(self, words: Words, noise: Dropout) -> WordTokens:
        cuts, places = WordTokens.room_for(words), int(words.lengths.max(initial=0)) + 1
        paths = _Paths(np.empty(places), np.empty(places, np.int32), np.empty(places, np.int32))
        first_byte = self.vocabulary.first_byte_id
        fallback = (self.vocabulary.unknown_id or 0, ABSENT if first_byte is None else first_byte)
        return cuts.first(_cut_words(self._trie, self.scores, *fallback, noise, words, paths, cuts))

    @functools.cached_property
    def _trie(self) -> Trie:
        return Trie.of(self.vocabulary)


class _Paths(NamedTuple):
    """For each byte offset in a word, the chosen way to get there."""

    score: Float64Array
    last_id: Int32Array
    last_start: Int32Array


@helper
def _offer(paths: _Paths, start: int, end: int, piece: int, score: float, dropout: float, seed: int) -> None:
    total, rival = paths.score[start] + (1 - dropout) * score, paths.score[end]
    if dropout and rival > -math.inf:
        # The score becomes that of all ways together, and each way is kept by its share of it.
        together = max(total, rival) + math.log1p(math.exp(-abs(total - rival)))
        paths.score[end] = together
        if random_fraction(seed, start << 24 ^ end) >= math.exp(total - together):
            return
    elif total > rival + TIE:
        paths.score[end] = total
    else:
        return
    paths.last_id[end] = piece
    paths.last_start[end] = start


@helper
def _find_paths(
    trie: Trie, scores: Float64Array, word: ByteArray, dropout: float, seed: int, paths: _Paths
) -> None:
    for place in range(len(word) + 1):
        paths.score[place] = -math.inf if place else 0.0
    start = 0
    while start < len(word):
        code_point, next_start = read_character(word, start)
        node, end = child(trie, ROOT, code_point), next_start
        if node == ABSENT or trie.ids[node] == ABSENT:
            # No piece holds an unknown character, so every way passes it, and its score decides nothing.
            _offer(paths, start, end, ABSENT, 0.0, dropout, seed)
        while node != ABSENT:
            if trie.ids[node] != ABSENT:
                _offer(paths, start, end, trie.ids[node], scores[trie.ids[node]], dropout, seed)
            if end == len(word):
                break
            code_point, end = read_character(word, end)
            node = child(trie, node, code_point)
        start = next_start


@kernel
def _cut_words(
    trie: Trie,
    scores: Float64Array,
    unknown_id: int,
    first_byte_id: int,
    noise: Dropout,
    words: Words,
    paths: _Paths,
    cuts: WordTokens,
) -> int:
    free = 0
    for index in range(len(words.spans)):
        word = words.text[words.spans[index, 0] : words.spans[index, 1]]
        _find_paths(trie, scores, word, noise.dropout, noise.seed + index, paths)
        first, end = free, len(word)
        while end:
            piece, start = int(paths.last_id[end]), paths.last_start[end]
            is_bytes = piece == ABSENT and first_byte_id != ABSENT
            while end > start:
                cuts.ids[free] = (
                    first_byte_id + word[end - 1] if is_bytes else unknown_id if piece == ABSENT else piece
                )
                cuts.ends[free] = end
                free += 1
                end = end - 1 if is_bytes else start
        for offset in range((free - first) // 2):
            left, right = first + offset, free - 1 - offset
            cuts.ids[left], cuts.ids[right] = cuts.ids[right], cuts.ids[left]
            cuts.ends[left], cuts.ends[right] = cuts.ends[right], cuts.ends[left]
        cuts.sizes[index] = free - first
    return free
