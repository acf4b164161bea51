"""A Unigram model's n most probable segmentations of a text."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tokstudio.tokenizer.models.unigram import TIE, UNKNOWN_PENALTY, Unigram
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation
from tokstudio.utils.progress import Progress, Stage, Work, finish

MOST_PATHS = 1_000_000


class _Pair(NamedTuple):
    pieces: list[str]
    probability: float


class Segmentation(_Pair):
    """The pair (pieces, probability). For a long text only the logarithm is large enough for a float."""

    ids: list[int]
    log_probability: float


class _Path(NamedTuple):
    score: float
    last_piece: str
    before: "_Path | None"


class PieceLattice:
    """Every way to spell a word with scored pieces. A character that is no piece stands for itself."""

    def __init__(self, scores: Mapping[str, float]) -> None:
        self.scores = scores
        self._longest = max(map(len, scores), default=1)
        self._unknown_score = min(scores.values(), default=0.0) - UNKNOWN_PENALTY

    def ending_at(self, word: str, end: int) -> Iterator[tuple[int, str, float]]:
        """The start, the text and the score of each piece that ends here, the longest first."""
        for start in range(max(0, end - self._longest), end):
            if word[start:end] in self.scores or start == end - 1:
                yield start, word[start:end], self.scores.get(word[start:end], self._unknown_score)

    def best(self, word: str, count: int) -> list[tuple[float, list[str]]]:
        """The most probable segmentations, each as its score and its pieces."""
        return finish(self.best_of_words([word], count))

    def best_of_words(self, words: Iterable[str], count: int) -> Work[list[tuple[float, list[str]]]]:
        paths = [_Path(0.0, "", None)]
        for word in words:
            paths_to = [paths]
            for end in range(1, len(word) + 1):
                longer = [
                    _Path(path.score + score, piece, path)
                    for start, piece, score in self.ending_at(word, end)
                    for path in paths_to[start]
                ]
                # The sort is stable, so among ties the longer last piece stays first.
                paths_to.append(sorted(longer, key=lambda path: -round(path.score / TIE))[:count])
                yield Progress(Stage.ENCODING)
            paths = paths_to[-1]
        return [(path.score, _pieces_of(path)) for path in paths]


def best_segmentations(model: Unigram, words: Iterable[str], count: int) -> Work[list[Segmentation]]:
    vocabulary, scores = model.vocabulary, model.piece_scores
    if vocabulary.notation is Notation.METASPACE:
        words = (word.replace(" ", METASPACE) for word in words)

    def ids_of_piece(piece: str) -> list[int]:
        if piece in scores:
            return [vocabulary.model_ids[piece]]
        if model.byte_fallback:
            return [vocabulary.model_ids[BYTE_PIECES[byte]] for byte in piece.encode()]
        return [vocabulary.unknown_id or 0]

    found = []
    for score, pieces in (yield from PieceLattice(scores).best_of_words(words, count)):
        ids = [index for piece in pieces for index in ids_of_piece(piece)]
        found.append(Segmentation([vocabulary.pieces[index] for index in ids], math.exp(score)))
        found[-1].ids, found[-1].log_probability = ids, score
    return found


def _pieces_of(path: _Path) -> list[str]:
    pieces = []
    while path.before:
        pieces.append(path.last_piece)
        path = path.before
    return pieces[::-1]
