"""A pair table that holds every language's words, and a queue of pairs for each language."""

from collections.abc import Iterator

import numpy as np

from tokstudio.corpus.languages import LanguageCounts
from tokstudio.kernels.text.words import Words
from tokstudio.kernels.training.merge_state import NONE, MergeSettings
from tokstudio.kernels.training.parity import HEAP_ENTRY, SECTION, USED, Languages, merge_for_worst_off
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.trainers.merging.pair_table import PairTable
from tokstudio.utils.arrays import Int32Array, bounds_of, with_capacity


class ParityTable(PairTable):
    def __init__(self, base: BaseVocabulary, merges: int, rules: MergeSettings, chosen: Int32Array) -> None:
        """Writes the language of each merge to `chosen`."""
        super().__init__(base, merges, rules)
        self._chosen = chosen

    def count_pairs(self, counted: WordCounts) -> Iterator[float]:
        languages = LanguageCounts.of(counted).languages
        parts = [each.words for each in languages] + [each.dev for each in languages if each.dev]
        yield from super().count_pairs(_concatenated(parts))
        sections = np.zeros(len(parts), SECTION)
        # A word takes a cell for each byte, and one for the gap after it.
        sections["end"] = np.cumsum([len(part.words.text) + len(part.counts) for part in parts])
        sections["tokens"] = [part.words.lengths @ part.counts for part in parts]
        sections["root"] = NONE
        self.starting_tokens = int(sections["tokens"][: len(languages)].sum())
        codes = np.array([ord(piece[0]) for piece in self._base.vocabulary.pieces], np.int32)
        self._languages = Languages(
            sections,
            np.empty(len(self._state.pairs), HEAP_ENTRY),
            np.zeros(1, USED),
            codes[self._state.cells["symbol"]],
            self._chosen,
            len(languages),
        )

    def _merge(self, budget: int) -> None:
        languages = self._languages
        needed = int(languages.used["entries"][0]) + len(languages.sections)
        self._languages = languages._replace(entries=with_capacity(languages.entries, needed))
        merge_for_worst_off(self._state, self._languages, self._reserved_pieces, budget)


def _concatenated(parts: list[WordCounts]) -> WordCounts:
    """A word that several parts have is listed once for each."""
    text = b"".join(part.words.text.data for part in parts)
    words = Words.between(text, bounds_of(np.concatenate([part.words.lengths for part in parts])))
    return WordCounts(parts[0].preprocessor, words, np.concatenate([part.counts for part in parts]), 0)
