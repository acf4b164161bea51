"""What a vocabulary is made of at each size: its pieces by kind or by script."""

import bisect
import itertools
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
import regex

from tokstudio.analysis.vocabulary_browser import SCRIPTS, script_of
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, CONTINUATION, END_MARK, Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import History
from tokstudio.trainers.unigram.history import UnigramHistory
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Progress, Stage, Work

_BYTES = phrase("Bytes")
_CHARACTERS = phrase("Characters")
_PARTS = phrase("Word parts")
_WORDS = phrase("Whole words")
_WORDS_OR_PARTS = phrase("Words and parts")
_SEVERAL = phrase("Several words")
OTHER = phrase("Other")
KINDS = (_BYTES, _CHARACTERS, _PARTS, _WORDS, _WORDS_OR_PARTS, _SEVERAL, OTHER)
_CHINESE = (phrase("Chinese characters"), phrase("Chinese words"))
_RENAMED = {"Part of a character": _BYTES, "Special": OTHER, "Han": _CHINESE[0]}
SCRIPT_GROUPS = tuple(dict.fromkeys([_BYTES, *_CHINESE, *(_RENAMED.get(name, name) for name in SCRIPTS)]))

_WHOLE_SHARE = 0.1
"""Any large corpus has a stray `th` or `un`, so a whole word must stand alone at least this often."""
_SLICE = 500
_POINTS = 160
_LETTERS = r"[[\p{L}\p{M}]--\p{Han}]+"
_SPACED_WORD = regex.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*", regex.V1)
_WORD = regex.compile(rf"\p{{Han}}+|{_SPACED_WORD.pattern}", regex.V1)
_CHINESE_WORD = regex.compile(r"\p{Han}{2}")
_BROKEN = regex.compile("[\udc80-\udcff]")


class Breakdown(NamedTuple):
    """Pieces sorted into named groups."""

    names: tuple[str, ...]
    groups: Int64Array
    """For each piece in the order of learning, an index into `names`."""

    def counts_at(self, size: int) -> Int64Array:
        return np.bincount(self.groups[:size], minlength=len(self.names))

    def limited_to(self, most: int) -> "Breakdown":
        """Moves the smallest groups into Other, until at most `most` groups have pieces."""
        totals, other = self.counts_at(len(self.groups)), self.names.index(OTHER)
        if np.count_nonzero(totals) <= most:
            return self
        totals[other] = 0
        is_kept = np.isin(self.groups, np.argsort(-totals, kind="stable")[: most - 1])
        return Breakdown(self.names, np.where(is_kept, self.groups, other))


class Composition(NamedTuple):
    vocabulary: Vocabulary
    order: Int64Array
    """Token ids. The first n are the vocabulary at size n."""
    smallest: int
    by_kind: Breakdown
    by_script: Breakdown

    @property
    def sizes(self) -> Int64Array:
        """The vocabulary sizes at which the chart has a point."""
        return np.unique(np.linspace(self.smallest, len(self.order), _POINTS).round().astype(np.int64))

    def last_pieces(self, size: int, count: int) -> list[str]:
        """The pieces that were added on the way to this size, the latest first."""
        return [self.vocabulary.readable(each) for each in self.order[:size][::-1][:count].tolist()]

    def chinese_words_overtake_at(self) -> int | None:
        """The size from which Chinese words always outnumber single Chinese characters."""
        characters, words = (self.by_script.groups == SCRIPT_GROUPS.index(name) for name in _CHINESE)
        lead = np.cumsum(np.append(0, words.astype(np.int64) - characters))
        return int(np.flatnonzero(lead <= 0)[-1]) + 1 if lead[-1] > 0 and characters.any() else None


class PieceClassifier:
    """Classifies each piece once, however many snapshots of a run it is given. Not thread-safe."""

    def __init__(self, words: WordCounts | None = None) -> None:
        """Without the corpus's words, whole words are not told from parts of words."""
        self.words = words
        self._known: dict[str, tuple[int, int]] = {}
        self._by_initial: dict[str, tuple[list[str], list[int]]] = {}
        """For each first letter, its words in order and their running counts."""

    def of_run(self, history: History) -> Work[Composition]:
        yield from history.prune_to(history.smallest)
        vocabulary = history.model_at(history.largest).vocabulary
        if isinstance(history, UnigramHistory):
            order = _pruning_order(history)
        else:
            is_ordinary = np.isin(np.arange(len(vocabulary)), [*vocabulary.special_ids.values()], invert=True)
            order = np.argsort(is_ordinary, kind="stable")
        return (yield from self._composition(vocabulary, order, history.smallest))

    def of_vocabulary(self, vocabulary: Vocabulary) -> Work[Composition]:
        """For a tokenizer without a record of its training, the pieces count in the order of their ids."""
        order = np.flatnonzero(np.fromiter(map(bool, vocabulary.pieces), np.bool_))
        return (yield from self._composition(vocabulary, order, 0))

    def _composition(self, vocabulary: Vocabulary, order: Int64Array, smallest: int) -> Work[Composition]:
        if self.words and not self._by_initial:
            yield from self._count_words(self.words, vocabulary.notation)
        groups = np.empty((len(vocabulary), 2), np.int64)
        for start in range(0, len(vocabulary), _SLICE):
            pieces = vocabulary.pieces[start : start + _SLICE]
            for token_id, piece in enumerate(pieces, start):
                if piece not in self._known:
                    kind, script = self._classify(vocabulary, token_id)
                    self._known[piece] = (KINDS.index(kind), SCRIPT_GROUPS.index(script))
            groups[start : start + _SLICE] = [self._known[piece] for piece in pieces]
            yield Progress(Stage.PREPARING, start, len(vocabulary))
        kinds, scripts = groups[order].T
        return Composition(
            vocabulary, order, smallest, Breakdown(KINDS, kinds), Breakdown(SCRIPT_GROUPS, scripts)
        )

    def _classify(self, vocabulary: Vocabulary, token_id: int) -> tuple[str, str]:
        piece = vocabulary.pieces[token_id]
        if piece in vocabulary.special_ids:
            return OTHER, OTHER
        text = vocabulary.bytes_of(token_id).decode(errors="surrogateescape")
        if _BROKEN.search(text) or (
            vocabulary.notation is Notation.METASPACE and BYTE_PIECE.fullmatch(piece)
        ):
            return _BYTES, _BYTES
        script, words = SCRIPTS[script_of(text)], _WORD.findall(text)
        is_chinese_word = bool(_CHINESE_WORD.search(text))
        script = _CHINESE[1] if is_chinese_word else _RENAMED.get(script, script)
        if len(text.strip(" ") or text) == 1:
            return _CHARACTERS, script
        if len(words) != 1:
            return _SEVERAL if words else OTHER, script
        if script == _CHINESE[0]:
            return _CHARACTERS, script
        if self.words is None:
            return _WORDS_OR_PARTS, script
        is_whole = is_chinese_word or self._is_whole(piece, text, words[0], vocabulary.notation)
        return _WORDS if is_whole else _PARTS, script

    def _is_whole(self, piece: str, text: str, word: str, notation: Notation) -> bool:
        match notation:
            case Notation.WORDS:
                return True
            case Notation.END_MARK:
                is_bounded, word = piece.endswith(END_MARK) or not text.endswith(word), word[::-1]
            case Notation.CONTINUATION:
                is_bounded = not piece.startswith(CONTINUATION)
            case _:
                is_bounded = not text.startswith(word)
        words, counts = self._by_initial.get(word[0], ([], []))
        first = bisect.bisect_left(words, word)
        if not is_bounded or words[first : first + 1] != [word]:
            return False
        end = bisect.bisect_left(words, word + "\U0010ffff")
        return counts[first + 1] - counts[first] >= _WHOLE_SHARE * (counts[end] - counts[first])

    def _count_words(self, words: WordCounts, notation: Notation) -> Work[None]:
        """Sorts the words so that all with one beginning are neighbours, or with one ending for `</w>`."""
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        direction = -1 if notation is Notation.END_MARK else 1
        for start in range(0, len(words.counts), _SLICE):
            part = slice(start, start + _SLICE)
            for text, count in zip(
                words.words.select(part).tolist(), words.counts[part].tolist(), strict=True
            ):
                for word in _SPACED_WORD.findall(text.decode(errors="replace")):
                    key = word[::direction]
                    counts[key[0]][key] += count
            yield Progress(Stage.PREPARING, start, len(words.counts))
        by_initial = {}
        # One letter at a time, because sorting holds the GIL and would stall the window.
        while counts:
            initial, group = counts.popitem()
            ordered = sorted(group)
            by_initial[initial] = (ordered, [0, *itertools.accumulate(map(group.__getitem__, ordered))])
            yield Progress(Stage.PREPARING)
        self._by_initial = by_initial


def _pruning_order(history: UnigramHistory) -> Int64Array:
    """The ids of the largest model, with those that pruning removes last in front."""
    learned = history.largest - history.smallest
    last_first = np.concatenate([each.pieces for each in reversed(history.rounds)])
    pool_ids, first_seen = np.unique(last_first, return_index=True)
    kept = next(each for each in reversed(history.rounds) if len(each.pieces) >= learned).pieces[:learned]
    ranks = first_seen[np.searchsorted(pool_ids, kept)]
    return np.append(np.arange(history.smallest), history.smallest + np.argsort(ranks))
