"""What a tokenizer tells of its insides."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tokstudio.corpus.word_counts import WordCounts
from tokstudio.tokenizer.encoder import Model
from tokstudio.tokenizer.side_files import RankSettings
from tokstudio.tokenizer.vocabulary import Vocabulary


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
class TokenizerSpec:
    vocabulary: Vocabulary
    model: Model | None = None
    """Its rules, if it was trained here."""
    corpus_words: WordCounts | None = None
    published: Published | None = None

    id_table: IdTable | None = None

    def file_as(self, format_name: str) -> bytes | None:
        """The file that it was loaded from, if that has this format."""
        return self.published.content if self.published and self.published.format == format_name else None
