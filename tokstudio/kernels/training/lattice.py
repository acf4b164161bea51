"""Every way to cut every word, in one number for each character.

The distinct words lie in one row, with a gap before and after each. The pieces that start at a place
are prefixes of one another, so the place names only the longest, and each piece names the next shorter.
The characters are the first pieces.
"""

import math
from typing import NamedTuple

import numpy as np

from tokstudio.kernels.jit import helper, kernel, prefetch
from tokstudio.utils.arrays import Float64Array, Int32Array, Int64Array, RecordArray

NONE = -1
_AHEAD = 8
_NEGLIGIBLE = -25.0
"""A way this far below the best, as a logarithm, adds nothing to a sum."""

PIECE = np.dtype(
    [
        ("score", np.float64),
        ("count", np.float64),
        ("shorter", np.int32),
        ("length", np.int32),
        ("place", np.int32),
    ],
    align=True,
)
"""`place` is one where it occurs."""


class Lattice(NamedTuple):
    longest: Int32Array
    pieces: RecordArray


class Runs(NamedTuple):
    """The stretches between gaps."""

    starts: Int64Array
    ends: Int64Array
    counts: Int64Array


@helper
def _score_suffixes(lattice: Lattice, start: int, end: int, rest: Float64Array) -> None:
    """Sets `rest[i]` to the log probability of the run from its place i on, over all cuts."""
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
        for place in range(start + _AHEAD, min(end + 1 + _AHEAD, len(lattice.longest))):
            prefetch(lattice.pieces, max(0, lattice.longest[place]))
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
    """What the loss would rise by if the pieces from `first` on each gave way to their own next best cut."""
    for index in range(len(costs)):
        whole = lattice.pieces[first + index]
        rest[whole.length] = 0.0
        for offset in range(whole.length - 1, -1, -1):
            rest[offset] = -math.inf
            piece = lattice.longest[whole.place + offset] if offset else whole.shorter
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
    """Moves each piece to its new index. What named a dropped one then names its next shorter."""
    for piece in range(len(new_indexes)):
        record = lattice.pieces[piece]
        shorter = NONE if record.shorter == NONE else new_indexes[record.shorter]
        if new_indexes[piece] == NONE:
            new_indexes[piece] = shorter
        else:
            moved = lattice.pieces[new_indexes[piece]]
            moved.score, moved.count, moved.shorter = record.score, record.count, shorter
            moved.length, moved.place = record.length, record.place
    for place in range(len(lattice.longest)):
        if lattice.longest[place] != NONE:
            lattice.longest[place] = new_indexes[lattice.longest[place]]
