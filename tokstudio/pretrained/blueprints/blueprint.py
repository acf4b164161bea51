"""What the libraries' files have in common."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum, auto

from tokstudio.core.vocabulary import BYTE_PIECE, END_MARK, Notation, Vocabulary


class Method(Enum):
    MERGES = auto()
    LONGEST_MATCH = auto()
    VITERBI = auto()
    LOOK_UP = auto()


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

    def scores(self) -> dict[str, float]:
        """For Viterbi, the log probability of each piece that text can match."""
        return {}

    def normalized(self, text: str) -> str:
        """For longest match."""
        return text

    def symbols_of(self, piece: str) -> list[str]:
        """What a piece is before any merge."""
        if piece not in self.ids or (
            self.vocabulary.notation is Notation.SPACE_MARK and BYTE_PIECE.fullmatch(piece)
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
