"""The simplest rule: a word is one token, known or not."""

import functools
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from tokstudio.kernels.models.word_tokens import Dropout, WordTokens
from tokstudio.kernels.text.words import Words, WordTable
from tokstudio.tokenizer.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class WholeWord:
    has_dropout: ClassVar[bool] = False

    vocabulary: Vocabulary

    def cut(self, words: Words, noise: Dropout) -> WordTokens:
        assert self.vocabulary.unknown_id is not None
        ids = self._table.find(words)
        ids[ids < 0] = self.vocabulary.unknown_id
        return WordTokens(ids, words.lengths, np.ones(len(ids), np.int32))

    @functools.cached_property
    def _table(self) -> WordTable:
        table = WordTable()
        table.add(Words.of(map(str.encode, self.vocabulary.pieces)))
        return table
