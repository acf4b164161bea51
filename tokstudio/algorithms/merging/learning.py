"""The training loop of every algorithm that merges."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tokstudio.algorithms.merging.basis import Basis
from tokstudio.algorithms.merging.history import MergeHistory
from tokstudio.algorithms.merging.pair_table import PairTable
from tokstudio.algorithms.merging.state import FREQUENCY, MergeRules
from tokstudio.algorithms.options import MAX_PIECE_LENGTH, Options
from tokstudio.core.history import History
from tokstudio.core.vocabulary import Vocabulary
from tokstudio.core.word_counts import WordCounts
from tokstudio.core.work import Progress, Stage, Work


@dataclass(frozen=True, kw_only=True)
class MergeOptions(Options):
    max_piece_length: int | None = MAX_PIECE_LENGTH.default(None)


def learn_merges(
    words: WordCounts,
    start: Vocabulary,
    options: MergeOptions,
    size: int,
    characters_left_out: int = 0,
    scoring: int = FREQUENCY,
    record: Callable[..., MergeHistory] = MergeHistory,
) -> Work[History]:
    rules = MergeRules(options.min_frequency, options.max_piece_length, scoring)
    return merging(words, Basis.of(start), rules, size - len(start), characters_left_out, record)


def merging(
    words: WordCounts,
    basis: Basis,
    rules: MergeRules,
    merges: int,
    characters_left_out: int = 0,
    record: Callable[..., MergeHistory] = MergeHistory,
) -> Work[MergeHistory]:
    table = PairTable(basis, merges, rules)
    for share in table.count_pairs(words):
        yield Progress(Stage.PREPARING, round(100 * share), 100)
    pieces: tuple[str, ...] = ()
    while True:
        table.merge_best()
        learned = table.learned
        pairs = np.column_stack((learned["left"], learned["right"]))
        pieces = basis.spelled(pairs, pieces)
        history = record(
            words,
            basis,
            rules,
            pieces,
            pairs,
            learned["merged_count"].copy(),
            learned["score"].copy(),
            np.append(table.starting_tokens, learned["tokens_after"]),
            table.exhausted,
            characters_left_out,
        )
        if not table.can_merge:
            return history
        yield Progress(Stage.TRAINING, history.largest, history.smallest + merges, history)
