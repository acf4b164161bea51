"""Choosing the alphabet of a model that works on characters."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.training.counts import add_character_counts
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Goal
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.utf8 import CODE_POINTS

_ALWAYS_KEPT = 256
"""`Goal.fit_alphabet` keeps at least this many characters, so a small alphabet stays whole."""


class Characters(NamedTuple):
    """The characters of the alphabet. Each list is sorted by code point."""

    all: list[str]
    starting: list[str]
    """The characters seen at the start of a word."""
    following: list[str]
    """The characters seen later in a word."""
    left_out: int


def choose_characters(
    counted: WordCounts, coverage: float | None, goal: Goal, reserved: int, by_position: bool = False
) -> Characters:
    """Keeps the most frequent characters, leaving room for `reserved` other pieces.

    With `by_position`, a character can take two pieces, as WordPiece's `a` and `##a` do.
    """
    counts = character_counts(counted)
    seen = np.flatnonzero(counts[0] | counts[1])
    ranked = seen[np.argsort(-counts[:, seen].sum(axis=0), kind="stable")]
    kept = len(ranked)
    if coverage is not None:
        kept = covering(counts[:, ranked].sum(axis=0), coverage)
    elif goal.fit_alphabet and goal.vocab_size:
        pieces = (
            np.count_nonzero(counts[:, ranked], axis=0) if by_position else np.ones(len(ranked), np.int64)
        )
        fitting = int(np.searchsorted(np.cumsum(pieces), goal.vocab_size // 2 - reserved, "right"))
        kept = min(kept, max(fitting, _ALWAYS_KEPT))
    codes = np.sort(ranked[:kept])
    everywhere, starting, following = (
        list(map(chr, some.tolist()))
        for some in (codes, codes[counts[0, codes] > 0], codes[counts[1, codes] > 0])
    )
    return Characters(everywhere, starting, following, len(ranked) - kept)


def character_counts(counted: WordCounts) -> Int64Array:
    """Counts by code point: row 0 at the start of a word, and row 1 later in a word.

    The rows reach only as far as the text's highest lead byte can: all of Unicode would take 18 MB.
    """
    lead = int(counted.words.text.max(initial=0))
    length = 0x10000 if lead < 0xF0 else min(CODE_POINTS, (lead - 0xEF) << 18)
    counts = np.zeros((2, length), np.int64)
    add_character_counts(counted.words, counted.counts, counts)
    return counts


def covering(descending_counts: Int64Array, coverage: float) -> int:
    """The number of most frequent items that make up the share `coverage` of all occurrences."""
    shares = np.cumsum(descending_counts) / max(1, descending_counts.sum())
    return len(shares) if coverage == 1 else min(len(shares), int(np.searchsorted(shares, coverage)) + 1)
