"""The history of both stages of SuperBPE, as one run of merges over phrases."""

from dataclasses import dataclass

import numpy as np

from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import Curve
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.trainers.super_bpe.phrases import count_segments
from tokstudio.utils.progress import Work


def transition_size(share: float, size: int, smallest: int) -> int:
    """The size of the vocabulary at which the first stage ends."""
    return max(smallest, round(share * size))


@dataclass(frozen=True, eq=False)
class SuperBpeHistory(MergeHistory):
    """Before the transition, `counts` and `tokens` are those of the words that the first stage saw."""

    within_words: MergeHistory
    """The first stage."""

    @classmethod
    def of(
        cls, phrases: WordCounts, within: MergeHistory, across: MergeHistory | None = None
    ) -> "SuperBpeHistory":
        stages = (within, across) if across else (within,)
        return cls(
            phrases,
            within.base,
            within.rules,
            sum((stage.learned for stage in stages), ()),
            np.concatenate([stage.pairs for stage in stages]),
            np.concatenate([stage.counts for stage in stages]),
            np.concatenate([stage.scores for stage in stages]),
            np.append(within.tokens[:-1], stages[-1].tokens if across else within.tokens[-1]),
            bool(across and across.exhausted),
            0,
            within,
        )

    @property
    def transition(self) -> int | None:
        return self.within_words.largest if self.largest > self.within_words.largest else None

    @property
    def single_words(self) -> WordCounts:
        return self.within_words.words

    def share_for(self, size: int, preferred: float) -> float:
        """A `transition` with which training to `size` gives the pieces that this run has at that size."""
        within = self.within_words
        wanted, most = min(size, within.largest), within.largest if within.exhausted else size
        shares = (preferred, *(round(wanted / size, digits) for digits in range(1, 9)))
        return next(
            share
            for share in shares
            if share and min(most, transition_size(share, size, self.smallest)) == wanted
        )

    def corpus_curve(self) -> Work[Curve]:
        """The first stage is counted again, as in a phrase its merges can also apply between two words."""
        segments = yield from count_segments(self.words, self.within_words)
        first = yield from self.within_words.token_curve(segments)
        return Curve(self.growth().y, np.append(first.y, self.tokens[len(first.y) :]))
