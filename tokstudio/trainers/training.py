"""From a corpus to a trained tokenizer."""

import warnings
from dataclasses import dataclass
from typing import Any, NamedTuple

from tokstudio.corpus.corpus import Corpus, CorpusLike, Reading
from tokstudio.corpus.word_counts import WordCounts, count_corpus
from tokstudio.trainers import algorithm_named
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.history import History
from tokstudio.trainers.options import Options
from tokstudio.trainers.trained import TrainedTokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work, finish

DEFAULT_SIZE = 8000


@dataclass(frozen=True)
class Recipe:
    """All that decides a run, besides its corpus."""

    algorithm: Algorithm[Any]
    options: Options
    goal: Goal

    @classmethod
    def of(cls, name: str, vocab_size: int | None, merges: int | None, options: dict[str, Any]) -> "Recipe":
        algorithm = algorithm_named(name)
        if merges is not None and not algorithm.has_merges:
            raise TokstudioError("{algorithm} makes no merges. Give a vocabulary size.", algorithm=name)
        goal = Goal(DEFAULT_SIZE if vocab_size is None and merges is None else vocab_size, merges)
        return cls(algorithm, algorithm.options_from(options), goal)

    def count(self, corpus: Corpus) -> Work[WordCounts]:
        words = yield from count_corpus(corpus, self.options.preprocessor())
        if not len(words.counts):
            raise TokstudioError("The corpus has no words to learn from. Add some text or a file.")
        return words

    def learn(self, words: WordCounts) -> Work[History]:
        return self.algorithm.train(words, self.options, self.goal)

    def run(self, corpus: Corpus) -> Work[TrainedTokenizer]:
        words = yield from self.count(corpus)
        history = yield from self.learn(words)
        return TrainedTokenizer(self.algorithm.name, history, history.largest)

    def shortfall(self, history: History) -> Message | None:
        """Says so if the run ended before its goal."""
        wanted = self.goal.vocab_size or self.goal.size_from(history.smallest)
        if not history.exhausted or history.largest >= wanted:
            return None
        return Message(
            "Training stopped at {size:,} pieces: the corpus yields no more with these options.",
            size=history.largest,
        )


class Run(NamedTuple):
    corpus: Corpus
    recipe: Recipe
    history: History
    seconds: float


def train(
    corpus: CorpusLike,
    algorithm: str = "byte-bpe",
    vocab_size: int | None = None,
    *,
    merges: int | None = None,
    **options: Any,
) -> TrainedTokenizer:
    """Trains a tokenizer to `vocab_size` pieces (8,000 by default), or for `merges` merges.

    The corpus is a Path, an iterable of Paths or of texts, a mapping of word to count, or one text.
    Further keywords are the algorithm's options, and how the corpus is read. A corpus that yields fewer
    pieces gives a warning.
    """
    reading = Reading.taken_from(options)
    recipe = Recipe.of(algorithm, vocab_size, merges, options)
    trained = finish(recipe.run(Corpus.of(corpus, reading)))
    if shortfall := recipe.shortfall(trained.history):
        warnings.warn(str(shortfall), stacklevel=2)
    return trained
