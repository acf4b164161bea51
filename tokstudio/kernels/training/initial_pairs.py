"""Lays out the words and lists their pairs before the first merge, reading the cells in order."""

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.training.merge_queue import push
from tokstudio.kernels.training.merge_state import LEFT, NONE, RIGHT, State
from tokstudio.kernels.training.merging import may_merge, start_pair
from tokstudio.utils.arrays import Int32Array, Int64Array, RecordArray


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


@helper
def _find_pair(state: State, slots: Int32Array, left: int, right: int) -> int:
    """Adds the pair if it is new. A slot holds a pair's id plus 1, or 0."""
    slot = ((left * 0x9E3779B1 + right) * 0x85EBCA6B >> 24) & (len(slots) - 1)
    while slots[slot]:
        record = state.pairs[slots[slot] - 1]
        if record.symbols[LEFT] == left and record.symbols[RIGHT] == right:
            return int(slots[slot] - 1)
        slot = (slot + 1) & (len(slots) - 1)
    totals = state.totals[0]
    record = state.pairs[totals.pairs]
    record.symbols[LEFT], record.symbols[RIGHT] = left, right
    record.count = record.positions_end = 0
    totals.pairs += 1
    slots[slot] = totals.pairs
    return int(totals.pairs - 1)


@kernel
def count_pairs(state: State, slots: Int32Array, start: int, end: int) -> None:
    """Counts the pairs that start in these cells. For now, `positions_end` counts a pair's positions."""
    for position in range(start, min(end, len(state.cells) - 1)):
        cell, right = state.cells[position], state.cells[position + 1].symbol
        if cell.symbol != NONE and right != NONE:
            pair = _find_pair(state, slots, cell.symbol, right)
            cell.pair = pair
            state.pairs[pair].count += cell.count
            state.pairs[pair].positions_end += 1


@kernel
def reserve_positions(state: State) -> None:
    """Gives each pair its part of `positions`. One that could never be merged gets a count of 0 instead."""
    for pair in range(state.totals[0].pairs):
        record = state.pairs[pair]
        if may_merge(state, record.symbols[LEFT], record.symbols[RIGHT], record.count):
            start_pair(state, pair, record.positions_end)
        else:
            record.count = 0


@kernel
def list_positions(state: State, start: int, end: int) -> None:
    """Lists these cells under their pairs, and queues each pair at its first."""
    for position in range(start, min(end, len(state.cells))):
        cell = state.cells[position]
        if cell.pair == NONE:
            continue
        record = state.pairs[cell.pair]
        if record.count:
            state.positions[record.positions_end] = position
            record.positions_end += 1
            if record.positions_end == record.positions_start + 1:
                push(state, int(cell.pair))
        else:
            cell.pair = NONE
