"""What a tokenizer tells of its insides."""

from dataclasses import dataclass

from tokstudio.core.model import Model
from tokstudio.core.vocabulary import Vocabulary
from tokstudio.core.word_counts import WordCounts


@dataclass(frozen=True, eq=False)
class Anatomy:
    vocabulary: Vocabulary
    model: Model | None = None
    """Its rules, if it was trained here."""
    corpus_words: WordCounts | None = None
