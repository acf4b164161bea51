"""Word-level tokenization, as in Bengio et al. (2003): keep the most frequent words; the rest are unknown.

>>> from tokstudio import train
>>> train({"low": 5, "lower": 2, "newest": 6}, "word", 3).encode("low lower newest").pieces
['low', '[UNK]', 'newest']
"""

from dataclasses import dataclass

import numpy as np

from tokstudio.tokenizer.pre_tokenizers import DictionarySplit, PreTokenizer
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.history import History
from tokstudio.trainers.options import (
    MAX_PIECE_LENGTH,
    MIN_FREQUENCY,
    SPACED_SPLITS,
    Options,
    spaced_split,
    split_option,
)
from tokstudio.trainers.ranking import by_frequency, keep_first
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work
from tokstudio.utils.utf8 import is_character_start


@dataclass(frozen=True, kw_only=True)
class WordOptions(Options):
    min_frequency: int = MIN_FREQUENCY.default(1)
    max_piece_length: int | None = MAX_PIECE_LENGTH.default(None)
    split: str = split_option({**SPACED_SPLITS, "dictionary": phrase("By dictionary, for Chinese")}).default(
        "whitespace"
    )

    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]:
        return (DictionarySplit(),) if self.split == "dictionary" else spaced_split(self.split)


def train(words: WordCounts, options: WordOptions, goal: Goal) -> Work[History]:
    order = by_frequency(words, options)
    if options.max_piece_length:
        starts_character = is_character_start(words.words.text)
        characters = np.add.reduceat(starts_character, words.words.spans[:, 0], dtype=np.int32)
        order = order[characters[order] <= options.max_piece_length]
    return keep_first(words, order, Notation.WORDS, options, goal)


ALGORITHM = Algorithm(
    "word",
    phrase("Words"),
    phrase("One token a word: short sequences, and every new word is unknown."),
    WordOptions,
    train,
    has_merges=False,
)
