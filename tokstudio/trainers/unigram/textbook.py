"""The Unigram of the textbooks, written to be followed by hand."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.unigram import TIE
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, END_MARK, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.unigram.pruner import Round
from tokstudio.utils.errors import TokstudioError

MOST_CANDIDATES = 2000
MOST_BYTES = 5000
"""The limit on the total size of the distinct words, since every step segments them all again."""


class TextbookPruner:
    def __init__(self, counted: WordCounts, start: Vocabulary, longest: int) -> None:
        self._characters = start.pieces[len(start.special_ids) :]
        self._longest = longest
        is_small = len(counted.words.text) <= MOST_BYTES
        self._words = _known_runs(counted, set(self._characters)) if is_small else Counter()
        self.counts = {
            piece: count
            for piece, count in _candidates(self._words, longest).items()
            if piece not in start.special_ids and piece != END_MARK and not BYTE_PIECE.fullmatch(piece)
        }
        if not is_small or len(self.counts) > MOST_CANDIDATES:
            raise TokstudioError(
                "The textbook form is for a few sentences: at most {most:,} candidate pieces, from "
                "{size:,} bytes of distinct words. Shorten the corpus, or switch the textbook form off.",
                most=MOST_CANDIDATES,
                size=MOST_BYTES,
            )
        self._at_first = self.removable
        self._pool_indexes = {piece: index for index, piece in enumerate(self.counts)}
        self.pool = Words.of(map(str.encode, self.counts))

    @property
    def removable(self) -> int:
        return len(self.counts) - len(self._characters)

    def estimate(self) -> Iterator[None]:
        total = sum(self.counts.values())
        self._scores = {piece: math.log(count / total) for piece, count in self.counts.items()}
        self._best = {word: self._viterbi(word) for word in self._words}
        yield

    @property
    def loss(self) -> float:
        return -sum(count * self._best[word][0] for word, count in self._words.items())

    def cost_of(self, piece: str) -> float:
        """The rise in loss without this piece, with the other probabilities held fixed."""
        return sum(
            count * (score - self._viterbi(word, without=piece)[0])
            for word, count in self._words.items()
            for score, pieces in [self._best[word]]
            if piece in pieces
        )

    def drop_cheapest(self, keep_at_least: int) -> None:
        """Drops one piece. Ties go to the rarest, then the longest, then the first to occur.

        Most early costs are 0, so this order keeps pieces that many words share over pieces of a single
        word.
        """
        cheapest, least = "", math.inf
        for piece in sorted(self.counts, key=lambda piece: (self.counts[piece], -len(piece))):
            if len(piece) > 1 and (cost := self.cost_of(piece)) < least - TIE:
                cheapest, least = piece, cost
            if least < TIE:
                break
        del self.counts[cheapest]

    def round(self) -> Round:
        pieces = tuple(piece for piece in self.counts if len(piece) > 1)
        scores = np.array([self._scores[piece] for piece in self._characters + pieces])
        return Round(
            np.array([self._pool_indexes[piece] for piece in pieces], np.int32),
            scores,
            np.empty(0),
            self.loss,
        )

    def progress_towards(self, removable: int) -> tuple[int, int]:
        return self._at_first - self.removable, max(0, self._at_first - removable)

    def _viterbi(self, word: str, without: str = "") -> tuple[float, tuple[str, ...]]:
        best: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
        for end in range(1, len(word) + 1):
            best.append((-math.inf, ()))
            for start in range(max(0, end - self._longest), end):
                piece = word[start:end]
                if piece in self._scores and piece != without:
                    score = best[start][0] + self._scores[piece]
                    if score > best[end][0] + TIE:
                        best[end] = (score, (*best[start][1], piece))
        return best[-1]


def _known_runs(counted: WordCounts, characters: set[str]) -> Counter[str]:
    """The words, split at any character outside the alphabet."""
    runs: Counter[str] = Counter()
    for word, count in zip(counted.words.tolist(), counted.counts.tolist(), strict=True):
        marked = word.decode().replace(" ", METASPACE)
        for run in filter(None, "".join(c if c in characters else " " for c in marked).split(" ")):
            runs[run] += count
    return runs


def _candidates(words: Counter[str], longest: int) -> dict[str, int]:
    """The characters, and every substring that is shorter than some word holding it."""
    counts: Counter[str] = Counter()
    candidates: dict[str, None] = {}
    for word, count in words.items():
        for length in range(1, min(len(word), longest) + 1):
            for start in range(len(word) - length + 1):
                counts[word[start : start + length]] += count
                if length == 1 or length < len(word):
                    candidates[word[start : start + length]] = None
    return {piece: counts[piece] for piece in candidates}
