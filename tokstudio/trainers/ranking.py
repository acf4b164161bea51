"""Shared by the word and character trainers: keep the most frequent items that fit in the vocabulary."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.models.word_level import WordLevel
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, END_MARK, Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Goal
from tokstudio.trainers.history import Curve, History
from tokstudio.trainers.options import Options
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.progress import Progress, Stage, Work

_SLICE_WORDS = 10_000


@dataclass(frozen=True, eq=False)
class RankingHistory(History):
    words: WordCounts
    notation: Notation
    special_tokens: tuple[str, ...]
    ranked: tuple[str, ...]
    exhausted: bool
    characters_left_out: int = 0

    @property
    def smallest(self) -> int:
        return len(self.special_tokens)

    @property
    def largest(self) -> int:
        return self.smallest + len(self.ranked)

    def model_at(self, size: int) -> Model:
        vocabulary = Vocabulary.of(self.ranked[: size - self.smallest], self.notation, self.special_tokens)
        # A whole word that spells a special token has its id, as in the library.
        in_model = tuple(token._replace(in_model=True) for token in vocabulary.added_tokens)
        return WordLevel(dataclasses.replace(vocabulary, added_tokens=in_model))

    def token_curve(self, words: WordCounts) -> Work[Curve]:
        yield Progress(Stage.ENCODING)
        return Curve(np.array([self.smallest, self.largest]), np.full(2, words.counts.sum()))


def by_frequency(words: WordCounts, options: Options) -> Int64Array:
    """The indexes of the words that are frequent enough. Equal counts keep the order of the corpus."""
    order = np.argsort(-words.counts, kind="stable")
    frequent: Int64Array = order[words.counts[order] >= options.min_frequency]
    return frequent


def keep_first(
    words: WordCounts, order: Int64Array, notation: Notation, options: Options, goal: Goal
) -> Work[History]:
    specials = options.special_tokens
    wanted = goal.size_from(len(specials)) - len(specials)
    reserved = {*specials, END_MARK}
    ranked: list[str] = []
    for start in range(0, len(order), _SLICE_WORDS):
        if len(ranked) > wanted:
            break
        texts = map(bytes.decode, words.words.select(order[start : start + _SLICE_WORDS]).tolist())
        ranked += [text for text in texts if text not in reserved and not BYTE_PIECE.fullmatch(text)]
        yield Progress(Stage.TRAINING, min(len(ranked), wanted), wanted)
    return RankingHistory(words, notation, specials, tuple(ranked[:wanted]), len(ranked) <= wanted)
