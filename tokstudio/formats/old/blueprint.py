"""What the libraries' files have in common."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from tokstudio.kernels.text.words import Words, WordTable
from tokstudio.tokenizer.normalizers import Normalizer
from tokstudio.tokenizer.pre_tokenizers import Splitter
from tokstudio.tokenizer.preprocessor import Preprocessor
from tokstudio.tokenizer.spec import Published
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, END_MARK, Notation, Vocabulary
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.errors import phrase


class Method(Enum):
    MERGES = auto()
    LONGEST_MATCH = auto()
    VITERBI = auto()
    LOOK_UP = auto()


class Addition(NamedTuple):
    piece: str
    parts: tuple[str, ...]
    """The two that merge into it. A character has none."""


class Growth(NamedTuple):
    """How a tokenizer splits text, and what its new pieces must keep to."""

    preprocessor: Preprocessor
    takes_whole_words: bool = False
    """Whether a word that is a piece skips the merges."""
    longest_piece: int | None = None
    parts_scripts: bool = False
    parts_digits: bool = False


CANNOT_GROW = phrase(
    "Only byte-level BPE, and SentencePiece BPE that falls back to bytes, can be extended. This tokenizer "
    "is neither, but it may be shrunk."
)
OWN_NORMALIZATION = phrase(
    "This tokenizer normalises text by rules of its own, which training cannot follow. It cannot be extended."
)
SPACE_MARKED = Preprocessor(Splitter("sentencepiece"), Normalizer(space_mark=True))


class Blueprint(ABC):
    method: Method
    vocabulary: Vocabulary
    longest_word = 0
    """For longest match, in characters."""

    @functools.cached_property
    def ids(self) -> dict[str, int]:
        """Of the pieces that text can match."""
        special = self.vocabulary.special_ids
        return {
            piece: place
            for place, piece in enumerate(self.vocabulary.pieces)
            if piece and piece not in special
        }

    @abstractmethod
    def rank_of(self, left: str, right: str) -> int | None:
        """Of the merge of these two, from 0. The lowest applies first."""

    @abstractmethod
    def growth(self) -> Growth:
        """Raises where the tokenizer cannot be extended."""

    @abstractmethod
    def with_added(self, additions: list[Addition]) -> Published:
        """They get the next ids, and their merges apply after all others."""

    @abstractmethod
    def with_only(self, kept: list[int]) -> Published:
        """These ids, numbered anew from 0."""

    def merge_table(self) -> tuple[Int32Array, Int32Array]:
        """Each merge's left and right id, and its rank and id. Here, any two pieces that spell a third."""
        pieces, ids = Words.of(map(str.encode, self.ids)), np.fromiter(self.ids.values(), np.int32)
        known = WordTable()
        known.add(pieces)
        whole = np.repeat(np.arange(len(ids)), pieces.lengths)
        starts, ends = pieces.spans[whole].T
        cuts = np.arange(len(whole), dtype=np.int32)
        lefts, rights = (
            known.find(Words(pieces.text, np.column_stack(sides))) for sides in ((starts, cuts), (cuts, ends))
        )
        ranks = np.array(
            [-1 if (rank := self.rank_of(piece, "")) is None else rank for piece in self.ids], np.int32
        )
        found = (lefts >= 0) & (rights >= 0) & (ranks[whole] >= 0)
        return ids[np.column_stack((lefts, rights))[found]], np.column_stack((ranks, ids))[whole[found]]

    def scores(self) -> dict[str, float]:
        """For Viterbi, the log probability of each piece that text can match."""
        return {}

    def normalized(self, text: str) -> str:
        """For longest match."""
        return text

    def symbols_of(self, piece: str) -> list[str]:
        """What a piece is before any merge."""
        if piece not in self.ids or (
            self.vocabulary.notation is Notation.METASPACE and BYTE_PIECE.fullmatch(piece)
        ):
            return [piece]
        if self.vocabulary.notation is not Notation.END_MARK or not piece.endswith(END_MARK):
            return list(piece)
        stem = piece.removesuffix(END_MARK)
        return [*stem, END_MARK] if END_MARK in self.ids else [*stem[:-1], stem[-1:] + END_MARK]

    def merges_of(self, symbols: list[str]) -> Iterator[tuple[int, int]]:
        """Merges these symbols in place. Before each merge, yields its rank and its place."""
        ranks = list(map(self.rank_of, symbols, symbols[1:]))
        while found := [(rank, place) for place, rank in enumerate(ranks) if rank is not None]:
            rank, place = min(found)
            yield rank, place
            symbols[place : place + 2] = [symbols[place] + symbols[place + 1]]
            del ranks[place]
            for pair in range(max(0, place - 1), min(place + 1, len(ranks))):
                ranks[pair] = self.rank_of(symbols[pair], symbols[pair + 1])
