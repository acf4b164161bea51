"""The numbers and segmentations that a lesson quotes, computed by training as its panels do."""

import functools
import math
from collections.abc import Callable
from typing import Generic, TypeVar, cast

from tokstudio.analysis.comparing import Record, comparing
from tokstudio.analysis.costs import Rate, money
from tokstudio.corpus.corpus import Corpus
from tokstudio.explain.lessons import EXAMPLE_CONTEXT, Setup, Step
from tokstudio.explain.replay import replay_of
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.history import History
from tokstudio.utils.progress import Work, finish

K = TypeVar("K")


class _Lookup(Generic[K]):
    """Makes a function reachable from a template, as `{name[argument]}`."""

    def __init__(self, function: Callable[[K], object]) -> None:
        self._function = function

    def __getitem__(self, key: K) -> object:
        return self._function(key)


class Facts:
    """A template's values for one panel: the attributes below, and every measure of `compare`."""

    def __init__(self, model: Tokenizer, setup: Setup, text: str) -> None:
        self._model, self._rate, self._text = model, Rate(setup.price), text
        self.segmentation, self.step = _Lookup(self._segmentation_of), _Lookup(self._step)
        self.tokens_of = _Lookup[str](model.count)
        self.probability = _Lookup[str](lambda word: math.exp(model.nbest(word, 1)[0].log_probability))
        self.pieces = self._segmentation_of(text)
        self.merges = " → ".join(model.vocabulary.notation.join(*pair) for pair in model.merges[:20])
        self.text_bytes, self.characters = len(text.encode()), len(text)

    def __getattr__(self, measure: str) -> object:
        return self._measures[measure]

    @property
    def spelled(self) -> str:
        """The text's pieces as the vocabulary file writes them."""
        return " | ".join(self._model.encode(self._text).pieces)

    @property
    def squared(self) -> int:
        return int(self._measures.tokens**2)

    @property
    def balance(self) -> float:
        kept = 1 - self._measures.characters_lost / len(self._text)
        return float(kept / (self._model.vocab_size + self._measures.tokens))

    @property
    def cost_of_a_million(self) -> str:
        return money(self._rate.cost_of(self._measures.tokens * 10**6))

    @property
    def characters_in_context(self) -> int:
        return int(len(self._text) * EXAMPLE_CONTEXT // self._measures.tokens)

    @functools.cached_property
    def _measures(self) -> Record:
        return finish(comparing([("", self._model)], Corpus.of([self._text])))[0].record()

    def _segmentation_of(self, text: str) -> str:
        return " | ".join(map(self._model.vocabulary.readable, self._model.encode(text).ids))

    def _step(self, step: int) -> Record:
        replay = replay_of(cast(History, self._model.history), self._model.vocab_size)
        assert replay
        frame = finish(replay.frame(step))
        named = {
            " + ".join(each.pieces): Record(
                name=" + ".join(each.pieces), amount=each.amount, score=each.score, formula=each.formula
            )
            for each in frame.candidates
        }
        return Record(
            next(iter(named.values())), of=named, total=frame.totals[1], size=frame.size, steps=replay.steps
        )


def filling_in(step: Step, templates: list[str]) -> Work[list[str]]:
    facts, corpus = {}, step.training_corpus
    for key, setup in step.panels.items():
        facts[key] = Facts((yield from setup.recipe.run(corpus)), setup, step.text)
    return [template.format(**facts) for template in templates]
