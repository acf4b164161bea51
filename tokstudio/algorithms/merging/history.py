"""The history of a run of merges. The model at any size is a prefix of it."""

from dataclasses import dataclass

import numpy as np

from tokstudio.algorithms.merging.basis import Basis
from tokstudio.algorithms.merging.state import MergeRules
from tokstudio.core.arrays import Floats, Ints, Longs
from tokstudio.core.encoders.ranked_merges import RankedMerges
from tokstudio.core.history import Curve, History
from tokstudio.core.jit import kernel
from tokstudio.core.model import Model
from tokstudio.core.vocabulary import Vocabulary
from tokstudio.core.word_counts import WordCounts
from tokstudio.core.work import Progress, Stage, Work


@dataclass(frozen=True, eq=False)
class MergeHistory(History):
    words: WordCounts
    basis: Basis
    rules: MergeRules
    learned: tuple[str, ...]
    pairs: Ints
    counts: Longs
    """How often each pair occurred when it won."""
    scores: Floats
    tokens: Longs
    """In the corpus, before any merge and after each."""
    is_complete: bool
    characters_left_out: int

    @property
    def start(self) -> Vocabulary:
        return self.basis.vocabulary

    @property
    def smallest(self) -> int:
        return len(self.start)

    @property
    def largest(self) -> int:
        return len(self.start) + len(self.pairs)

    @property
    def exhausted(self) -> bool:
        return self.is_complete

    def model_at(self, size: int) -> Model:
        steps = size - self.smallest
        return Model(
            self.words.pretokenizer, self.start.with_learned(self.learned[:steps]), self.after(steps)
        )

    def after(self, steps: int) -> RankedMerges:
        """Cuts words as training had them after so many merges."""
        return RankedMerges(self.basis.speller, self.pairs[:steps], self.start.first_learned_id)

    def merges_at(self, size: int) -> Ints:
        return self.pairs[: size - self.smallest]

    def corpus_curve(self) -> Work[Curve]:
        yield Progress(Stage.ENCODING)
        return Curve(self.growth().y, self.tokens)

    def token_curve(self, words: WordCounts) -> Work[Curve]:
        """Merges apply in order, so one encoding at full size tells the count at every smaller one."""
        uses = yield from self.model_at(self.largest).frequencies(words)
        first, total = self.start.first_learned_id, uses.sum()
        _add_uses_as_parts(self.pairs, first, uses)
        saved_later = np.cumsum(uses[first : first + len(self.pairs)][::-1])[::-1]
        return Curve(self.growth().y, total + np.append(saved_later, 0))


@kernel
def _add_uses_as_parts(pairs: Ints, first_id: int, uses: Longs) -> None:
    for step in range(len(pairs) - 1, -1, -1):
        uses[pairs[step, 0]] += uses[first_id + step]
        uses[pairs[step, 1]] += uses[first_id + step]
