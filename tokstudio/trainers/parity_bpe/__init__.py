"""Parity-aware BPE (Foroutan et al., 2025): each merge goes to the language that is worst off.

A source is a language. The one whose dev text has the most tokens chooses its most frequent pair.

>>> from tokstudio import train
>>> train(["ab ab ab ab", "xyz xyz"], "parity-bpe", merges=3, dev=["ab", "xyz"]).merges
[('y', 'z'), ('a', 'b'), ('x', 'yz')]
"""

import functools
from dataclasses import dataclass

import numpy as np

from tokstudio.corpus.languages import DevText, LanguageCounts
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.byte_bpe import ByteBpeOptions
from tokstudio.trainers.history import History
from tokstudio.trainers.merging.learning import learn_merges
from tokstudio.trainers.options import Kind, Option
from tokstudio.trainers.parity_bpe.history import ParityHistory
from tokstudio.trainers.parity_bpe.table import ParityTable
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work

_DEV = Option(
    Kind.TEXTS,
    phrase("Dev texts"),
    phrase("The same text in each language: one for each source, in the order of the sources."),
)


@dataclass(frozen=True, kw_only=True)
class ParityBpeOptions(ByteBpeOptions):
    dev: tuple[DevText, ...] = _DEV.default(())

    def dev_texts(self) -> tuple[DevText, ...]:
        return self.dev


def train(words: WordCounts, options: ParityBpeOptions, goal: Goal) -> Work[History]:
    start = options.starting_vocabulary()
    size = goal.size_from(len(start))
    chosen = np.zeros(size - len(start), np.int32)
    return learn_merges(
        LanguageCounts.of(words),
        start,
        options,
        size,
        make_history=functools.partial(ParityHistory, chosen=chosen),
        make_table=functools.partial(ParityTable, chosen=chosen),
    )


ALGORITHM = Algorithm(
    "parity-bpe",
    phrase("Parity-aware BPE"),
    phrase("Gives each merge to the language that needs the most tokens. Each source is a language."),
    ParityBpeOptions,
    train,
    # No merge can make up for a split that breaks a language's words at every vowel sign.
    panel_defaults={"split": "multilingual"},
)
