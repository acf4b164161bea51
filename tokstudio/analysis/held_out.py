"""Divides a corpus into 90% for training and 10% held out, for the size adviser and the sweep."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import count_corpus
from tokstudio.corpus.held_out import held_out_part, training_part
from tokstudio.corpus.mixing import text_bytes_of
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import History
from tokstudio.trainers.training import Recipe
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Work, as_part
from tokstudio.utils.utf8 import is_character_start

_MIN_BYTES = 40_000
_MIN_HELD_OUT_BYTES = 2000
_SUSPECT_RATIO = 20
"""Bytes per token. Even whole words in a script of three bytes a letter rarely reach this."""
_MIN_NEW_SHARE = 0.05


class DividedCounts(NamedTuple):
    training: WordCounts
    held_out: WordCounts


class DividedCorpus:
    """Keeps the latest word counts, so that consecutive recipes which split alike count once."""

    def __init__(self, corpus: Corpus) -> None:
        self._whole = corpus
        self._held_out: Corpus | None = None
        self._latest: dict[Hashable, DividedCounts] = {}

    def held_out(self) -> Work[Corpus]:
        self._held_out = self._held_out or (yield from held_out_part(self._whole))
        return self._held_out

    def count(self, recipe: Recipe) -> Work[DividedCounts]:
        if recipe.counting_key not in self._latest:
            self._latest.clear()
            self._latest[recipe.counting_key] = yield from self._count(recipe)
        return self._latest[recipe.counting_key]

    def _count(self, recipe: Recipe) -> Work[DividedCounts]:
        training = yield from as_part(recipe.count(training_part(self._whole)), 0, 10, 9)
        text = recipe.split_at_special_tokens((yield from self.held_out()))
        held_out = yield from as_part(count_corpus(text, training.preprocessor), 9, 10)
        size = training.text_bytes + held_out.text_bytes
        if self._whole.size < _MIN_BYTES:  # Weights repeat text, which gives no more to measure on.
            size = min(size, (yield from text_bytes_of(self._whole)))
        if size < _MIN_BYTES:
            raise TokstudioError(
                "The corpus is too small for advice: a tenth of it is too little to measure. Use {least} KB "
                "or more.",
                least=_MIN_BYTES // 1000,
            )
        if held_out.text_bytes < _MIN_HELD_OUT_BYTES or not len(held_out.counts):
            raise TokstudioError(
                "The words of this corpus are too long to hold a tenth of it out. Use more text, or split it "
                "into shorter words."
            )
        return DividedCounts(training, held_out)


def check_unseen(history: History, held_out: WordCounts, tokens: int) -> None:
    """Refuses held-out text that repeats the training text, as it would look like good compression."""
    if held_out.text_bytes / tokens > _SUSPECT_RATIO:
        seen = set(history.words.words.tolist())
        is_new = [word not in seen for word in held_out.words.tolist()]
        if np.average(is_new, weights=held_out.counts * held_out.words.lengths) < _MIN_NEW_SHARE:
            raise TokstudioError(
                "The corpus repeats itself, so the held-out tenth is text that training has already "
                "seen. Remove the copies, or use more varied text."
            )


class Unknown(NamedTuple):
    characters: int
    share: float


def unknown_text(model: Model, counted: WordCounts) -> Unknown:
    """The characters of these words that fall in an unknown token."""
    if model.vocabulary.unknown_id is None:
        return Unknown(0, 0.0)
    words, tokens = counted.words, model.encode(counted.words)
    _, spans = tokens.in_text(words)
    before = np.append(0, np.cumsum(is_character_start(words.text)))
    characters = np.diff(before[spans])[:, 0] * np.repeat(counted.counts, tokens.sizes)
    lost = int(characters[tokens.ids == model.vocabulary.unknown_id].sum())
    return Unknown(lost, lost / int(characters.sum()))
