"""Counting pairs, and merging them. state.py describes the arrays."""

from tokstudio.kernels.jit import helper, kernel, prefetch
from tokstudio.kernels.training.merge_queue import lower_floor, push, raise_bounds, take_best
from tokstudio.kernels.training.merge_state import FREQUENCY, LEFT, NONE, RIGHT, ReservedPieces, State
from tokstudio.utils.arrays import Int32Array, Int64Array, RecordArray

_AHEAD = 12
"""How many places before its turn a cell is asked for. The cells are too many for the cache."""
_PLACES_PER_MERGE = 100
"""What choosing a merge costs, in the budget's unit."""


@kernel
def lay_out_words(
    ids: Int32Array,
    sizes: Int32Array,
    counts: Int64Array,
    cells: RecordArray,
    symbols: RecordArray,
    free: int,
) -> int:
    """Writes spelled words from cell `free` on, each with its gap, and returns the next free cell."""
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
def sort_by_symbol(cells: RecordArray, bounds: Int64Array, places: Int32Array) -> None:
    """Lists the cells of each symbol in order. Those of symbol s end up before `bounds[s]`."""
    for place in range(len(cells)):
        if cells[place].symbol != NONE:
            bounds[cells[place].symbol + 1] += 1
    for symbol in range(1, len(bounds)):
        bounds[symbol] += bounds[symbol - 1]
    for place in range(len(cells)):
        symbol = cells[place].symbol
        if symbol != NONE:
            places[bounds[symbol]] = place
            bounds[symbol] += 1


@helper
def _neighbour(state: State, place: int, width: int, side: int) -> tuple[int, int]:
    """The symbol on one side of the symbol at this place, and where their pair starts."""
    if side == RIGHT:
        return int(state.cells[place + width].symbol), place
    other = int(state.cells[place - 1].symbol)
    return other, place if other == NONE else place - state.symbols[other].width


@helper
def _open_pair(state: State, symbol: int, other: int, side: int) -> int:
    """Makes the pair that `other`'s tally describes, unless it could never be merged."""
    totals, tally = state.totals[0], state.tallies[other]
    length = state.symbols[symbol].length + state.symbols[other].length
    may_join = state.symbols[symbol].edges[side] & state.symbols[other].edges[1 - side]
    if tally.count < totals.min_frequency or length > totals.max_length or not may_join:
        return NONE
    record = state.pairs[totals.pairs]
    record.count = tally.count
    record.symbols[side], record.symbols[1 - side] = other, symbol
    record.places_start = record.places_end = totals.places
    for end in (LEFT, RIGHT):
        member = state.symbols[record.symbols[end]]
        record.next_pair[end], member.first_pair[end] = member.first_pair[end], totals.pairs
    totals.places += tally.places
    totals.pairs += 1
    return int(totals.pairs - 1)


@kernel
def add_pairs(state: State, symbol: int, places: Int32Array, side: int) -> None:
    """Counts and queues the pairs that a symbol forms on one side of these places."""
    width, met = state.symbols[symbol].width, 0
    for index in range(len(places)):
        prefetch(state.cells, places[min(index + _AHEAD, len(places) - 1)])
        other, _ = _neighbour(state, int(places[index]), width, side)
        # The symbol next to itself is counted once, as a right neighbour.
        if other != NONE and (other != symbol or side == RIGHT):
            tally = state.tallies[other]
            if not tally.places:
                state.neighbours[met] = other
                met += 1
            tally.count += state.cells[places[index]].count
            tally.places += 1
    for index in range(met):
        state.tallies[state.neighbours[index]].pair = _open_pair(state, symbol, state.neighbours[index], side)
    for index in range(len(places)):
        prefetch(state.cells, places[min(index + _AHEAD, len(places) - 1)])
        other, start = _neighbour(state, int(places[index]), width, side)
        if other != NONE and state.tallies[other].places and state.tallies[other].pair != NONE:
            record = state.pairs[state.tallies[other].pair]
            state.cells[start].pair = state.tallies[other].pair
            state.places[record.places_end] = start
            record.places_end += 1
    for index in range(met):
        tally = state.tallies[state.neighbours[index]]
        tally.count = tally.places = 0
        if tally.pair != NONE:
            push(state, int(tally.pair))


@helper
def _dissolve(state: State, place: int) -> None:
    """The pair that starts at this place does so no more."""
    cell = state.cells[place]
    if cell.pair != NONE:
        state.pairs[cell.pair].count -= cell.count
        cell.pair = NONE


@helper
def _merge(state: State, pair: int, score: float) -> int:
    """Makes the pair one new symbol, whose places then lead the pair's. Returns their number."""
    totals, record = state.totals[0], state.pairs[pair]
    left, right = state.symbols[record.symbols[LEFT]], state.symbols[record.symbols[RIGHT]]
    new = state.symbols[totals.symbols]
    new.left, new.right = record.symbols[LEFT], record.symbols[RIGHT]
    new.width, new.length = left.width + right.width, left.length + right.length
    new.edges[LEFT], new.edges[RIGHT] = left.edges[LEFT], right.edges[RIGHT]
    new.merged_count, new.score = record.count, score
    places, merged = state.places[record.places_start : record.places_end], 0
    for index in range(len(places)):
        prefetch(state.cells, places[min(index + _AHEAD, len(places) - 1)])
        place = int(places[index])
        if state.cells[place].pair == pair:
            _dissolve(state, _neighbour(state, place, 0, LEFT)[1])
            _dissolve(state, place)
            _dissolve(state, place + left.width)
            state.cells[place].symbol = state.cells[place + new.width - 1].symbol = totals.symbols
            new.count += state.cells[place].count
            places[merged] = place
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
    place = state.places[record.places_start]
    width = state.symbols[record.symbols[LEFT]].width + state.symbols[record.symbols[RIGHT]].width
    for reserved in range(len(reserved_pieces.bounds) - 1):
        start, length = (
            reserved_pieces.bounds[reserved],
            reserved_pieces.bounds[reserved + 1] - reserved_pieces.bounds[reserved],
        )
        if length == width or reserved < reserved_pieces.anywhere:
            for shift in range(width - length + 1):
                same = 0
                while (
                    same < length
                    and reserved_pieces.spelling[place + shift + same]
                    == reserved_pieces.symbols[start + same]
                ):
                    same += 1
                if same == length:
                    return True
    return False


@kernel
def merge_best(state: State, reserved_pieces: ReservedPieces, budget: int) -> None:
    """Merges until the symbols are all made, about `budget` places are done, or the pairs need room."""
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
        start = state.pairs[pair].places_start
        budget -= state.pairs[pair].places_end - start + _PLACES_PER_MERGE
        places = state.places[start : start + _merge(state, pair, score)]
        for side in (LEFT, RIGHT):
            if totals.scoring != FREQUENCY:
                raise_bounds(state, int(state.pairs[pair].symbols[side]))
        for side in (LEFT, RIGHT):
            add_pairs(state, totals.symbols - 1, places, side)
