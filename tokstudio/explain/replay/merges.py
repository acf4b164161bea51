"""The replay of BPE and WordPiece: segment the corpus as it was before a step, and count its pairs."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tokstudio.explain.piece_names import pair_name, piece_name
from tokstudio.explain.replay.frames import (
    LONGEST_WORD,
    MOST_PIECES,
    MOST_ROWS,
    Candidate,
    Change,
    Frame,
    PieceGroup,
    SegmentedWord,
)
from tokstudio.kernels.text.word_table import WordTable
from tokstudio.kernels.text.words import Words
from tokstudio.kernels.training.merge_queue import score_of
from tokstudio.kernels.training.merge_state import FREQUENCY, NONE, RATIO
from tokstudio.kernels.training.merging import keeps_characters_whole
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, END_MARK, Vocabulary
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.utils.arrays import Int32Array, Int64Array, bounds_of, read_only, with_capacity
from tokstudio.utils.errors import Message, phrase
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import character_start

_SLICE_BYTES = 1 << 18

_SENTENCES = {
    (True, False): phrase("{pair} occurs {count:,} times, more than any other pair, so it becomes {piece}."),
    (True, True): phrase(
        "{pair} occurs {count:,} times, tied with {rival}. It comes first in the corpus, so it becomes "
        "{piece}."
    ),
    (False, False): phrase("{pair} has the best score, {score:.4g}, so it becomes {piece}."),
    (False, True): phrase(
        "{pair} scores {score:.4g}, tied with {rival}. It comes first in the corpus, so it becomes {piece}."
    ),
}
"""Keyed by (the score is the count, there is a tie)."""


class _CorpusCounts(NamedTuple):
    symbols: Int64Array
    pairs: Int32Array
    """In order of first appearance."""
    pair_counts: Int64Array
    words_with_winner: Int64Array


class MergeReplay:
    _LEADING_PIECES = 2
    """How many pieces of a long word are shown before the first that the step changes."""

    def __init__(self, history: MergeHistory, size: int) -> None:
        self._history, self._first_id = history, history.start.first_learned_id
        self.steps = max(0, min(size, history.largest) - history.smallest)
        self.has_formula = history.rules.scoring != FREQUENCY

    def size_at(self, step: int) -> int:
        return self._history.smallest + step

    def frame(self, step: int) -> Work[Frame]:
        history, before = self._history, max(0, step - 1)
        winner = tuple(history.pairs[before].tolist()) if step else ()
        counts = yield from self._count_corpus(before, winner)
        candidates, pairs, eligible = self._candidates(counts, winner)
        tokens = int(history.tokens[before]), int(history.tokens[step])
        # Most of a byte-level alphabet is unused, so the symbols in the corpus are listed apart.
        in_use = counts.symbols[: self._first_id] > 0
        in_use[history.pairs[:step][history.pairs[:step] < self._first_id]] = True
        return Frame(
            step,
            self._sentence(step, candidates, pairs),
            self._words(step, counts),
            len(history.words.counts),
            candidates,
            eligible,
            self._changes(step, counts.symbols, winner, tokens[0] - tokens[1]),
            tokens,
            (
                self._group(self._first_id + np.arange(step)[::-1]),
                self._group(np.flatnonzero(in_use)),
                self._group(np.flatnonzero(~in_use)),
            ),
        )

    def _group(self, symbols: Int64Array) -> PieceGroup:
        return PieceGroup(len(symbols), list(map(self._name, symbols[:MOST_PIECES].tolist())))

    @functools.cached_property
    def _vocabulary(self) -> Vocabulary:
        return self._history.start.with_learned(self._history.learned)

    @functools.cached_property
    def _lengths_and_edges(self) -> Int64Array:
        """For each symbol: its length, and the masks of what may join it on its left and on its right."""
        shapes = np.column_stack((self._history.base.lengths, self._history.base.edges)).tolist()
        for left, right in self._history.pairs.tolist():
            shapes.append([shapes[left][0] + shapes[right][0], shapes[left][1], shapes[right][2]])
        return np.array(shapes, np.int64)

    @functools.cached_property
    def _missing_bytes(self) -> Int64Array:
        missing = np.broadcast_to(self._history.base.missing_bytes, self._first_id).tolist()
        for left, right in self._history.pairs.tolist():
            missing.append(missing[left] + missing[right])
        return np.array(missing, np.int64)

    def _name(self, symbol: int) -> str:
        return self._vocabulary.readable(symbol)

    def _count_corpus(self, steps: int, winner: tuple[int, ...]) -> Work[_CorpusCounts]:
        counted, encode = self._history.words, self._history.after(steps)
        symbols = np.zeros(len(self._lengths_and_edges), np.int64)
        table, pair_counts = WordTable(), np.zeros(0, np.int64)
        with_winner = [np.empty(0, np.int64)]
        for part in counted.words.slices(_SLICE_BYTES):
            ids, _, sizes = encode(counted.words.select(part))
            word_of = np.repeat(np.arange(part.start, part.stop), sizes)
            np.add.at(symbols, ids, counted.counts[word_of])
            starts = np.flatnonzero(word_of[:-1] == word_of[1:]).astype(np.int32)
            # WordTable can number the pairs, since two adjacent int32 ids are a word of eight bytes.
            found = table.add(
                Words(read_only(ids.view(np.uint8)), np.column_stack((4 * starts, 4 * starts + 8)))
            )
            pair_counts = with_capacity(pair_counts, table.size)
            np.add.at(pair_counts, found, counted.counts[word_of[starts]])
            if winner:
                with_winner.append(
                    word_of[starts[(ids[starts] == winner[0]) & (ids[starts + 1] == winner[1])]]
                )
            yield Progress(Stage.PREPARING, part.stop, len(counted.counts))
        pairs = table.words.text.view(np.int32).reshape(-1, 2)
        return _CorpusCounts(
            symbols, pairs, pair_counts[: table.size], np.unique(np.concatenate(with_winner))
        )

    def _candidates(
        self, counts: _CorpusCounts, winner: tuple[int, ...]
    ) -> tuple[list[Candidate], list[tuple[int, ...]], int]:
        """The leading pairs, their ids, and the number of pairs that are allowed to merge."""
        rules, total = self._history.rules, int(counts.symbols.sum())
        lefts, rights = self._lengths_and_edges[counts.pairs.T]
        may_join = (lefts[:, 2] & rights[:, 1] != 0) & (
            lefts[:, 0] + rights[:, 0] <= (rules.max_length or math.inf)
        )
        may_join &= keeps_characters_whole(*self._missing_bytes[counts.pairs.T])
        eligible = np.flatnonzero(may_join & (counts.pair_counts >= rules.min_frequency))
        rows = np.column_stack((counts.pair_counts[eligible], counts.symbols[counts.pairs[eligible]]))
        scores = rows[:, 0]
        if self.has_formula:
            scores = np.array([score_of(rules.scoring, *row, total) for row in rows.tolist()])  # type: ignore[call-arg]
        leading: list[Candidate] = []
        pairs, allowed = [], len(eligible)
        # Among equals the winner leads, whichever rule broke the tie.
        is_winner = (counts.pairs[eligible] == (winner or (NONE, NONE))).all(axis=1)
        for index in np.lexsort((~is_winner, -scores)):
            pair, score = tuple(counts.pairs[eligible[index]].tolist()), float(scores[index])
            if pair == winner or not self._is_reserved(*pair):
                together, left, right = rows[index].tolist()
                formula = _formula(rules.scoring, together, left, right, total)
                is_tied = bool(leading) and score == leading[0].score
                leading.append(
                    Candidate(tuple(map(self._name, pair)), together, score, formula, pair == winner, is_tied)
                )
                pairs.append(pair)
            else:
                allowed -= 1
            if len(leading) == MOST_ROWS:
                break
        return leading, pairs, allowed

    def _is_reserved(self, left: int, right: int) -> bool:
        vocabulary = self._vocabulary
        piece = vocabulary.notation.join(vocabulary.pieces[left], vocabulary.pieces[right])
        text = (vocabulary.bytes_of(left) + vocabulary.bytes_of(right)).decode(errors="replace")
        names = [piece] if piece == text + END_MARK else [piece, text]
        return any(
            name in (*vocabulary.special_ids, END_MARK) or BYTE_PIECE.fullmatch(name) for name in names
        )

    def _sentence(self, step: int, candidates: list[Candidate], pairs: list[tuple[int, ...]]) -> Message:
        if not candidates:
            return Message(
                "There is nothing to merge: no word has a pair that may join. WordPiece, for one, makes each "
                "Chinese character a word, unless its options say otherwise."
            )
        if not step:
            return Message(
                "At the start, the corpus is {count:,} single symbols. Each step joins one pair of "
                "neighbours.",
                count=int(self._history.tokens[0]),
            )
        rivals = [
            pair for pair, each in zip(pairs, candidates, strict=True) if each.is_tied and not each.is_chosen
        ]
        return Message(
            _SENTENCES[not self.has_formula, bool(rivals)],
            pair=pair_name(self._vocabulary, *self._history.pairs[step - 1].tolist()),
            count=int(self._history.counts[step - 1]),
            score=float(self._history.scores[step - 1]),
            rival=pair_name(self._vocabulary, *rivals[0]) if rivals else "",
            piece=piece_name(self._vocabulary, self._first_id + step - 1),
        )

    def _words(self, step: int, counts: _CorpusCounts) -> list[SegmentedWord]:
        """Every word of a tiny corpus; otherwise the most frequent words that the step changes."""
        counted = self._history.words
        shown = np.arange(len(counted.counts))
        if len(shown) > MOST_ROWS:
            shown = counts.words_with_winner if step else shown
            shown = shown[np.argsort(-counted.counts[shown], kind="stable")[:MOST_ROWS]]
        tokens = self._history.after(step)(counted.words.select(shown))
        words = np.split(tokens.ids, bounds_of(tokens.sizes)[1:-1])
        new = self._first_id + step - 1 if step else NONE
        return list(self._segmented_words(words, counted.counts[shown].tolist(), new))

    def _segmented_words(
        self, words: list[Int32Array], counts: list[int], new: int
    ) -> Iterator[SegmentedWord]:
        for ids, count in zip(words, counts, strict=True):
            skipped = max(0, int((ids == new).argmax()) - self._LEADING_PIECES) if len(ids) > 8 else 0
            names = ["…"] * (skipped > 0) + list(map(self._name, ids[skipped:][:LONGEST_WORD].tolist()))
            changed = (np.flatnonzero(ids[skipped:] == new) + (skipped > 0)).tolist()
            parts = list(map(self._vocabulary.bytes_of, ids.tolist()))
            is_hidden = any(part.decode(errors="ignore").encode() != part for part in parts)
            word = b"".join(parts)
            shown = word[character_start(word, sum(map(len, parts[:skipped]))) :]
            yield SegmentedWord(count, names, changed, text=shown.decode(errors="ignore") * is_hidden)

    def _changes(self, step: int, before: Int64Array, winner: tuple[int, ...], merged: int) -> list[Change]:
        after, changed = before.copy(), [self._first_id + step - 1, *winner] if step else []
        for symbol, sign in zip(changed, (1, -1, -1), strict=False):
            after[symbol] += sign * merged
        commonest = np.argsort(-before, kind="stable")[: min(MOST_ROWS, np.count_nonzero(before))].tolist()
        return [
            Change(self._name(symbol), int(before[symbol]), int(after[symbol]))
            for symbol in dict.fromkeys(changed + commonest)
        ]


def _formula(scoring: int, together: int, left: int, right: int, total: int) -> str:
    if scoring == FREQUENCY:
        return ""
    if scoring == RATIO:
        return f"{together:,} / ({left:,} × {right:,})"
    return f"{together:,} × ln({together:,} × {total:,} / ({left:,} × {right:,}))"
