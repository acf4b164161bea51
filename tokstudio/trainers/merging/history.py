"""The history of a run of merges. The model at any size is a prefix of it."""

from dataclasses import dataclass

import numpy as np

from tokstudio.corpus.word_counts import WordCounts
from tokstudio.kernels.models.bpe import RankedMerges
from tokstudio.kernels.training.counts import add_uses_as_parts
from tokstudio.kernels.training.merge_state import MergeRules
from tokstudio.tokenizer.encoder import Model
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.trainers.history import Curve, History
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.utils.arrays import Float64Array, Int32Array, Int64Array
from tokstudio.utils.progress import Progress, Stage, Work


@dataclass(frozen=True, eq=False)
class MergeHistory(History):
    words: WordCounts
    basis: BaseVocabulary
    rules: MergeRules
    learned: tuple[str, ...]
    pairs: Int32Array
    counts: Int64Array
    """How often each pair occurred when it won."""
    scores: Float64Array
    tokens: Int64Array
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
            self.words.preprocessor, self.start.with_learned(self.learned[:steps]), self.after(steps)
        )

    def after(self, steps: int) -> RankedMerges:
        """Cuts words as training had them after so many merges."""
        return RankedMerges(self.basis.initial_symbols, self.pairs[:steps], self.start.first_learned_id)

    def merges_at(self, size: int) -> Int32Array:
        return self.pairs[: size - self.smallest]

    def corpus_curve(self) -> Work[Curve]:
        yield Progress(Stage.ENCODING)
        return Curve(self.growth().y, self.tokens)

    def token_curve(self, words: WordCounts) -> Work[Curve]:
        """Merges apply in order, so one encoding at full size tells the count at every smaller one."""
        uses = yield from self.model_at(self.largest).frequencies(words)
        first, total = self.start.first_learned_id, uses.sum()
        add_uses_as_parts(self.pairs, first, uses)
        saved_later = np.cumsum(uses[first : first + len(self.pairs)][::-1])[::-1]
        return Curve(self.growth().y, total + np.append(saved_later, 0))
