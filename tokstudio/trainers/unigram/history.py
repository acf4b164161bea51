"""The rounds of a Unigram run. Rounds below the trained size are computed when they are first needed."""

import threading
from collections.abc import Iterator

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.models.unigram import TIE, UNMATCHED_SCORE, Unigram
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import Curve, History, falling_curve
from tokstudio.trainers.unigram.pruner import Pruner, Round
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.progress import Progress, Stage, Work, finish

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
        self._largest, self.exhausted, self.characters_left_out = largest, exhausted, left_out
        self._pruning = _further_rounds(pruner, rounds)
        self._lock = threading.Lock()
        self._curve_models: dict[int, Model] = {}
        self._corpus_tokens: dict[int, int] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A pruner cannot be pickled, so it finishes its rounds first."""
        finish(self.prune_to(self.smallest))
        settings = (self.largest, self.exhausted, self.characters_left_out)
        return UnigramHistory, (self.words, self.start, self.pool, self.rounds, *settings)

    @property
    def smallest(self) -> int:
        return len(self.start)

    @property
    def largest(self) -> int:
        return self._largest

    def growth(self) -> Curve:
        sizes = [self.smallest + len(each.pieces) for each in self.rounds]
        return falling_curve([size for size in sizes if size >= self.largest])

    def pieces_at(self, pieces: Int32Array) -> tuple[str, ...]:
        return tuple(map(bytes.decode, self.pool.select(pieces).tolist()))

    def prune_to(self, size: int) -> Work[None]:
        while (reached := self.smallest + len(self.rounds[-1].pieces)) > size:
            with self._lock:
                next(self._pruning, None)
            yield Progress(Stage.PRUNING, self.largest - reached, self.largest - size)

    def model_at(self, size: int) -> Model:
        """Between two rounds, the cheapest pieces of the round above are dropped."""
        finish(self.prune_to(size))
        start, learned = self.start, size - self.smallest
        above = next(each for each in reversed(self.rounds) if len(each.pieces) >= learned)
        vocabulary = start.with_learned(self.pieces_at(above.pieces[:learned]))
        unmatched = np.full(start.first_ordinary_id, UNMATCHED_SCORE)
        scores = np.concatenate([unmatched, above.scores])[:size]
        # Only the textbook form has no byte pieces. Its scores are not rounded, so its ties need a tolerance.
        if not start.has_byte_pieces:
            return Unigram(vocabulary, scores, tolerance=TIE)
        return Unigram(vocabulary, scores, byte_fallback=True, fuse_unk=True)

    def token_curve(self, words: WordCounts) -> Work[Curve]:
        yield from self.prune_to(self.smallest)
        shares = np.linspace(0, 1, _CURVE_POINTS) ** 2
        sizes = np.unique(self.smallest + np.round(shares * (self.largest - self.smallest)).astype(np.int64))
        known = self._corpus_tokens if words is self.words else {}
        for size in sizes.tolist():
            if size not in known:
                if size not in self._curve_models:
                    self._curve_models[size] = self.model_at(size)
                known[size] = yield from words.token_count(self._curve_models[size].encode)
        return Curve(sizes, np.array([known[size] for size in sizes.tolist()]))


def _further_rounds(pruner: Pruner | None, rounds: list[Round]) -> Iterator[None]:
    while pruner and pruner.removable:
        pruner.drop_cheapest(0)
        yield from pruner.estimate()
        rounds.append(pruner.round())
