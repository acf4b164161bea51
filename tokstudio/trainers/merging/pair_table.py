"""Allocates the arrays of a merge run, and calls the kernels in slices so that training can be stopped."""

from collections.abc import Iterator

import numpy as np

from tokstudio.kernels.training import merging as kernels
from tokstudio.kernels.training.merge_queue import SLACK_BITS
from tokstudio.kernels.training.merge_state import (
    CELL,
    ENTRY,
    NEIGHBOUR_COUNT,
    NONE,
    PAIR,
    RIGHT,
    SYMBOL,
    TOTALS,
    MergeSettings,
    State,
)
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.trainers.merging.reserved_pieces import reserved_pieces_for
from tokstudio.utils.arrays import RecordArray, with_capacity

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
        self._totals = np.zeros(1, TOTALS)
        self._totals["symbols"] = self._first_id
        self._totals["min_frequency"] = rules.min_frequency
        self._totals["max_length"] = rules.max_length or np.iinfo(np.int32).max
        self._totals["scoring"] = rules.scoring

    def count_pairs(self, counted: WordCounts) -> Iterator[float]:
        """Counts and queues the initial pairs. Yields its progress, from 0 to 1."""
        cells = np.empty(len(counted.words.text) + 2 * len(counted.counts) + 1, CELL)
        cells[0], free = (NONE, NONE, 0), 1
        for part in counted.words.slices(_SLICE_BYTES):
            initial = self._base.initial_symbols(counted.words.select(part))
            free = kernels.lay_out_words(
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
        bounds, by_symbol = np.zeros(self._first_id + 1, np.int64), np.empty(free, np.int32)
        kernels.sort_by_symbol(cells, bounds, by_symbol)
        self._state = self._empty_state(cells)
        start = reported = 0
        for symbol, end in enumerate(bounds[:-1].tolist()):
            if end > start:
                self._make_room()
                kernels.add_pairs(self._state, symbol, by_symbol[start:end], RIGHT)
            start = end
            if end - reported > _SLICE_POSITIONS:
                reported = end
                yield 0.5 + 0.5 * end / free

    @property
    def exhausted(self) -> bool:
        return bool(self._totals["exhausted"][0])

    @property
    def can_merge(self) -> bool:
        return not self.exhausted and int(self._totals["symbols"][0]) < len(self._symbols)

    def merge_best(self) -> None:
        self._make_room()
        kernels.merge_best(self._state, self._reserved_pieces, _SLICE_POSITIONS)

    @property
    def learned(self) -> RecordArray:
        """The symbols created so far. The fields that describe their merges never change."""
        return self._symbols[self._first_id : self._totals["symbols"][0]]

    def _empty_state(self, cells: RecordArray) -> State:
        # A merge removes a symbol and adds at most two positions. Untouched pages cost no memory.
        positions = np.empty(3 * len(cells), np.int32)
        pairs, symbols = len(cells) // 4, len(self._symbols)
        return State(
            cells,
            self._symbols,
            np.empty(pairs, PAIR),
            positions,
            np.empty(pairs, ENTRY),
            self._totals,
            np.zeros(symbols, NEIGHBOUR_COUNT),
            np.empty(symbols, np.int32),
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
