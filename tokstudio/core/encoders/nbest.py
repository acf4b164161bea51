"""The most probable ways in which a Unigram model can cut a text."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tokstudio.core.encoders.viterbi import TIE, Viterbi
from tokstudio.core.pretokenizer import Pretokenizer
from tokstudio.core.work import Progress, Stage, Work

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
    last_ids: tuple[int, ...]
    before: "_Way | None"


def best_cuts(pretokenizer: Pretokenizer, rule: Viterbi, text: bytes, count: int) -> Work[list[Segmentation]]:
    lattice = _Lattice(rule)
    ways = [_Way(0.0, (), None)]
    for batch in pretokenizer.words([text]):
        for word in map(bytes.decode, batch.tolist()):
            ways_to = [ways]
            for end in range(1, len(word) + 1):
                longer = [
                    _Way(way.score + score, ids, way)
                    for start, ids, score in lattice.ending_at(word, end)
                    for way in ways_to[start]
                ]
                # The sort is stable, so among ties the longer last piece stays first.
                ways_to.append(sorted(longer, key=lambda way: -round(way.score / TIE))[:count])
                yield Progress(Stage.ENCODING)
            ways = ways_to[-1]
    return [_segmentation(way, rule.vocabulary.pieces) for way in ways]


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


def _segmentation(way: _Way, pieces: tuple[str, ...]) -> Segmentation:
    ids: list[int] = []
    step: _Way | None = way
    while step:
        ids += reversed(step.last_ids)
        step = step.before
    ids.reverse()
    found = Segmentation([pieces[place] for place in ids], math.exp(way.score))
    found.ids, found.log_probability = ids, way.score
    return found
