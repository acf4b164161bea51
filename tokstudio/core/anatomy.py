"""What a tokenizer tells of its insides."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tokstudio.core.model import Model
from tokstudio.core.side_files import RankSettings
from tokstudio.core.vocabulary import Vocabulary
from tokstudio.core.word_counts import WordCounts


class Published(NamedTuple):
    """A loaded tokenizer, as its library stores it."""

    format: str
    content: bytes
    rank_settings: RankSettings | None = None


class IdTable(NamedTuple):
    """How the ids of an adapted tokenizer relate to those of its base. It is exported beside it."""

    name: str
    rows: Mapping[int, object]


@dataclass(frozen=True, eq=False)
class Anatomy:
    vocabulary: Vocabulary
    model: Model | None = None
    """Its rules, if it was trained here."""
    corpus_words: WordCounts | None = None
    published: Published | None = None

    id_table: IdTable | None = None

    def file_as(self, format_name: str) -> bytes | None:
        """The file that it was loaded from, if that has this format."""
        return self.published.content if self.published and self.published.format == format_name else None
