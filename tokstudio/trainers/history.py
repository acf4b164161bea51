"""The record of a training run. It gives the model at any smaller size, and the data for the charts."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.arrays import Int32Array, Int64Array
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Work


class Curve(NamedTuple):
    x: Int64Array
    y: Int64Array


def falling_curve(sizes: list[int]) -> Curve:
    """The size against the training step, where a step is one piece dropped."""
    return Curve(sizes[0] - np.array(sizes), np.array(sizes))


class History(ABC):
    words: WordCounts
    characters_left_out: int
    exhausted: bool
    """Whether the corpus yields nothing beyond `largest`."""

    @property
    @abstractmethod
    def smallest(self) -> int:
        """The size of the vocabulary before anything is learned."""

    @property
    @abstractmethod
    def largest(self) -> int:
        """The size that the run has reached."""

    @abstractmethod
    def model_at(self, size: int) -> Model:
        """The model at a size from `smallest` to `largest`."""

    @abstractmethod
    def token_curve(self, words: WordCounts) -> Work[Curve]:
        """The number of tokens in these words, against the size of the vocabulary."""

    @property
    def transition(self) -> int | None:
        """The size beyond which pieces may cross spaces, if the run has gone beyond it (SuperBPE)."""
        return None

    @property
    def single_words(self) -> WordCounts:
        """The words of the corpus, also where `words` holds phrases."""
        return self.words

    def spec_at(self, size: int) -> TokenizerSpec:
        stages = self.words.preprocessor
        return TokenizerSpec.around(self.model_at(size), stages.normalizers, stages.pre_tokenizers)

    def prune_to(self, size: int) -> Work[None]:
        """Prepares `model_at(size)` in steps that can be stopped. Only Unigram has work to do here."""
        yield from ()

    def merges_at(self, size: int) -> Int32Array | None:
        """The left and right id of each merge, for an algorithm that merges."""
        return None

    @property
    def caution(self) -> Message | None:
        """A warning if the algorithm could not do its job with what it was given."""
        return None

    def corpus_curve(self) -> Work[Curve]:
        return self.token_curve(self.words)

    def growth(self) -> Curve:
        """The size of the vocabulary against the training step."""
        steps = np.arange(self.largest - self.smallest + 1)
        return Curve(steps, self.smallest + steps)


@dataclass(frozen=True)
class TrainingProgress(Progress):
    history: History | None = None
    """The run so far, once training has a usable model."""
    growth: Curve | None = None
    """The vocabulary sizes so far, for a run that has no model until it ends (Unigram)."""
