"""A vocabulary as columns that can be searched, filtered and sorted, however many pieces it has."""

import functools
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
import regex

from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.arrays import BoolArray, Int64Array
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Progress, Stage, Work

T = TypeVar("T")

_SLICE = 4000
_LONGEST_COUNTED = 12
_SCRIPT_PATTERNS = {
    phrase("Latin"): r"\p{Latin}",
    phrase("Han"): r"\p{Han}",
    phrase("Kana"): r"[\p{Hiragana}\p{Katakana}]",
    phrase("Hangul"): r"\p{Hangul}",
    phrase("Cyrillic"): r"\p{Cyrillic}",
    phrase("Greek"): r"\p{Greek}",
    phrase("Arabic"): r"\p{Arabic}",
    phrase("Hebrew"): r"\p{Hebrew}",
    phrase("Devanagari"): r"\p{Devanagari}",
    phrase("Thai"): r"\p{Thai}",
    phrase("Other letters"): r"[\p{L}\p{M}]",
    phrase("Digits"): r"\p{N}",
}
_WITHOUT_LETTERS = (phrase("Signs and spaces"), phrase("Part of a character"), phrase("Special"))
SCRIPTS = (*_SCRIPT_PATTERNS, *_WITHOUT_LETTERS)
_SIGNS, _PARTIAL, _SPECIAL = map(SCRIPTS.index, _WITHOUT_LETTERS)


@functools.cache
def _first_letter() -> "regex.Pattern[str]":
    return regex.compile("|".join(f"({pattern})" for pattern in _SCRIPT_PATTERNS.values()))


def script_of(text: str) -> int:
    """An index into SCRIPTS, chosen by the first letter or digit. Stray bytes are given as surrogates."""
    if letter := _first_letter().search(text):
        return (letter.lastindex or 1) - 1
    return _PARTIAL if any("\udc80" <= part <= "\udcff" for part in text) else _SIGNS


@dataclass(frozen=True, eq=False)
class PieceColumns:
    """The searchable properties of each piece, indexed by token id."""

    vocabulary: Vocabulary
    texts: list[str]
    """The text of each piece, without markers such as ## or ▁."""
    lengths: Int64Array
    """In characters. A byte of an incomplete character counts as one."""
    scripts: Int64Array
    """Indexes into SCRIPTS, chosen by the first letter or digit."""
    exists: BoolArray
    """Some published vocabularies have gaps among their ids."""


def piece_columns(vocabulary: Vocabulary) -> Work[PieceColumns]:
    texts: list[str] = []
    scripts = np.empty(len(vocabulary), np.int64)
    for token_id in range(len(vocabulary)):
        texts.append(text := vocabulary.bytes_of(token_id).decode(errors="surrogateescape"))
        scripts[token_id] = script_of(text)
        if token_id % _SLICE == 0:
            yield Progress(Stage.PREPARING, token_id, len(vocabulary))
    scripts[list(vocabulary.special_ids.values())] = _SPECIAL
    lengths = np.fromiter(map(len, texts), np.int64)
    exists = np.fromiter(map(bool, vocabulary.pieces), np.bool_)
    return PieceColumns(vocabulary, texts, lengths, scripts, exists)


def shared_pieces(own: PieceColumns, other: PieceColumns) -> Work[BoolArray]:
    """Which pieces `other` has too. If the notations differ, markers and outer spaces are ignored."""
    alike = own.vocabulary.notation is other.vocabulary.notation

    def keys(columns: PieceColumns, start: int) -> list[str]:
        if alike:
            return list(columns.vocabulary.pieces[start : start + _SLICE])
        return [text.strip(" ") or text for text in columns.texts[start : start + _SLICE]]

    theirs: set[str] = set()
    held: list[bool] = []
    for start in range(0, len(other.texts), _SLICE):
        theirs.update(keys(other, start))
        yield Progress(Stage.PREPARING)
    for start in range(0, len(own.texts), _SLICE):
        held += map(theirs.__contains__, keys(own, start))
        yield Progress(Stage.PREPARING)
    return np.array(held, np.bool_) & own.exists


def matching(columns: PieceColumns, wanted: str) -> Work[BoolArray]:
    """The pieces that contain `wanted` in any case, start with it as spelled, or have it as their id."""
    folded, found = wanted.casefold(), np.zeros(len(columns.texts), np.bool_)
    for start in range(0, len(found), 4 * _SLICE):
        part = slice(start, start + 4 * _SLICE)
        pairs = zip(columns.texts[part], columns.vocabulary.pieces[part], strict=True)
        found[part] = [folded in text.casefold() or piece.startswith(wanted) for text, piece in pairs]
        yield Progress(Stage.PREPARING)
    if wanted.isdecimal() and len(wanted) < 10 and int(wanted) < len(found):
        found[int(wanted)] = True
    return found


class Histogram(NamedTuple):
    labels: list[str]
    counts: list[int]


def length_histogram(lengths: Int64Array) -> Histogram:
    counts = np.bincount(np.clip(lengths, 1, _LONGEST_COUNTED), minlength=_LONGEST_COUNTED + 1)[1:]
    return Histogram([*map(str, range(1, _LONGEST_COUNTED)), f"{_LONGEST_COUNTED}+"], counts.tolist())


def frequency_histogram(frequencies: Int64Array) -> Histogram:
    """Has one bin for each power of ten."""
    counts = np.bincount(np.searchsorted(10 ** np.arange(6), frequencies, "right"), minlength=3)
    return Histogram(["0", "1+", "10+", "100+", "1k+", "10k+", "100k+"][: len(counts)], counts.tolist())


class Filter(NamedTuple):
    search: str = ""
    script: int | None = None
    only_unused: bool = False
    is_shared: bool | None = None
    order: str = "id"
    """`id`, `length` or `frequency`."""
    is_descending: bool = False
    ids: tuple[int, ...] | None = None
    """The only ones to list."""


class Selection(NamedTuple):
    columns: PieceColumns
    frequencies: Int64Array
    shared: BoolArray | None
    ids: Int64Array


class Browser:
    """Filters and sorts a vocabulary, caching results while the inputs stay the same. Not thread-safe."""

    def __init__(self) -> None:
        self._cache: dict[tuple[object, ...], Any] = {}

    def select(
        self, tokenizer: Tokenizer, texts: Corpus | WordCounts, other: Tokenizer | None, wanted: Filter
    ) -> Work[Selection]:
        """The ids that pass the filter, in its order. Frequencies are counted in `texts`."""
        keys = [(tokenizer,), (tokenizer, texts), (other,), (tokenizer, other)]
        self._cache = {key: value for key, value in self._cache.items() if key in keys}
        columns = yield from self._cached(keys[0], piece_columns(tokenizer.vocabulary))
        frequencies = yield from self._cached(keys[1], _frequencies(tokenizer, texts))
        kept, shared = columns.exists.copy(), None
        if other:
            theirs = yield from self._cached(keys[2], piece_columns(other.vocabulary))
            shared = yield from self._cached(keys[3], shared_pieces(columns, theirs))
            if wanted.is_shared is not None:
                kept &= shared == wanted.is_shared
        if wanted.ids is not None:
            kept &= np.isin(np.arange(len(kept)), wanted.ids)
        if wanted.search:
            kept &= yield from matching(columns, wanted.search)
        if wanted.script is not None:
            kept &= columns.scripts == wanted.script
        if wanted.only_unused:
            kept &= frequencies == 0
        ids = np.flatnonzero(kept)
        order = {"length": columns.lengths[ids], "frequency": frequencies[ids]}.get(wanted.order, ids)
        ids = ids[np.argsort(-order if wanted.is_descending else order, kind="stable")]
        return Selection(columns, frequencies, shared, ids)

    def _cached(self, key: tuple[object, ...], work: Work[T]) -> Work[T]:
        if key not in self._cache:
            self._cache[key] = yield from work
        known: T = self._cache[key]
        return known


def _frequencies(tokenizer: Tokenizer, texts: Corpus | WordCounts) -> Work[Int64Array]:
    if isinstance(texts, Corpus):
        return (yield from token_statistics(tokenizer, texts)).frequencies
    return (yield from texts.frequencies(tokenizer.spec.model))
