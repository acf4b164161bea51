"""The training loop of every algorithm that merges."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tokstudio.kernels.training.merge_state import FREQUENCY, MergeSettings
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import History, TrainingProgress
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.trainers.merging.pair_table import PairTable
from tokstudio.trainers.options import MAX_PIECE_LENGTH, Options
from tokstudio.utils.progress import Progress, Stage, Work


@dataclass(frozen=True, kw_only=True)
class MergeOptions(Options):
    max_piece_length: int | None = MAX_PIECE_LENGTH.default(None)

    def constrained(self, base: BaseVocabulary) -> BaseVocabulary:
        """With the limits that these options put on which symbols may merge."""
        return base


def learn_merges(
    words: WordCounts,
    start: Vocabulary,
    options: MergeOptions,
    size: int,
    characters_left_out: int = 0,
    scoring: int = FREQUENCY,
    make_history: Callable[..., MergeHistory] = MergeHistory,
    make_table: Callable[..., PairTable] = PairTable,
) -> Work[History]:
    base = options.constrained(BaseVocabulary.of(start))
    rules = MergeSettings(options.min_frequency, options.max_piece_length, scoring)
    return merging(words, base, rules, size - len(start), characters_left_out, make_history, make_table)


def merging(
    words: WordCounts,
    base: BaseVocabulary,
    rules: MergeSettings,
    merges: int,
    characters_left_out: int = 0,
    make_history: Callable[..., MergeHistory] = MergeHistory,
    make_table: Callable[..., PairTable] = PairTable,
) -> Work[MergeHistory]:
    table = make_table(base, merges, rules)
    for share in table.count_pairs(words):
        yield Progress(Stage.PREPARING, round(100 * share), 100)
    pieces: tuple[str, ...] = ()
    while True:
        table.merge_best()
        learned = table.learned
        pairs = np.column_stack((learned["left"], learned["right"]))
        pieces = base.merged_pieces(pairs, pieces)
        history = make_history(
            words,
            base,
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
        yield TrainingProgress(Stage.TRAINING, history.largest, history.smallest + merges, history)
