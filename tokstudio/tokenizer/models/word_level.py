"""The simplest model: a word is one token, known or not."""

from dataclasses import dataclass

import numpy as np

from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.models.word_tokens import NO_DROPOUT, Dropout, WordTokens
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.model import Model


@dataclass(frozen=True, eq=False)
class WordLevel(Model):
    def encode(self, words: Words, dropout: Dropout = NO_DROPOUT) -> WordTokens:
        ids = self.whole_word_ids(words)
        ids[ids == ABSENT] = self.vocabulary.unknown_id or 0
        return WordTokens(ids, words.lengths, np.ones(len(ids), np.int32))
