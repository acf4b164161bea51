"""The history of a parity-aware run: its merges, and the language that chose each."""

from dataclasses import dataclass

from tokstudio.corpus.languages import Language, LanguageCounts
from tokstudio.trainers.history import Curve
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work


@dataclass(frozen=True, eq=False)
class ParityHistory(MergeHistory):
    """`counts` holds each pair's count in the language that chose it."""

    chosen: Int32Array
    """The index of that language for each merge. Entries beyond the last merge mean nothing."""

    @property
    def languages(self) -> tuple[Language, ...]:
        return LanguageCounts.of(self.words).languages

    @property
    def has_dev(self) -> bool:
        return self.languages[0].dev is not None

    @property
    def caution(self) -> Message | None:
        if len(self.languages) == 1:
            return Message(
                "With one source there is nothing to balance, so this is byte-level BPE but for its ties. "
                "Give each language as a source of its own."
            )
        if not self.has_dev:
            return Message(
                "Without dev texts, each merge goes to the source with the most tokens, so the largest gets "
                "most of them. Give the same text in each language as dev texts."
            )
        return None

    def language_curves(self) -> Work[list[Curve]]:
        """The tokens that training compared: of each language's dev text, or else of its training text."""
        curves = []
        for language in self.languages:
            curves.append((yield from self.token_curve(language.dev or language.words)))
        return curves
