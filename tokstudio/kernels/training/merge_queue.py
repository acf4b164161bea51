"""Scores, and the queue that finds the pair with the best one."""

import math

from tokstudio.kernels.jit import helper, prefetch
from tokstudio.kernels.training.merge_state import FREQUENCY, LEFT, NONE, RATIO, RIGHT, State
from tokstudio.utils.arrays import RecordArray

SLACK_BITS = 6
"""A symbol may lose one part in 2^6 of its count before its pairs' bounds are raised."""


@helper
def score_of(scoring: int, together: int, left: int, right: int, tokens: int) -> float:
    """Each product is rounded once, so equal whole numbers give equal scores, and ties stay exact."""
    if scoring == FREQUENCY:
        return float(together)
    apart = float(left) * float(right)
    if scoring == RATIO:
        return together / apart
    return together * math.log(float(together) * float(tokens) / apart)


@helper
def _bound(state: State, pair: int) -> float:
    """An upper bound of the pair's score, valid while both symbols' counts stay at or above their floors."""
    totals, record = state.totals[0], state.pairs[pair]
    if totals.scoring == FREQUENCY:
        return float(record.count)
    left, right = state.symbols[record.symbols[LEFT]], state.symbols[record.symbols[RIGHT]]
    bound = score_of(totals.scoring, record.count, left.floor, right.floor, totals.tokens)
    # A negative likelihood rises towards 0 as the pair gets rarer.
    return max(bound, 0.0)


@helper
def _beats(score: float, position: int, other_score: float, other_position: int) -> bool:
    return score > other_score or (score == other_score and position < other_position)


@helper
def _put(state: State, slot: int, bound: float, position: int, pair: int) -> None:
    entry = state.queue[slot]
    entry.bound, entry.position, entry.pair = bound, position, pair
    if state.totals[0].scoring != FREQUENCY:
        state.pairs[pair].slot = slot


@helper
def _sift_up(state: State, slot: int, bound: float, position: int, pair: int) -> None:
    while slot:
        parent = state.queue[(slot - 1) >> 1]
        if not _beats(bound, position, parent.bound, parent.position):
            break
        _put(state, slot, parent.bound, parent.position, parent.pair)
        slot = (slot - 1) >> 1
    _put(state, slot, bound, position, pair)


@helper
def push(state: State, pair: int) -> None:
    totals = state.totals[0]
    totals.queued += 1
    position = state.positions[state.pairs[pair].positions_start]
    _sift_up(state, totals.queued - 1, _bound(state, pair), position, pair)


@helper
def _pop(state: State) -> int:
    queue, totals = state.queue, state.totals[0]
    top = queue[0].pair
    totals.queued -= 1
    last, slot = queue[totals.queued], 0
    while 2 * slot + 1 < totals.queued:
        child = 2 * slot + 1
        if child + 1 < totals.queued:
            child += _beats(
                queue[child + 1].bound, queue[child + 1].position, queue[child].bound, queue[child].position
            )
        if not _beats(queue[child].bound, queue[child].position, last.bound, last.position):
            break
        _put(state, slot, queue[child].bound, queue[child].position, queue[child].pair)
        slot = child
    _put(state, slot, last.bound, last.position, last.pair)
    state.pairs[top].slot = NONE
    return int(top)


@helper
def _first_position(state: State, pair: int) -> int:
    record = state.pairs[pair]
    while state.cells[state.positions[record.positions_start]].pair != pair:
        record.positions_start += 1
    return int(state.positions[record.positions_start])


@helper
def take_best(state: State) -> tuple[int, float]:
    """Removes and returns the pair with the best score. Ties go to the pair that occurs first."""
    totals, passed_over = state.totals[0], 0
    best, best_score, best_position = NONE, -math.inf, 0
    while totals.queued and _beats(state.queue[0].bound, state.queue[0].position, best_score, best_position):
        prefetch(state.pairs, state.queue[0].pair)
        bound, pair = state.queue[0].bound, _pop(state)
        record = state.pairs[pair]
        if record.count < totals.min_frequency:
            continue
        if totals.scoring == FREQUENCY and record.count < bound:
            push(state, pair)
            continue
        left, right = state.symbols[record.symbols[LEFT]], state.symbols[record.symbols[RIGHT]]
        score = score_of(totals.scoring, record.count, left.count, right.count, totals.tokens)
        position = _first_position(state, pair)
        if _beats(score, position, best_score, best_position):
            best, best_score, best_position = pair, score, position
        state.scratch[passed_over] = pair
        passed_over += 1
    for index in range(passed_over):
        if state.scratch[index] != best:
            push(state, int(state.scratch[index]))
    return best, best_score


@helper
def lower_floor(symbol: RecordArray) -> None:
    symbol.floor = max(1, symbol.count - (symbol.count >> SLACK_BITS))


@helper
def raise_bounds(state: State, symbol: int) -> None:
    """Updates the bounds of a symbol's pairs, whose scores rise as the symbol gets rarer."""
    record = state.symbols[symbol]
    if record.count >= record.floor:
        return
    lower_floor(record)
    for side in (LEFT, RIGHT):
        previous, pair = NONE, int(record.first_pair[side])
        while pair != NONE:
            slot, following = int(state.pairs[pair].slot), state.pairs[pair].next_pair[side]
            if slot != NONE and state.pairs[pair].count >= state.totals[0].min_frequency:
                entry = state.queue[slot]
                _sift_up(state, slot, max(entry.bound, _bound(state, pair)), entry.position, pair)
                previous = pair
            elif previous == NONE:
                record.first_pair[side] = following
            else:
                state.pairs[previous].next_pair[side] = following
            pair = int(following)
