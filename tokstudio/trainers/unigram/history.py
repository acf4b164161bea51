"""The history of a Unigram run: its rounds, and the smaller ones that it prunes on to when asked."""

import functools
import threading
from collections.abc import Iterator

import numpy as np

from tokstudio.corpus.word_counts import WordCounts
from tokstudio.kernels.models.viterbi import Viterbi
from tokstudio.kernels.models.word_tokens import NO_DROPOUT
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.encoder import Model
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.trainers.history import Curve, History, falling_curve
from tokstudio.trainers.unigram.pruner import Pruner, Round
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.progress import Progress, Stage, Work, finish

UNMATCHED_SCORE = -1000.0
"""For special tokens and fallback bytes, which a library would otherwise match to their names."""
_CURVE_POINTS = 14


class UnigramHistory(History):
    def __init__(
        self,
        words: WordCounts,
        start: Vocabulary,
        pool: Words,
        rounds: list[Round],
        largest: int,
        exhausted: bool,
        left_out: int,
        pruner: Pruner | None = None,
    ) -> None:
        """Without a pruner, the rounds go all the way down to the characters."""
        self.words, self.start, self.pool, self.rounds = words, start, pool, rounds
        self._largest, self._exhausted, self.characters_left_out = largest, exhausted, left_out
        self._pruning = _pruning_on(pruner, rounds)
        self._lock = threading.Lock()
        self._curve_models: dict[int, Model] = {}
        self._corpus_tokens: dict[int, int] = {}

    @property
    def smallest(self) -> int:
        return len(self.start)

    @property
    def largest(self) -> int:
        return self._largest

    @property
    def exhausted(self) -> bool:
        return self._exhausted

    def growth(self) -> Curve:
        sizes = [self.smallest + len(each.pieces) for each in self.rounds]
        return falling_curve([size for size in sizes if size >= self.largest])

    def spelled(self, pieces: Int32Array) -> tuple[str, ...]:
        return tuple(map(bytes.decode, self.pool.select(pieces).tolist()))

    def reach_down_to(self, size: int) -> Work[None]:
        while (reached := self.smallest + len(self.rounds[-1].pieces)) > size:
            with self._lock:
                next(self._pruning, None)
            yield Progress(Stage.PRUNING_ON, self.largest - reached, self.largest - size)

    def model_at(self, size: int) -> Model:
        """Between two rounds, the cheapest pieces of the round above are dropped."""
        finish(self.reach_down_to(size))
        start, learned = self.start, size - self.smallest
        above = next(each for each in reversed(self.rounds) if len(each.pieces) >= learned)
        vocabulary = start.with_learned(self.spelled(above.pieces[:learned]))
        unmatched = np.full(start.first_ordinary_id, UNMATCHED_SCORE)
        scores = np.concatenate([unmatched, above.scores])[:size]
        return Model(self.words.preprocessor, vocabulary, Viterbi(vocabulary, scores))

    def token_curve(self, words: WordCounts) -> Work[Curve]:
        yield from self.reach_down_to(self.smallest)
        shares = np.linspace(0, 1, _CURVE_POINTS) ** 2
        sizes = np.unique(self.smallest + np.round(shares * (self.largest - self.smallest)).astype(np.int64))
        known = self._corpus_tokens if words is self.words else {}
        for size in sizes.tolist():
            if size not in known:
                if size not in self._curve_models:
                    self._curve_models[size] = self.model_at(size)
                cut = functools.partial(self._curve_models[size].rule.cut, noise=NO_DROPOUT)
                known[size] = yield from words.tokens_under(cut)
        return Curve(sizes, np.array([known[size] for size in sizes.tolist()]))


def _pruning_on(pruner: Pruner | None, rounds: list[Round]) -> Iterator[None]:
    while pruner and pruner.removable:
        pruner.drop_cheapest(0)
        yield from pruner.estimate()
        rounds.append(pruner.round())
