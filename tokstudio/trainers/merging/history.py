"""The history of a run of merges. The model at any size is a prefix of it."""

from dataclasses import dataclass

import numpy as np

from tokstudio.kernels.models.bpe import apply_merges, merge_table
from tokstudio.kernels.models.word_tokens import NO_DROPOUT
from tokstudio.kernels.training.counts import add_uses_as_parts
from tokstudio.kernels.training.merge_state import MergeSettings
from tokstudio.tokenizer.models.bpe import BPE, RANK
from tokstudio.tokenizer.models.model import Model, WordEncoder
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import Curve, History
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.utils.arrays import Float64Array, Int32Array, Int64Array
from tokstudio.utils.progress import Progress, Stage, Work


@dataclass(frozen=True, eq=False)
class MergeHistory(History):
    words: WordCounts
    base: BaseVocabulary
    rules: MergeSettings
    learned: tuple[str, ...]
    pairs: Int32Array
    counts: Int64Array
    """The count of each pair when it was merged."""
    scores: Float64Array
    tokens: Int64Array
    """The number of tokens in the corpus, before any merge and after each one."""
    exhausted: bool
    characters_left_out: int

    @property
    def start(self) -> Vocabulary:
        return self.base.vocabulary

    @property
    def smallest(self) -> int:
        return len(self.start)

    @property
    def largest(self) -> int:
        return len(self.start) + len(self.pairs)

    def model_at(self, size: int) -> Model:
        steps = size - self.smallest
        vocabulary = self.start.with_learned(self.learned[:steps])
        return BPE(vocabulary, self._merge_rows(steps)[:, :RANK], byte_fallback=vocabulary.has_byte_pieces)

    def after(self, steps: int) -> WordEncoder:
        """An encoder that applies only the first `steps` merges."""
        table = merge_table(self._merge_rows(steps))
        return lambda words: apply_merges(table, self.base.initial_symbols(words), NO_DROPOUT)

    def _merge_rows(self, steps: int) -> Int32Array:
        ranks = np.arange(steps, dtype=np.int32)
        return np.column_stack((self.pairs[:steps], self.start.first_learned_id + ranks, ranks))

    def merges_at(self, size: int) -> Int32Array:
        return self.pairs[: size - self.smallest]

    def corpus_curve(self) -> Work[Curve]:
        yield Progress(Stage.ENCODING)
        return Curve(self.growth().y, self.tokens)

    def token_curve(self, words: WordCounts) -> Work[Curve]:
        """Merges apply in order, so encoding once at full size gives the count at every smaller size."""
        uses = yield from words.frequencies(self.model_at(self.largest))
        first, total = self.start.first_learned_id, uses.sum()
        add_uses_as_parts(self.pairs, first, uses)
        saved_later = np.cumsum(uses[first : first + len(self.pairs)][::-1])[::-1]
        return Curve(self.growth().y, total + np.append(saved_later, 0))
