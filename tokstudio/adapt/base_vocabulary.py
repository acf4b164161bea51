"""An existing BPE tokenizer as the basis of further merges."""

import functools
from collections import Counter
from dataclasses import dataclass

import numpy as np
import regex

from tokstudio.corpus.word_counts import WordCounts
from tokstudio.formats.old.blueprint import Blueprint, Growth
from tokstudio.kernels.int_map import ABSENT, map_to_places
from tokstudio.kernels.models.bpe import RankedMerges
from tokstudio.kernels.models.initial_symbols import Alphabet
from tokstudio.kernels.models.word_tokens import NO_DROPOUT, WordTokens
from tokstudio.kernels.text.words import Words, WordTable
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.tokenizer.vocabulary import BYTE_LETTERS, BYTE_PIECE, BYTE_PIECES, Notation, Vocabulary
from tokstudio.trainers.alphabet import count_characters
from tokstudio.trainers.merging.base_vocabulary import ANY, BaseVocabulary
from tokstudio.utils.arrays import Int32Array, bounds_of
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import CODE_POINTS

_SCRIPTS = ("Latin", "Hangul", "Cyrillic", "Greek", "Arabic", "Hebrew", "Devanagari", "Thai")
_SCRIPT = regex.compile(
    "|".join([r"([\p{Han}\p{Hiragana}\p{Katakana}ー])", *(rf"(\p{{{name}}})" for name in _SCRIPTS)])
)


@dataclass(frozen=True, eq=False)
class _Bytes:
    ids: Int32Array

    def spell(self, words: Words) -> WordTokens:
        cuts = Alphabet(map_to_places(np.empty(0, np.int64)), 0, ABSENT, 0, ABSENT, False).spell(words)
        return cuts._replace(ids=self.ids[cuts.ids])


@dataclass(frozen=True, eq=False)
class _BaseCuts:
    rule: RankedMerges
    whole_words: tuple[WordTable, Int32Array] | None

    def spell(self, words: Words) -> WordTokens:
        ids, ends, sizes = cuts = self.rule.cut(words, NO_DROPOUT)
        if self.whole_words is None:
            return cuts
        found = self.whole_words[0].find(words)
        is_whole = (found >= 0) & (sizes > 1)
        if not is_whole.any():
            return cuts
        lasts, kept = bounds_of(sizes)[1:][is_whole] - 1, np.repeat(~is_whole, sizes)
        ids[lasts], kept[lasts], sizes[is_whole] = self.whole_words[1][found[is_whole]], True, 1
        return WordTokens(ids[kept], ends[kept], sizes)


def missing_characters(blueprint: Blueprint, words: WordCounts) -> Counter[str]:
    """Those that fall back to several bytes, with their counts."""
    if blueprint.vocabulary.notation is Notation.BYTES:
        return Counter()
    counts, known = count_characters(words).sum(axis=0), set(blueprint.vocabulary.pieces)
    seen = [code for code in np.flatnonzero(counts).tolist() if code >= 0x80 and chr(code) not in known]
    return Counter({chr(code): int(counts[code]) for code in seen})


def base_vocabulary_of(blueprint: Blueprint, growth: Growth, characters: list[str]) -> BaseVocabulary:
    """The characters become symbols after the base's own pieces."""
    base, ids = blueprint.vocabulary, blueprint.ids
    vocabulary = Vocabulary((*base.pieces, *characters), base.notation)
    is_bytes = base.notation is Notation.BYTES
    byte_ids = [ids.get(piece, ABSENT) for piece in (BYTE_LETTERS if is_bytes else BYTE_PIECES)]
    if ABSENT in byte_ids or not (is_bytes or byte_ids == list(range(byte_ids[0], byte_ids[0] + 256))):
        raise TokstudioError("This tokenizer lacks some of the 256 bytes, so it cannot be extended.")
    whole_words = None
    if growth.takes_whole_words:
        whole_words = WordTable(), np.fromiter(ids.values(), np.int32)
        whole_words[0].add(base.piece_bytes.select(whole_words[1]))
    if is_bytes:
        initial_symbols: _Bytes | Alphabet = _Bytes(np.array(byte_ids, np.int32))
        edges = np.full((len(vocabulary), 2), ANY, np.int32)
    else:
        keys = [
            ord(piece.replace(METASPACE, " ")) if len(piece) == 1 else CODE_POINTS
            for piece in vocabulary.pieces
        ]
        initial_symbols = Alphabet(
            map_to_places(np.array(keys, np.int64)), 0, ABSENT, byte_ids[0], ABSENT, True
        )
        edges = np.array([_edges_of(piece, growth) for piece in vocabulary.pieces], np.int32)
    pairs, outcomes = blueprint.merge_table()
    lengths = np.fromiter(map(len, vocabulary.pieces), np.int32)
    return BaseVocabulary(
        vocabulary, _BaseCuts(RankedMerges(initial_symbols, pairs, 0, outcomes), whole_words), lengths, edges
    )


def _edges_of(piece: str, growth: Growth) -> tuple[int, int]:
    """As in SentencePiece's training, ▁ only ever starts a piece, and a run of them joins nothing."""
    if not piece or BYTE_PIECE.fullmatch(piece) or piece.startswith(2 * METASPACE):
        return 0, 0
    left, right = (
        _bit_of(character, growth.parts_scripts, growth.parts_digits) for character in (piece[0], piece[-1])
    )
    return 0 if piece[0] == METASPACE else left, ANY if piece == METASPACE else right


@functools.lru_cache(maxsize=1 << 16)
def _bit_of(character: str, parts_scripts: bool, parts_digits: bool) -> int:
    if parts_digits and character.isdecimal():
        return 0
    found = _SCRIPT.match(character) if parts_scripts else None
    return 1 << found.lastindex if found else ANY
