"""Counting pairs, and merging them. merge_state.py describes the arrays."""

from tokstudio.kernels.jit import helper, kernel, prefetch
from tokstudio.kernels.training.merge_queue import lower_floor, push, raise_bounds, take_best
from tokstudio.kernels.training.merge_state import FREQUENCY, LEFT, NONE, RIGHT, ReservedPieces, State
from tokstudio.utils.arrays import Int32Array, Int64Array, RecordArray

_AHEAD = 12
"""How many positions ahead a cell is prefetched. The cells do not fit in the CPU's cache."""
_POSITIONS_PER_MERGE = 100
"""The cost of choosing a merge, charged to the budget as this many positions."""


@kernel
def lay_out_words(
    ids: Int32Array,
    sizes: Int32Array,
    counts: Int64Array,
    cells: RecordArray,
    symbols: RecordArray,
    free: int,
) -> int:
    """Writes words' initial symbols from cell `free` on, each with a gap. Returns the next free cell."""
    token = 0
    for word in range(len(sizes)):
        for offset in range(sizes[word] + 1):
            cell = cells[free]
            cell.symbol, cell.pair, cell.count = NONE, NONE, counts[word]
            if offset < sizes[word]:
                symbol = symbols[ids[token]]
                symbol.count += counts[word]
                cell.symbol = ids[token]
                token += 1
            free += 1
    return free


@kernel
def sort_by_symbol(cells: RecordArray, bounds: Int64Array, positions: Int32Array) -> None:
    """Lists the cells of each symbol in order. Those of symbol s end up before `bounds[s]`."""
    for position in range(len(cells)):
        if cells[position].symbol != NONE:
            bounds[cells[position].symbol + 1] += 1
    for symbol in range(1, len(bounds)):
        bounds[symbol] += bounds[symbol - 1]
    for position in range(len(cells)):
        symbol = cells[position].symbol
        if symbol != NONE:
            positions[bounds[symbol]] = position
            bounds[symbol] += 1


@helper
def _neighbour(state: State, position: int, width: int, side: int) -> tuple[int, int]:
    """The symbol on one side of the symbol at this position, and where their pair starts."""
    if side == RIGHT:
        return int(state.cells[position + width].symbol), position
    other = int(state.cells[position - 1].symbol)
    return other, position if other == NONE else position - state.symbols[other].width


@helper
def _create_pair(state: State, symbol: int, other: int, side: int) -> int:
    """Creates the pair of `symbol` and its counted neighbour `other`, unless it could never be merged."""
    totals, seen = state.totals[0], state.neighbour_counts[other]
    length = state.symbols[symbol].length + state.symbols[other].length
    may_join = state.symbols[symbol].edges[side] & state.symbols[other].edges[1 - side]
    if seen.count < totals.min_frequency or length > totals.max_length or not may_join:
        return NONE
    record = state.pairs[totals.pairs]
    record.count = seen.count
    record.symbols[side], record.symbols[1 - side] = other, symbol
    record.positions_start = record.positions_end = totals.positions
    for end in (LEFT, RIGHT):
        member = state.symbols[record.symbols[end]]
        record.next_pair[end], member.first_pair[end] = member.first_pair[end], totals.pairs
    totals.positions += seen.positions
    totals.pairs += 1
    return int(totals.pairs - 1)


@kernel
def add_pairs(state: State, symbol: int, positions: Int32Array, side: int) -> None:
    """Counts and queues the pairs that a symbol forms on one side of these positions."""
    width, counts, neighbours = state.symbols[symbol].width, state.neighbour_counts, 0
    for index in range(len(positions)):
        prefetch(state.cells, positions[min(index + _AHEAD, len(positions) - 1)])
        other, _ = _neighbour(state, int(positions[index]), width, side)
        # The symbol next to itself is counted once, as a right neighbour.
        if other != NONE and (other != symbol or side == RIGHT):
            seen = counts[other]
            if not seen.positions:
                state.neighbours[neighbours] = other
                neighbours += 1
            seen.count += state.cells[positions[index]].count
            seen.positions += 1
    for index in range(neighbours):
        counts[state.neighbours[index]].pair = _create_pair(state, symbol, state.neighbours[index], side)
    for index in range(len(positions)):
        prefetch(state.cells, positions[min(index + _AHEAD, len(positions) - 1)])
        other, start = _neighbour(state, int(positions[index]), width, side)
        if other != NONE and counts[other].positions and counts[other].pair != NONE:
            record = state.pairs[counts[other].pair]
            state.cells[start].pair = counts[other].pair
            state.positions[record.positions_end] = start
            record.positions_end += 1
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
def _merge(state: State, pair: int, score: float) -> int:
    """Merges the pair into a new symbol, and returns the number of positions where it did.

    Those positions move to the front of the pair's list.
    """
    totals, record = state.totals[0], state.pairs[pair]
    left, right = state.symbols[record.symbols[LEFT]], state.symbols[record.symbols[RIGHT]]
    new = state.symbols[totals.symbols]
    new.left, new.right = record.symbols[LEFT], record.symbols[RIGHT]
    new.width, new.length = left.width + right.width, left.length + right.length
    new.edges[LEFT], new.edges[RIGHT] = left.edges[LEFT], right.edges[RIGHT]
    new.merged_count, new.score = record.count, score
    positions, merged = state.positions[record.positions_start : record.positions_end], 0
    for index in range(len(positions)):
        prefetch(state.cells, positions[min(index + _AHEAD, len(positions) - 1)])
        position = int(positions[index])
        if state.cells[position].pair == pair:
            _remove_occurrence(state, _neighbour(state, position, 0, LEFT)[1])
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
def _is_reserved(state: State, reserved_pieces: ReservedPieces, pair: int) -> bool:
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
        if _is_reserved(state, reserved_pieces, pair):
            continue
        start = state.pairs[pair].positions_start
        budget -= state.pairs[pair].positions_end - start + _POSITIONS_PER_MERGE
        positions = state.positions[start : start + _merge(state, pair, score)]
        for side in (LEFT, RIGHT):
            if totals.scoring != FREQUENCY:
                raise_bounds(state, int(state.pairs[pair].symbols[side]))
        for side in (LEFT, RIGHT):
            add_pairs(state, totals.symbols - 1, positions, side)
