"""Chooses merges for parity-aware BPE. merging.py applies them, to all languages at once.

The cells hold each language's training words, and then each language's dev words: each run is a section. A
pair's positions are in order, so those in one section are adjacent.
"""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.training.merge_state import LEFT, NONE, RIGHT, ReservedPieces, State
from tokstudio.kernels.training.merging import add_pairs, is_reserved, merge_pair
from tokstudio.utils.arrays import Int32Array, RecordArray

SECTION = np.dtype([("end", np.int64), ("tokens", np.int64), ("root", np.int64)], align=True)
"""`end` is the cell after its last. `root` is the best entry of a training section's pairing heap."""

HEAP_ENTRY = np.dtype(
    [
        ("count", np.int64),  # In this language. It is exact while the pair's count is still `total`.
        ("total", np.int64),
        ("prefix", np.int64),  # The start of the pair's spelling, which settles most ties.
        ("pair", np.int32),
        ("start", np.int32),  # The pair's positions in this language.
        ("end", np.int32),
        ("child", np.int32),
        ("sibling", np.int32),
    ],
    align=True,
)

USED = np.dtype([("entries", np.int64), ("pairs", np.int64)], align=True)

_LETTER_BITS = 9
_PREFIX_LETTERS = 7
_POSITIONS_PER_ENTRY = 10
"""The cost of a heap operation, charged to the budget as this many positions."""


class Languages(NamedTuple):
    sections: RecordArray
    entries: RecordArray
    used: RecordArray
    """One row: the entries in use, and the pairs that have got theirs."""
    letters: Int32Array
    """The code point of each cell's byte letter."""
    chosen: Int32Array
    """The language of each merge."""
    number: int


@helper
def _letter(state: State, languages: Languages, pair: int, index: int) -> int:
    """A pair is spelled as its left piece, a 0, and its right piece, which sorts as two strings do."""
    record = state.pairs[pair]
    left, right = state.symbols[record.symbols[LEFT]].width, state.symbols[record.symbols[RIGHT]].width
    if index == left or index > left + right:
        return 0
    return int(languages.letters[state.positions[record.positions_start] + index - (index > left)])


@helper
def _is_greater(state: State, languages: Languages, pair: int, other: int) -> bool:
    """Two different pairs are never spelled alike."""
    index = _PREFIX_LETTERS
    while _letter(state, languages, pair, index) == _letter(state, languages, other, index):
        index += 1
    return _letter(state, languages, pair, index) > _letter(state, languages, other, index)


@helper
def _link(state: State, languages: Languages, first: int, second: int) -> int:
    """Joins two heaps, and returns the root."""
    if first == NONE or second == NONE:
        return max(first, second)
    one, other = languages.entries[first], languages.entries[second]
    if one.count != other.count:
        first_wins = one.count > other.count
    elif one.prefix != other.prefix:
        first_wins = one.prefix > other.prefix
    else:
        first_wins = _is_greater(state, languages, int(one.pair), int(other.pair))
    root, child = (first, second) if first_wins else (second, first)
    languages.entries[child].sibling = languages.entries[root].child
    languages.entries[root].child = child
    return root


@helper
def _without_root(state: State, languages: Languages, root: int) -> int:
    """Links the root's children two by two, and then those heaps from the last to the first."""
    entries, first, linked = languages.entries, np.int64(languages.entries[root].child), np.int64(NONE)
    entries[root].child = NONE
    while first != NONE:
        second = np.int64(entries[first].sibling)
        following = np.int64(NONE if second == NONE else entries[second].sibling)
        both = _link(state, languages, int(first), int(second))
        entries[both].sibling = linked
        first, linked = following, np.int64(both)
    rest = np.int64(NONE)
    while linked != NONE:
        following = np.int64(entries[linked].sibling)
        linked, rest = following, np.int64(_link(state, languages, int(rest), int(linked)))
    return int(rest)


@helper
def _queue(state: State, languages: Languages, language: int, index: int) -> None:
    """Counts an entry's pair in its language, and queues the entry if that is enough to merge."""
    entry, section = languages.entries[index], languages.sections[language]
    count, entry.total = 0, state.pairs[entry.pair].count
    if entry.total >= state.totals[0].min_frequency:
        for listed in range(entry.start, entry.end):
            cell = state.cells[state.positions[listed]]
            count += cell.count * (cell.pair == entry.pair)
    entry.count = count
    if count >= state.totals[0].min_frequency:
        section.root = _link(state, languages, section.root, index)


@helper
def _add_entries(state: State, languages: Languages, pair: int) -> None:
    """Gives a new pair an entry in each language that has it often enough."""
    record, used, prefix = state.pairs[pair], languages.used[0], 0
    for index in range(_PREFIX_LETTERS):
        prefix = prefix << _LETTER_BITS | _letter(state, languages, pair, index)
    end = record.positions_start + 0
    for language in range(languages.number):
        start = end
        while end < record.positions_end and state.positions[end] < languages.sections[language].end:
            end += 1
        if start < end:
            entry = languages.entries[used.entries]
            entry.prefix, entry.pair, entry.start, entry.end, entry.child = prefix, pair, start, end, NONE
            _queue(state, languages, language, used.entries)
            used.entries += entry.count >= state.totals[0].min_frequency


@helper
def _worst_off(languages: Languages) -> int:
    """Of the languages with a pair left, the first with the most tokens in the last sections."""
    worst, most, measured = NONE, -1, len(languages.sections) - languages.number
    for language in range(languages.number):
        tokens = languages.sections[measured + language].tokens
        if languages.sections[language].root != NONE and tokens > most:
            worst, most = language, tokens
    return worst


@helper
def _merge_everywhere(state: State, languages: Languages, pair: int, count: int) -> None:
    start, sections, section = state.pairs[pair].positions_start, languages.sections, 0
    positions = state.positions[start : start + merge_pair(state, pair, float(count))]
    for position in positions:
        while position >= sections[section].end:
            section += 1
        sections[section].tokens -= state.cells[position].count
    new = state.symbols[state.totals[0].symbols - 1]
    new.merged_count, new.tokens_after = count, 0
    for language in range(languages.number):
        new.tokens_after += sections[language].tokens
    state.totals[0].queued = 0  # The queue of the whole corpus is not used.
    add_pairs(state, state.totals[0].symbols - 1, positions)


@kernel
def merge_for_worst_off(state: State, languages: Languages, reserved: ReservedPieces, budget: int) -> None:
    """Merges until all symbols exist, about `budget` positions are done, or an array must grow."""
    totals, used = state.totals[0], languages.used[0]
    while budget > 0 and totals.symbols < len(state.symbols):
        if used.entries + languages.number > len(languages.entries):
            return
        if used.pairs < totals.pairs:
            record = state.pairs[used.pairs]
            if record.count:
                _add_entries(state, languages, used.pairs)
                budget -= record.positions_end - record.positions_start + _POSITIONS_PER_ENTRY
            used.pairs += 1
            continue
        if totals.pairs + 2 * totals.symbols + 2 > len(state.pairs):
            return
        language = _worst_off(languages)
        if language == NONE:
            totals.exhausted = True
            return
        best = languages.sections[language].root
        languages.sections[language].root = _without_root(state, languages, best)
        entry = languages.entries[best]
        record = state.pairs[entry.pair]
        budget -= record.positions_end - record.positions_start + _POSITIONS_PER_ENTRY
        if record.count != entry.total:
            _queue(state, languages, language, best)
        elif not is_reserved(state, reserved, int(entry.pair)):
            languages.chosen[len(languages.chosen) - len(state.symbols) + totals.symbols] = language
            _merge_everywhere(state, languages, int(entry.pair), entry.count)
