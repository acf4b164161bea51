"""Byte-pair encoding: split a word into bytes or characters, then apply the merges by rank."""

import dataclasses
import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from tokstudio.kernels.int_map import ABSENT, int_map
from tokstudio.kernels.models.bpe import MergeTable, apply_merges, merge_table
from tokstudio.kernels.models.fragments import crossings_of, encode_by_fragments
from tokstudio.kernels.models.initial_symbols import Alphabet
from tokstudio.kernels.models.word_tokens import NO_DROPOUT, Dropout, WordTokens
from tokstudio.kernels.text.piece_boundaries import EVERY_PAIR
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.models.model import CharacterModel, ids_of
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.tokenizer.vocabulary import (
    BYTE_PIECE,
    BYTE_PIECES,
    CONTINUATION,
    END_MARK,
    Notation,
    Vocabulary,
)
from tokstudio.utils.arrays import BoolArray, ByteArray, Int32Array
from tokstudio.utils.utf8 import CODE_POINTS

LEFT_ID, RIGHT_ID, MERGED_ID, RANK = range(4)
"""The columns of a table of merges."""


@dataclass(frozen=True, eq=False)
class BPE(CharacterModel):
    merges: Int32Array
    """In order, each as its left, right and merged id. Empty where there are `piece_ranks`."""
    piece_ranks: Int32Array | None = None
    """tiktoken and SentencePiece list no merges. Any two neighbours that spell a piece merge, at that piece's
    rank. A piece that no merge makes has the rank ABSENT."""
    ignore_merges: bool = False
    """Whether a word that is a piece becomes that piece at once."""
    continuing_subword_prefix: str = ""
    end_of_word_suffix: str = ""
    """On a word's last character. Without one, the notation END_MARK makes </w> a symbol of its own."""

    @classmethod
    def ranked(cls, vocabulary: Vocabulary, piece_ranks: Int32Array, **settings: Any) -> "BPE":
        return cls(vocabulary, np.empty((0, 3), np.int32), piece_ranks, **settings)

    def encode(self, words: Words, dropout: Dropout = NO_DROPOUT) -> WordTokens:
        looks_up = self.ignore_merges and not dropout.probability
        whole_ids = self.whole_word_ids(words) if looks_up else np.empty(0, np.int32)

        def merge(some: Words, their_ids: Int32Array) -> WordTokens:
            return apply_merges(self._table, self._alphabet.split(some, their_ids), dropout)

        if dropout.probability or self._crossings is None:
            return merge(words, whole_ids)
        return encode_by_fragments(words, whole_ids, self._crossings, merge)

    @property
    def runs_on_kernels(self) -> bool:
        merges_byte_pieces = np.isin(self.merges[:, :MERGED_ID], self.byte_ids).any()
        has_marks = self.continuing_subword_prefix or self.end_of_word_suffix
        return super().runs_on_kernels and not (has_marks or merges_byte_pieces)

    @property
    def joined_pairs(self) -> int:
        return EVERY_PAIR if self.ignore_merges else super().joined_pairs

    def with_added_tokens(self, vocabulary: Vocabulary) -> Self:
        ranks = self.piece_ranks
        if ranks is not None:
            ranks = np.pad(ranks, (0, len(vocabulary) - len(ranks)), constant_values=ABSENT)
        return dataclasses.replace(self, vocabulary=vocabulary, piece_ranks=ranks)

    def merges_reach(self, pieces: Sequence[str]) -> bool:
        """Whether merging alone makes each of these pieces from its own text."""
        words = Words.of(map(self.vocabulary.notation.bytes_of, pieces))
        symbols = self._alphabet.split(words, np.empty(0, np.int32))
        return bool((apply_merges(self._table, symbols, NO_DROPOUT).sizes == 1).all())

    def merge_rows(self) -> Int32Array:
        """Every merge, as its left, right and merged id and its rank."""
        if self.piece_ranks is None:
            return np.column_stack((self.merges, np.arange(len(self.merges), dtype=np.int32)))
        texts, ids = self.vocabulary.model_texts
        merged = np.flatnonzero(self.piece_ranks[ids] != ABSENT)
        rows = self._piece_table[0].halves(texts.select(merged))
        merged_ids = ids[merged][rows[:, MERGED_ID]]
        return np.column_stack((ids[rows[:, :MERGED_ID]], merged_ids, self.piece_ranks[merged_ids]))

    def merge_list(self) -> list[tuple[str, str]]:
        """In order. Among equal ranks the longer piece comes first, as the leftmost would grow first."""
        rows, pieces = self.merge_rows(), self.vocabulary.pieces
        lengths = np.fromiter(map(len, pieces), np.int32)[rows[:, MERGED_ID]]
        lefts, rights = rows[np.lexsort((-lengths, rows[:, RANK])), :MERGED_ID].T.tolist()
        return [(pieces[left], pieces[right]) for left, right in zip(lefts, rights, strict=True)]

    def with_pieces(self, pieces: Sequence[str], parts: Sequence[tuple[str, ...]]) -> Self:
        """They get the next ids, and their merges come after all others. A character has no parts."""
        vocabulary = dataclasses.replace(self.vocabulary, pieces=(*self.vocabulary.pieces, *pieces))
        if self.piece_ranks is not None:
            ranks = self.piece_ranks.max() + 1 + np.arange(len(pieces), dtype=np.int32)
            return dataclasses.replace(
                self, vocabulary=vocabulary, piece_ranks=np.append(self.piece_ranks, ranks)
            )
        spelled = (each for piece, pair in zip(pieces, parts, strict=True) if pair for each in (*pair, piece))
        merges = np.concatenate([self.merges, ids_of(vocabulary, spelled).reshape(-1, 3)])
        return dataclasses.replace(self, vocabulary=vocabulary, merges=merges)

    def keeping(self, kept: Sequence[int]) -> Self:
        new_ids = np.full(len(self.vocabulary), ABSENT, np.int32)
        new_ids[kept] = np.arange(len(kept))
        merges, ranks = new_ids[self.merges], None if self.piece_ranks is None else self.piece_ranks[kept]
        return dataclasses.replace(
            super().keeping(kept), merges=merges[(merges != ABSENT).all(axis=1)], piece_ranks=ranks
        )

    def initial_symbols(self, piece: str) -> list[str]:
        """The symbols that a piece is split into before any merge."""
        if piece not in self.vocabulary.ordinary_ids or (self.byte_fallback and BYTE_PIECE.fullmatch(piece)):
            return [piece]
        prefix, suffix = self.continuing_subword_prefix, self.end_of_word_suffix
        if self.vocabulary.notation is Notation.END_MARK and not suffix and piece.endswith(END_MARK):
            return [*piece.removesuffix(END_MARK), END_MARK]
        stem = piece.removesuffix(suffix) or piece
        body = stem.removeprefix(prefix) or stem
        symbols = [stem[: len(stem) - len(body) + 1], *(prefix + character for character in body[1:])]
        return [*symbols[:-1], symbols[-1] + piece[len(stem) :]]

    def merge_steps(self, symbols: list[str]) -> Iterator[tuple[int, int, str]]:
        """Merges these symbols in place. Before each merge, yields its rank, its index and its piece."""
        ranks = list(map(self._rank_of, symbols, symbols[1:]))
        while found := [(rank, index) for index, rank in enumerate(ranks) if rank != ABSENT]:
            rank, index = min(found)
            piece = symbols[index] + symbols[index + 1][len(self.continuing_subword_prefix) :]
            yield rank, index, piece
            symbols[index : index + 2] = [piece]
            del ranks[index]
            for pair in range(max(0, index - 1), min(index + 1, len(ranks))):
                ranks[pair] = self._rank_of(symbols[pair], symbols[pair + 1])

    def _rank_of(self, left: str, right: str) -> int:
        ids = self.vocabulary.model_ids
        if self.piece_ranks is not None:
            return int(self.piece_ranks[ids[left + right]]) if left + right in ids else ABSENT
        return self._ranks_by_pair.get((ids.get(left, ABSENT), ids.get(right, ABSENT)), ABSENT)

    @functools.cached_property
    def _ranks_by_pair(self) -> dict[tuple[int, ...], int]:
        return dict(zip(zip(*self.merges[:, :MERGED_ID].T.tolist(), strict=True), itertools.count()))

    def _can_match(self, ids: Int32Array) -> BoolArray:
        ranks = self.piece_ranks
        return np.isin(ids, self.merges[:, MERGED_ID]) if ranks is None else ranks[ids] != ABSENT

    @functools.cached_property
    def _crossings(self) -> ByteArray | None:
        """None unless every byte has an id, as merges can cross a byte that is dropped."""
        if self.vocabulary.notation is not Notation.BYTES or ABSENT in self._alphabet.byte_ids:
            return None
        return crossings_of(self.vocabulary.model_texts[0])

    @functools.cached_property
    def _alphabet(self) -> Alphabet:
        return alphabet_of(self.vocabulary, self.byte_fallback, self.fuse_unk)

    @functools.cached_property
    def _table(self) -> MergeTable:
        return merge_table(self.merge_rows())


def alphabet_of(vocabulary: Vocabulary, byte_fallback: bool, fuse_unk: bool = False) -> Alphabet:
    notation, ids = vocabulary.notation, vocabulary.model_ids
    is_bytes = notation is Notation.BYTES
    codes = {} if is_bytes else {ord(piece): index for piece, index in ids.items() if len(piece) == 1}
    if notation is Notation.METASPACE:
        codes[ord(" ")] = codes.pop(ord(METASPACE), ABSENT)
    if notation is Notation.CONTINUATION:
        codes |= {
            CODE_POINTS + ord(piece[-1]): index for piece, index in ids.items() if piece[:-1] == CONTINUATION
        }
    return Alphabet(
        int_map(np.fromiter(codes, np.int64), np.fromiter(codes.values(), np.int64)),
        ids_of(vocabulary, BYTE_LETTERS if is_bytes else BYTE_PIECES * byte_fallback),
        is_bytes,
        CODE_POINTS if notation is Notation.CONTINUATION else 0,
        ABSENT if vocabulary.unknown_id is None else vocabulary.unknown_id,
        fuse_unk,
        ids.get(END_MARK, ABSENT) if notation is Notation.END_MARK else ABSENT,
    )
