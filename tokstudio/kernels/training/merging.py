"""Merging pairs, and counting those that a merge creates. merge_state.py describes the arrays."""

from tokstudio.kernels.jit import helper, kernel, prefetch
from tokstudio.kernels.training.merge_queue import lower_floor, push, raise_bounds, take_best
from tokstudio.kernels.training.merge_state import FREQUENCY, LEFT, NONE, RIGHT, ReservedPieces, State
from tokstudio.utils.arrays import Int32Array

_AHEAD = 24
"""How many positions ahead a cell is prefetched. The cells do not fit in the CPU's cache."""
_POSITIONS_PER_MERGE = 100
"""The cost of choosing a merge, charged to the budget as this many positions."""


@helper
def _previous(state: State, position: int) -> int:
    """Where the symbol before this position starts, or the gap if there is none."""
    other = state.cells[position - 1].symbol
    return position - (1 if other == NONE else int(state.symbols[other].width))


@helper
def keeps_characters_whole(left: int, right: int) -> bool:
    """By their missing bytes: both symbols are whole, or the right continues the left's character."""
    return ((left == 0) & (right == 0)) | ((left > 0) & (right < 0))


@helper
def _words_in(state: State, left: int, right: int) -> int:
    """The number of space-separated words in the piece that two symbols would make."""
    first, second = state.symbols[left], state.symbols[right]
    return int(first.words) + int(second.words) - int(first.in_word[RIGHT] & second.in_word[LEFT])


@helper
def may_merge(state: State, left: int, right: int, count: int) -> bool:
    totals = state.totals[0]
    if count < totals.min_frequency or (
        totals.max_words and _words_in(state, left, right) > totals.max_words
    ):
        return False
    first, second = state.symbols[left], state.symbols[right]
    if not keeps_characters_whole(first.missing_bytes, second.missing_bytes):
        return False
    return bool(first.length + second.length <= totals.max_length and first.edges[RIGHT] & second.edges[LEFT])


@helper
def start_pair(state: State, pair: int, positions: int) -> None:
    """Reserves room for a pair's positions, and lists it under its symbols if their counts affect it."""
    totals, record = state.totals[0], state.pairs[pair]
    record.positions_start = record.positions_end = totals.positions
    totals.positions += positions
    if totals.scoring != FREQUENCY:
        for side in (LEFT, RIGHT):
            member = state.symbols[record.symbols[side]]
            record.next_pair[side], member.first_pair[side] = member.first_pair[side], pair


@helper
def _create_pair(state: State, symbol: int, key: int) -> int:
    """Creates the pair of `symbol` and a counted neighbour, unless it could never be merged."""
    totals, seen = state.totals[0], state.neighbour_counts[key]
    left, right = (symbol, key >> 1) if key & 1 == RIGHT else (key >> 1, symbol)
    if not may_merge(state, left, right, seen.count):
        return NONE
    record = state.pairs[totals.pairs]
    record.count, record.symbols[LEFT], record.symbols[RIGHT] = seen.count, left, right
    start_pair(state, totals.pairs, seen.positions)
    totals.pairs += 1
    return int(totals.pairs - 1)


@helper
def _prefetch_around(state: State, positions: Int32Array, index: int, width: int) -> None:
    if index < len(positions):
        prefetch(state.cells, positions[index] - 1)
        prefetch(state.cells, positions[index] + width)


@helper
def _count_neighbour(state: State, key: int, count: int, neighbours: int) -> int:
    seen = state.neighbour_counts[key]
    state.neighbours[neighbours] = key
    neighbours += seen.positions == 0
    seen.count += count
    seen.positions += 1
    return int(neighbours)


@helper
def _list_position(state: State, key: int, start: int) -> None:
    pair = state.neighbour_counts[key].pair
    if pair != NONE:
        record = state.pairs[pair]
        state.cells[start].pair = pair
        state.positions[record.positions_end] = start
        record.positions_end += 1


@helper
def add_pairs(state: State, symbol: int, positions: Int32Array) -> None:
    """Counts and queues the pairs that a new symbol forms at these positions.

    The symbol next to itself is counted once, as a right neighbour.
    """
    cells, counts, width, neighbours = state.cells, state.neighbour_counts, state.symbols[symbol].width, 0
    for index in range(len(positions)):
        _prefetch_around(state, positions, index + _AHEAD, width)
        position = positions[index]
        left, right, count = cells[position - 1].symbol, cells[position + width].symbol, cells[position].count
        if left != NONE and left != symbol:
            neighbours = _count_neighbour(state, 2 * left + LEFT, count, neighbours)
        if right != NONE:
            neighbours = _count_neighbour(state, 2 * right + RIGHT, count, neighbours)
    for index in range(neighbours):
        counts[state.neighbours[index]].pair = _create_pair(state, symbol, state.neighbours[index])
    for index in range(len(positions)):
        _prefetch_around(state, positions, index + _AHEAD, width)
        position = positions[index]
        left, right = cells[position - 1].symbol, cells[position + width].symbol
        if left != NONE and left != symbol:
            _list_position(state, 2 * left + LEFT, position - state.symbols[left].width)
        if right != NONE:
            _list_position(state, 2 * right + RIGHT, position)
    for index in range(neighbours):
        seen = counts[state.neighbours[index]]
        seen.count = seen.positions = 0
        if seen.pair != NONE:
            push(state, int(seen.pair))


@helper
def _remove_occurrence(state: State, position: int) -> None:
    """Removes the occurrence of the pair that starts at this position."""
    cell = state.cells[position]
    if cell.pair != NONE:
        state.pairs[cell.pair].count -= cell.count
        cell.pair = NONE


@helper
def merge_pair(state: State, pair: int, score: float) -> int:
    """Merges the pair into a new symbol, and returns the number of positions where it did.

    Those positions move to the front of the pair's list.
    """
    totals, record = state.totals[0], state.pairs[pair]
    left, right = state.symbols[record.symbols[LEFT]], state.symbols[record.symbols[RIGHT]]
    new = state.symbols[totals.symbols]
    new.left, new.right = record.symbols[LEFT], record.symbols[RIGHT]
    new.width, new.length = left.width + right.width, left.length + right.length
    new.edges[LEFT], new.edges[RIGHT] = left.edges[LEFT], right.edges[RIGHT]
    new.words = _words_in(state, new.left, new.right)
    new.in_word[LEFT], new.in_word[RIGHT] = left.in_word[LEFT], right.in_word[RIGHT]
    new.missing_bytes = left.missing_bytes + right.missing_bytes
    new.merged_count, new.score = record.count, score
    positions, merged = state.positions[record.positions_start : record.positions_end], 0
    for index in range(_AHEAD):
        _prefetch_around(state, positions, index, new.width)
    for index in range(len(positions)):
        _prefetch_around(state, positions, index + _AHEAD, new.width)
        position = int(positions[index])
        if state.cells[position].pair == pair:
            _remove_occurrence(state, _previous(state, position))
            _remove_occurrence(state, position)
            _remove_occurrence(state, position + left.width)
            state.cells[position].symbol = state.cells[position + new.width - 1].symbol = totals.symbols
            new.count += state.cells[position].count
            positions[merged] = position
            merged += 1
    left.count -= new.count
    right.count -= new.count
    totals.tokens -= new.count
    totals.symbols += 1
    new.tokens_after = totals.tokens
    lower_floor(new)
    return merged


@helper
def is_reserved(state: State, reserved_pieces: ReservedPieces, pair: int) -> bool:
    record = state.pairs[pair]
    position = state.positions[record.positions_start]
    width = state.symbols[record.symbols[LEFT]].width + state.symbols[record.symbols[RIGHT]].width
    symbols, bounds, anywhere, initial_symbols = reserved_pieces
    for reserved in range(len(bounds) - 1):
        start, length = bounds[reserved], bounds[reserved + 1] - bounds[reserved]
        if length == width or reserved < anywhere:
            for shift in range(width - length + 1):
                same = 0
                while same < length and initial_symbols[position + shift + same] == symbols[start + same]:
                    same += 1
                if same == length:
                    return True
    return False


@kernel
def merge_best(state: State, reserved_pieces: ReservedPieces, budget: int) -> None:
    """Merges until all symbols exist, about `budget` positions are done, or `pairs` must grow."""
    totals = state.totals[0]
    while budget > 0 and totals.symbols < len(state.symbols):
        if totals.pairs + 2 * totals.symbols + 2 > len(state.pairs):
            return
        pair, score = take_best(state)
        if pair == NONE:
            totals.exhausted = True
            return
        if is_reserved(state, reserved_pieces, pair):
            continue
        start = state.pairs[pair].positions_start
        budget -= state.pairs[pair].positions_end - start + _POSITIONS_PER_MERGE
        positions = state.positions[start : start + merge_pair(state, pair, score)]
        for side in (LEFT, RIGHT):
            if totals.scoring != FREQUENCY:
                raise_bounds(state, int(state.pairs[pair].symbols[side]))
        add_pairs(state, totals.symbols - 1, positions)
