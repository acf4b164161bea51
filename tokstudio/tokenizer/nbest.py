"""The most probable ways in which a Unigram model can cut a text."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from tokstudio.kernels.models.viterbi import TIE, Viterbi
from tokstudio.tokenizer.preprocessor import Preprocessor
from tokstudio.utils.progress import Progress, Stage, Work, finish

T = TypeVar("T")

MOST_WAYS = 1_000_000
_UNKNOWN_PENALTY = 10
"""An unknown character scores this much below the rarest piece, as in the libraries."""


class _Pair(NamedTuple):
    pieces: list[str]
    probability: float


class Segmentation(_Pair):
    """The pair (pieces, probability). For a long text only the logarithm is large enough for a float."""

    ids: list[int]
    log_probability: float


class _Way(NamedTuple):
    score: float
    last: tuple[Any, ...]
    before: "_Way | None"


def best_ways(
    words: Iterable[str],
    ending_at: Callable[[str, int], Iterable[tuple[int, tuple[T, ...], float]]],
    count: int,
) -> Work[list[tuple[float, list[T]]]]:
    """Each with its score. `ending_at` gives the start, tokens and score of all that ends at a place."""
    ways = [_Way(0.0, (), None)]
    for word in words:
        ways_to = [ways]
        for end in range(1, len(word) + 1):
            longer = [
                _Way(way.score + score, tokens, way)
                for start, tokens, score in ending_at(word, end)
                for way in ways_to[start]
            ]
            # The sort is stable, so among ties the longer last piece stays first.
            ways_to.append(sorted(longer, key=lambda way: -round(way.score / TIE))[:count])
            yield Progress(Stage.ENCODING)
        ways = ways_to[-1]
    return [(way.score, _tokens_of(way)) for way in ways]


def best_segmentations(
    preprocessor: Preprocessor, rule: Viterbi, text: bytes, count: int
) -> Work[list[Segmentation]]:
    words = (word.decode() for batch in preprocessor.words([text]) for word in batch.tolist())
    found = []
    for score, ids in (yield from best_ways(words, _Lattice(rule).ending_at, count)):
        found.append(Segmentation([rule.vocabulary.pieces[place] for place in ids], math.exp(score)))
        found[-1].ids, found[-1].log_probability = ids, score
    return found


class ScoredPieces:
    """A lattice over pieces as they are spelled. A character that is no piece stands for itself."""

    def __init__(self, scores: Mapping[str, float]) -> None:
        self.scores = scores
        self._longest = max(map(len, scores), default=1)
        self._unknown_score = min(scores.values(), default=0.0) - _UNKNOWN_PENALTY

    def ending_at(self, word: str, end: int) -> Iterator[tuple[int, tuple[str], float]]:
        for start in range(max(0, end - self._longest), end):
            if word[start:end] in self.scores or start == end - 1:
                yield start, (word[start:end],), self.scores.get(word[start:end], self._unknown_score)

    def cuts(self, word: str, count: int) -> list[tuple[float, list[str]]]:
        return finish(best_ways([word], self.ending_at, count))


class _Lattice:
    def __init__(self, rule: Viterbi) -> None:
        self._vocabulary = vocabulary = rule.vocabulary
        first = vocabulary.first_ordinary_id
        self._scores: list[float] = rule.scores.tolist()
        self._ids = {vocabulary.bytes_of(place).decode(): place for place in range(first, len(vocabulary))}
        self._longest = max(map(len, self._ids))
        self._unknown_score = min(self._scores[first:]) - _UNKNOWN_PENALTY

    def ending_at(self, word: str, end: int) -> Iterator[tuple[int, tuple[int, ...], float]]:
        for start in range(max(0, end - self._longest), end):
            if (place := self._ids.get(word[start:end])) is not None:
                yield start, (place,), self._scores[place]
        if word[end - 1] not in self._ids:
            first_byte = self._vocabulary.first_byte_id
            if first_byte is None:
                yield end - 1, (self._vocabulary.unknown_id or 0,), self._unknown_score
            else:
                yield (
                    end - 1,
                    tuple(first_byte + byte for byte in word[end - 1].encode()),
                    self._unknown_score,
                )


def _tokens_of(way: _Way | None) -> list[Any]:
    tokens: list[Any] = []
    while way:
        tokens += reversed(way.last)
        way = way.before
    return tokens[::-1]
