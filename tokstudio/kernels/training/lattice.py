"""Unigram's lattice: every segmentation of every word, stored as one number for each character.

The distinct words lie in one array, with a gap before and after each. The pieces that start at a position
are prefixes of one another, so the position stores only the longest, and each piece links to the next
shorter one. The characters are the first pieces.
"""

import math
from typing import NamedTuple

import numpy as np

from tokstudio.kernels.jit import helper, kernel, prefetch
from tokstudio.utils.arrays import Float64Array, Int32Array, Int64Array, RecordArray

NONE = -1
_AHEAD = 8
_NEGLIGIBLE = -25.0
"""A path whose log probability is this far below the best adds nothing to a sum."""

PIECE = np.dtype(
    [
        ("score", np.float64),
        ("count", np.float64),
        ("shorter", np.int32),
        ("length", np.int32),
        ("position", np.int32),
    ],
    align=True,
)
"""`position` is the start of any one occurrence of the piece."""


class Lattice(NamedTuple):
    longest: Int32Array
    pieces: RecordArray


class Runs(NamedTuple):
    """The runs of characters between gaps, each with the count of its word."""

    starts: Int64Array
    ends: Int64Array
    counts: Int64Array


@helper
def _score_suffixes(lattice: Lattice, start: int, end: int, rest: Float64Array) -> None:
    """The backward pass: `rest[i]` becomes the log probability of the run from i on, over all paths."""
    rest[end - start] = 0.0
    for offset in range(end - start - 1, -1, -1):
        best, shares = -math.inf, 0.0
        piece = lattice.longest[start + offset]
        while piece != NONE:
            record = lattice.pieces[piece]
            score = record.score + rest[offset + record.length]
            if score > best:
                best, shares = score, 1.0 + (shares * math.exp(best - score) if shares else 0.0)
            elif score - best > _NEGLIGIBLE:
                shares += math.exp(score - best)
            piece = record.shorter
        rest[offset] = best + math.log(shares) if shares > 1 else best


@kernel
def add_expected_counts(
    lattice: Lattice, runs: Runs, counts: Float64Array, rest: Float64Array, arriving: Float64Array
) -> float:
    """The E step. Each run's count flows from its start to its end, over the pieces. Returns the loss."""
    loss = 0.0
    for run in range(len(runs.counts)):
        start, end = runs.starts[run], runs.ends[run]
        for position in range(start + _AHEAD, min(end + 1 + _AHEAD, len(lattice.longest))):
            prefetch(lattice.pieces, max(0, lattice.longest[position]))
        _score_suffixes(lattice, start, end, rest)
        loss -= runs.counts[run] * rest[0]
        for offset in range(end - start + 1):
            arriving[offset] = 0.0 if offset else runs.counts[run]
        for offset in range(end - start):
            piece = lattice.longest[start + offset] if arriving[offset] else NONE
            while piece != NONE:
                record = lattice.pieces[piece]
                share = record.score + rest[offset + record.length] - rest[offset]
                if share > _NEGLIGIBLE:
                    flow = arriving[offset] * math.exp(share)
                    counts[piece] += flow
                    arriving[offset + record.length] += flow
                piece = record.shorter
    return loss


@kernel
def estimate_costs(
    lattice: Lattice, first: int, total: float, costs: Float64Array, rest: Float64Array, firsts: Int32Array
) -> None:
    """For each piece from `first` on, the rise in loss if its next best segmentation replaced it."""
    for index in range(len(costs)):
        whole = lattice.pieces[first + index]
        rest[whole.length] = 0.0
        for offset in range(whole.length - 1, -1, -1):
            rest[offset] = -math.inf
            piece = lattice.longest[whole.position + offset] if offset else whole.shorter
            while piece != NONE:
                record = lattice.pieces[piece]
                if offset + record.length <= whole.length:
                    score = record.score + rest[offset + record.length]
                    if score > rest[offset]:
                        rest[offset], firsts[offset] = score, piece
                piece = record.shorter
        # The parts take over its count, which makes each of them more probable.
        offset = parts = 0
        instead = 0.0
        while offset < whole.length:
            part = lattice.pieces[firsts[offset]]
            instead += math.log(part.count + whole.count)
            offset += part.length
            parts += 1
        instead -= parts * math.log(total + (parts - 1) * whole.count)
        costs[index] = whole.count * (math.log(whole.count / total) - instead)


@kernel
def keep_pieces(lattice: Lattice, new_indexes: Int32Array) -> None:
    """Moves each piece to its new index. Links to a dropped piece go to its next shorter prefix."""
    for piece in range(len(new_indexes)):
        record = lattice.pieces[piece]
        shorter = NONE if record.shorter == NONE else new_indexes[record.shorter]
        if new_indexes[piece] == NONE:
            new_indexes[piece] = shorter
        else:
            moved = lattice.pieces[new_indexes[piece]]
            moved.score, moved.count, moved.shorter = record.score, record.count, shorter
            moved.length, moved.position = record.length, record.position
    for position in range(len(lattice.longest)):
        if lattice.longest[position] != NONE:
            lattice.longest[position] = new_indexes[lattice.longest[position]]
