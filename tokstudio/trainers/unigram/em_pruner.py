"""Unigram at full scale: probabilities by EM, and a share of the pieces dropped in each round."""

import math
from collections.abc import Iterator

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.kernels.training import seeding
from tokstudio.kernels.training.lattice import (
    NONE,
    PIECE,
    Lattice,
    Runs,
    add_expected_counts,
    estimate_costs,
    keep_pieces,
)
from tokstudio.tokenizer.models.bpe import alphabet_of
from tokstudio.tokenizer.models.unigram import SCORE_STEP
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.unigram.pruner import Round
from tokstudio.utils.arrays import Float64Array, Int32Array, Int64Array, bounds_of
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.threads import in_parallel

KEPT_SHARE = 0.75
EM_STEPS = 2
SEEDS = 4
"""The most seed pieces for each piece that is asked for. More were slower, and compressed no better."""
_FEWEST_SEEDS = 10_000
_LEAST_COUNT = 1e-3
_SLICE_POSITIONS = 200_000
_SLICE_PIECES = 100_000


class EmPruner:
    def __init__(
        self, alphabet: tuple[str, ...], characters: Int32Array, runs: Runs, lattice: Lattice
    ) -> None:
        self._alphabet, self._characters, self._runs, self._lattice = alphabet, characters, runs, lattice
        self._longest_run = int((runs.ends - runs.starts).max(initial=0)) + 1
        self._costs = np.empty(0)
        self._loss = 0.0
        self.pool = Words.of([])
        self._in_pool = np.arange(self.removable, dtype=np.int32)

    @classmethod
    def seeded(
        cls, counted: WordCounts, start: Vocabulary, min_frequency: int, max_length: int, wanted: int
    ) -> Work["EmPruner"]:
        alphabet = start.pieces[start.first_ordinary_id :]
        characters, counts = yield from _character_array(counted, start)
        positions = np.flatnonzero(characters != NONE).astype(np.int32)
        # A text has no more substrings of this kind than characters.
        lattice = Lattice(
            np.full(len(characters), NONE, np.int32), np.zeros(len(alphabet) + len(positions), PIECE)
        )
        groups = np.zeros(len(alphabet) * (max_length + 1) + 1, seeding.GROUP)
        groups[0] = (0, len(positions), 0, NONE, 0)
        buckets, used = np.zeros(len(alphabet) + 1, seeding.BUCKET), np.empty(len(alphabet) + 1, np.int32)
        totals = np.array([1, len(alphabet)], np.int64)
        spare = np.empty_like(positions)
        search = seeding.Search(
            characters, counts, positions, spare, groups, buckets, used, totals, min_frequency, max_length
        )
        while totals[seeding.OPEN_GROUPS]:
            seeding.find_pieces(search, lattice, _SLICE_POSITIONS)
            unsorted = groups["end"][max(0, totals[seeding.OPEN_GROUPS] - 1)]
            yield Progress(Stage.PREPARING, len(positions) - int(unsorted), len(positions))
        gaps = np.flatnonzero(characters == NONE)
        runs = Runs(gaps[:-1] + 1, gaps[1:], counts[gaps[1:]])
        pieces = lattice.pieces[: totals[seeding.PIECES]]
        pruner = cls(alphabet, characters, runs, Lattice(lattice.longest, pieces))
        pieces["count"] *= pieces["length"]
        pruner._keep_best(pieces["count"][len(alphabet) :], max(_FEWEST_SEEDS, SEEDS * wanted))
        pruner._build_pool()
        pruner._maximize()
        return pruner

    @property
    def removable(self) -> int:
        return len(self._lattice.pieces) - len(self._alphabet)

    def estimate(self) -> Iterator[None]:
        pieces, runs = self._lattice.pieces, self._runs
        slices = np.searchsorted(runs.ends, np.arange(_SLICE_POSITIONS, runs.ends[-1], _SLICE_POSITIONS))
        parts = list(map(Runs._make, zip(*(np.split(column, slices) for column in runs), strict=True)))
        for _ in range(EM_STEPS):
            counts, self._loss = np.zeros(len(pieces)), 0.0
            for expected, loss in in_parallel(self._expect, parts):
                counts += expected
                self._loss += loss
                yield
            pieces["count"] = counts
            self._maximize()
        self._costs, total = np.empty(self.removable), float(pieces["count"].sum())
        rest, firsts = np.empty(self._longest_run), np.empty(self._longest_run, np.int32)
        for start in range(0, self.removable, _SLICE_PIECES):
            costs = self._costs[start : start + _SLICE_PIECES]
            estimate_costs(self._lattice, len(self._alphabet) + start, total, costs, rest, firsts)
            yield

    def drop_cheapest(self, keep_at_least: int) -> None:
        in_use = np.count_nonzero(self._lattice.pieces["count"][len(self._alphabet) :] >= 0.5)
        self._keep_best(self._costs, max(keep_at_least, min(int(in_use), int(KEPT_SHARE * self.removable))))

    def round(self) -> Round:
        first = len(self._alphabet)
        order, scores = np.argsort(-self._costs, kind="stable"), self._lattice.pieces["score"]
        rounded = np.round(np.concatenate([scores[:first], scores[first + order]]) / SCORE_STEP) * SCORE_STEP
        return Round(self._in_pool[order], rounded, self._costs[order], self._loss)

    def progress_towards(self, removable: int) -> tuple[int, int]:
        """Each round takes about as long, and drops the same share."""
        done, total = (
            math.log(max(1, len(self.pool.spans) / (end + 1))) for end in (self.removable, removable)
        )
        return round(100 * done), round(100 * total)

    def _build_pool(self) -> None:
        pieces = self._lattice.pieces[len(self._alphabet) :]
        letters = Words.of(map(str.encode, self._alphabet))
        bounds = bounds_of(pieces["length"])
        symbols = self._characters[
            np.repeat(pieces["position"] - bounds[:-1], pieces["length"]) + np.arange(bounds[-1])
        ]
        self.pool = Words.between(letters.joined(symbols), bounds_of(letters.lengths[symbols])[bounds])
        self._in_pool = np.arange(self.removable, dtype=np.int32)

    def _expect(self, runs: Runs) -> tuple[Float64Array, float]:
        counts = np.zeros(len(self._lattice.pieces))
        return counts, add_expected_counts(self._lattice, runs, counts, *np.empty((2, self._longest_run)))

    def _maximize(self) -> None:
        """The M step."""
        pieces = self._lattice.pieces
        pieces["count"] = counts = np.maximum(pieces["count"], _LEAST_COUNT)
        pieces["score"] = np.log(counts / counts.sum())

    def _keep_best(self, scores: Float64Array, count: int) -> None:
        kept = np.ones(len(self._lattice.pieces), np.bool_)
        kept[len(self._alphabet) + np.argsort(-scores, kind="stable")[count:]] = False
        self._in_pool = self._in_pool[kept[len(self._alphabet) :]]
        keep_pieces(self._lattice, np.where(kept, np.cumsum(kept) - 1, NONE).astype(np.int32))
        self._lattice = Lattice(self._lattice.longest, self._lattice.pieces[: np.count_nonzero(kept)].copy())


def _character_array(counted: WordCounts, start: Vocabulary) -> Work[tuple[Int32Array, Int64Array]]:
    """All words in one array of characters, and the word's count at each position.

    A gap (NONE) separates the words, and also replaces each character outside the alphabet.
    """
    alphabet = alphabet_of(start, byte_fallback=True)
    characters, counts = [np.full(1, NONE, np.int32)], [np.zeros(1, np.int64)]
    for part in counted.words.slices(_SLICE_POSITIONS):
        symbols = alphabet.split(counted.words.select(part))
        known = np.maximum(symbols.ids - np.int32(start.first_ordinary_id), NONE)
        characters.append(np.insert(known, np.cumsum(symbols.sizes), NONE))
        counts.append(np.repeat(counted.counts[part], symbols.sizes + 1))
        yield Progress(Stage.PREPARING)
    return np.concatenate(characters), np.concatenate(counts)
