"""The base classes of BPE, WordPiece, Unigram and WordLevel."""

import dataclasses
import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self, TypeAlias

import numpy as np

from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.models.word_tokens import NO_DROPOUT, Dropout, WordTokens
from tokstudio.kernels.text.character_classes import character_classes
from tokstudio.kernels.text.piece_boundaries import EVERY_PAIR, EVERY_PAIR_BUT_BEFORE_SPACE, pairs_within
from tokstudio.kernels.text.word_table import WordTable
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation, Vocabulary
from tokstudio.utils.arrays import BoolArray, Int32Array
from tokstudio.utils.cached import Cached

WordEncoder: TypeAlias = Callable[[Words], WordTokens]


@dataclass(frozen=True, eq=False)
class Model(Cached, ABC):
    has_dropout: ClassVar[bool] = False
    """Whether it can segment one word in more than one way."""

    vocabulary: Vocabulary

    @abstractmethod
    def encode(self, words: Words, dropout: Dropout = NO_DROPOUT) -> WordTokens: ...

    @property
    def runs_on_kernels(self) -> bool:
        """Whether `encode` gives the same ids as the library."""
        return self.vocabulary.unknown_id is not None and self.vocabulary.notation is not Notation.BYTES

    @property
    def joined_pairs(self) -> int:
        """A bit for each kind of character pair that a token can span. Text may be split at other pairs."""
        return EVERY_PAIR

    def keeping(self, kept: Sequence[int]) -> Self:
        """Only these ids, numbered anew from 0."""
        return dataclasses.replace(self, vocabulary=self.vocabulary.keeping(kept))

    def with_added_tokens(self, vocabulary: Vocabulary) -> Self:
        """`vocabulary` is its own, followed by tokens that the model never produces."""
        return dataclasses.replace(self, vocabulary=vocabulary)

    @functools.cached_property
    def _piece_table(self) -> tuple[WordTable, Int32Array]:
        texts, ids = self.vocabulary.model_texts
        table = WordTable(len(ids))
        table.add(texts)
        return table, np.append(ids, np.int32(ABSENT))

    def whole_word_ids(self, words: Words) -> Int32Array:
        """The id of each word that is a piece, or ABSENT."""
        table, ids = self._piece_table
        return ids[table.find(words)]


@dataclass(frozen=True, eq=False, kw_only=True)
class CharacterModel(Model):
    """BPE and Unigram, for which a single character is unknown and not a whole word."""

    has_dropout: ClassVar[bool] = True

    byte_fallback: bool = False
    """Whether an unknown character becomes pieces such as <0xE4>."""
    fuse_unk: bool = False
    """Whether a run of unknown characters is one token."""

    @property
    def byte_ids(self) -> Int32Array:
        return ids_of(self.vocabulary, BYTE_PIECES if self.byte_fallback else ())

    @property
    def runs_on_kernels(self) -> bool:
        # The pipeline holds ▁ as a space, which would fall back to other bytes.
        lacks_metaspace = (
            self.vocabulary.notation is Notation.METASPACE and METASPACE not in self.vocabulary.pieces
        )
        return ABSENT not in self.byte_ids and not lacks_metaspace

    @property
    def joined_pairs(self) -> int:
        if self.vocabulary.notation is not Notation.METASPACE:
            return EVERY_PAIR
        texts, ids = self.vocabulary.model_texts
        pairs = pairs_within(texts.select(np.flatnonzero(self._can_match(ids))), character_classes())
        return pairs if self.byte_fallback else pairs | EVERY_PAIR_BUT_BEFORE_SPACE

    @abstractmethod
    def _can_match(self, ids: Int32Array) -> BoolArray:
        """Whether text that spells each of these pieces can become it."""


def ids_of(vocabulary: Vocabulary, pieces: Iterable[str]) -> Int32Array:
    """ABSENT for a piece that the model lacks."""
    return np.array([vocabulary.model_ids.get(piece, ABSENT) for piece in pieces], np.int32)
