"""From a corpus to a trained tokenizer."""

import dataclasses
import functools
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tokstudio.corpus.cluster_counting import count_on_cluster, files_for_workers, text_bytes_on_cluster
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import count_corpus
from tokstudio.corpus.languages import count_languages, stamps_of
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers import algorithm_named
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.history import History
from tokstudio.trainers.options import Options
from tokstudio.utils.cluster import connected
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work

DEFAULT_SIZE = 8000


@dataclass(frozen=True)
class Recipe:
    """The settings of a training run: everything but its corpus."""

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

    @property
    def counting_key(self) -> Hashable:
        """Recipes with the same key get the same word counts from a corpus."""
        dev = self.options.dev_texts()
        by_language = None if dev is None else stamps_of(dev)
        return self.options.preprocessor(), frozenset(self.options.special_tokens), by_language

    @property
    def has_languages(self) -> bool:
        """Whether each source is a language, which is counted apart."""
        return self.options.dev_texts() is not None

    @property
    def settings(self) -> dict[str, object]:
        """As the keywords of `train`."""
        goal = {"vocab_size": self.goal.vocab_size, "merges": self.goal.merges}
        return {"algorithm": self.algorithm.name, **goal, **dataclasses.asdict(self.options)}

    def split_at_special_tokens(self, corpus: Corpus) -> Corpus:
        return dataclasses.replace(corpus, special_tokens=self.options.special_tokens)

    def count(self, corpus: Corpus, scheduler: str | None = None) -> Work[WordCounts]:
        """With the address of a `scheduler`, its workers read and count the files."""
        corpus = dataclasses.replace(
            corpus, bytes_to_train=self.options.bytes_to_train(self.goal.size_from(0))
        )
        preprocessor, dev = self.options.preprocessor(), self.options.dev_texts()
        given = self.split_at_special_tokens(corpus), preprocessor
        if scheduler is None:
            words = yield from count_corpus(*given) if dev is None else count_languages(*given, dev)
        else:
            with connected(scheduler) as cluster:
                cluster.check_files([file.shared for file in files_for_workers(corpus.sources)])
                count = functools.partial(count_on_cluster, cluster)
                measure = functools.partial(text_bytes_on_cluster, cluster, preprocessor)
                words = (
                    yield from count(*given) if dev is None else count_languages(*given, dev, count, measure)
                )
        if not len(words.counts):
            raise TokstudioError("The corpus has no words to learn from. Add some text or a file.")
        return words

    def learn(self, words: WordCounts) -> Work[History]:
        return self.algorithm.train(words, self.options, self.goal)

    def run(self, corpus: Corpus) -> Work[Tokenizer]:
        words = yield from self.count(corpus)
        history = yield from self.learn(words)
        return Tokenizer.trained(self.algorithm.name, history, history.largest)

    def shortfall(self, history: History) -> Message | None:
        """A warning if the corpus ran out of pieces before the goal was reached."""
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
