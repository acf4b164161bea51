"""Allocates the arrays of a merge run, and calls the kernels in slices so that training can be stopped."""

from collections.abc import Iterator

import numpy as np

from tokstudio.kernels.training import initial_pairs, merging
from tokstudio.kernels.training.merge_queue import SLACK_BITS
from tokstudio.kernels.training.merge_state import (
    CELL,
    ENTRY,
    NEIGHBOUR_COUNT,
    NONE,
    PAIR,
    SYMBOL,
    TOTALS,
    MergeSettings,
    State,
)
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.trainers.merging.reserved_pieces import reserved_pieces_for
from tokstudio.utils.arrays import RecordArray, table_size, with_capacity

_SLICE_BYTES = 1 << 19
_SLICE_POSITIONS = 300_000


class PairTable:
    def __init__(self, base: BaseVocabulary, merges: int, rules: MergeSettings) -> None:
        self._base = base
        self._first_id = len(base.lengths)
        self._symbols = np.zeros(self._first_id + merges, SYMBOL)
        self._symbols["first_pair"] = NONE
        first = self._symbols[: self._first_id]
        first["width"], first["length"], first["edges"] = 1, base.lengths, base.edges
        first["missing_bytes"] = base.missing_bytes
        self._totals = np.zeros(1, TOTALS)
        self._totals["symbols"] = self._first_id
        self._totals["min_frequency"] = rules.min_frequency
        self._totals["max_length"] = rules.max_length or np.iinfo(np.int32).max
        self._totals["scoring"] = rules.scoring
        if base.word_limit:
            self._totals["max_words"], first["words"], first["in_word"] = base.word_limit

    def count_pairs(self, counted: WordCounts) -> Iterator[float]:
        """Counts and queues the initial pairs. Yields its progress, from 0 to 1."""
        cells = np.empty(len(counted.words.text) + 2 * len(counted.counts) + 1, CELL)
        cells[0], free = (NONE, NONE, 0), 1
        for part in counted.words.slices(_SLICE_BYTES):
            initial = self._base.initial_symbols(counted.words.select(part))
            free = initial_pairs.lay_out_words(
                initial.ids, initial.sizes, counted.counts[part], cells, self._symbols, free
            )
            yield 0.4 * part.stop / len(counted.counts)
        cells = cells[:free]
        counts = self._symbols["count"]
        self._symbols["floor"] = np.maximum(1, counts - (counts >> SLACK_BITS))
        self._totals["tokens"] = self.starting_tokens = int(counts.sum())
        self._reserved_pieces = reserved_pieces_for(
            self._base.vocabulary, self._base.initial_symbols, counted.words, cells
        )
        most_pairs = min(free, int(np.count_nonzero(counts)) ** 2)
        self._state = state = self._empty_state(cells, max(most_pairs, free // 2))
        slots, starts = np.zeros(table_size(most_pairs), np.int32), range(0, free, _SLICE_POSITIONS)
        for start in starts:
            initial_pairs.count_pairs(state, slots, start, start + _SLICE_POSITIONS)
            yield 0.4 + 0.3 * start / free
        initial_pairs.reserve_positions(state)
        for start in starts:
            initial_pairs.list_positions(state, start, start + _SLICE_POSITIONS)
            yield 0.7 + 0.3 * start / free

    @property
    def exhausted(self) -> bool:
        return bool(self._totals["exhausted"][0])

    @property
    def can_merge(self) -> bool:
        return not self.exhausted and int(self._totals["symbols"][0]) < len(self._symbols)

    def merge_best(self) -> None:
        self._make_room()
        self._merge(_SLICE_POSITIONS)

    def _merge(self, budget: int) -> None:
        merging.merge_best(self._state, self._reserved_pieces, budget)

    @property
    def learned(self) -> RecordArray:
        """The symbols created so far. The fields that describe their merges never change."""
        return self._symbols[self._first_id : self._totals["symbols"][0]]

    def _empty_state(self, cells: RecordArray, pairs: int) -> State:
        # A merge removes a symbol and adds at most two positions. Untouched pages cost no memory.
        positions = np.empty(3 * len(cells), np.int32)
        keys = 2 * len(self._symbols)
        return State(
            cells,
            self._symbols,
            np.empty(pairs, PAIR),
            positions,
            np.empty(pairs, ENTRY),
            self._totals,
            np.zeros(keys, NEIGHBOUR_COUNT),
            np.empty(keys + 1, np.int32),
            np.empty(pairs, np.int32),
        )

    def _make_room(self) -> None:
        """One step adds at most two pairs for each symbol."""
        state = self._state
        needed = int(self._totals["pairs"][0] + 4 * self._totals["symbols"][0]) + 2
        if needed > len(state.pairs):
            self._state = state._replace(
                pairs=with_capacity(state.pairs, needed),
                queue=with_capacity(state.queue, needed),
                scratch=with_capacity(state.scratch, needed),
            )
