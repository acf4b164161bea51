"""The replay of Unigram: each step is a round that drops the cheapest pieces."""

import functools
import math

import numpy as np

from tokstudio.explain.piece_names import quoted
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
from tokstudio.tokenizer.models.nbest import PieceLattice
from tokstudio.tokenizer.models.unigram import TIE
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.trainers.unigram.history import UnigramHistory
from tokstudio.trainers.unigram.textbook import TextbookPruner
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work

_SLICE_PIECES = 20_000
_SLICE_CHARACTERS = 1000


class PruningReplay:
    def __init__(self, history: UnigramHistory, size: int) -> None:
        self._history = history
        self._alphabet = history.start.pieces[history.start.first_ordinary_id :]
        # A tiny corpus fits the chosen size from the start. Its replay goes on down to the characters.
        self._drops_none = self.size_at(0) <= size
        self._last_size = history.smallest if self._drops_none else size

    @property
    def steps(self) -> int:
        return sum(self.size_at(step) >= self._last_size for step in range(1, len(self._history.rounds)))

    def size_at(self, step: int) -> int:
        return self._history.smallest + len(self._history.rounds[step].pieces)

    def frame(self, step: int) -> Work[Frame]:
        if self._drops_none:
            yield from self._history.prune_to(self._last_size)
        earlier = max(0, step - 1)
        before, after = (yield from self._scores_in(earlier)), (yield from self._scores_in(step))
        if len(self._history.rounds[earlier].costs):
            candidates = self._estimated(earlier, before, after)
        else:
            candidates = yield from self._exact(before, after)
        dropped = [each for each in candidates if each.is_chosen]
        likeliest = sorted(before, key=before.__getitem__, reverse=True)[:MOST_ROWS]
        changes = [
            Change(piece, math.exp(before[piece]), math.exp(after[piece]) if piece in after else None)
            for piece in dict.fromkeys([*(each.pieces[0] for each in dropped[-1:]), *likeliest])
        ]
        lattices, history = (PieceLattice(before), PieceLattice(after)), self._history
        learned, others = history.rounds[step].pieces, history.start.pieces[: history.start.first_ordinary_id]
        return Frame(
            step,
            self._sentence(step, len(before) - len(after), dropped, candidates),
            (yield from self._words(*lattices)),
            len(history.words.counts),
            candidates,
            len(before) - len(self._alphabet),
            changes,
            (
                (yield from self._total_loss(earlier, lattices[0])),
                (yield from self._total_loss(step, lattices[1])),
            ),
            (
                PieceGroup(len(learned), history.pieces_at(learned[:MOST_PIECES])),
                PieceGroup(len(self._alphabet), self._alphabet[:MOST_PIECES]),
                PieceGroup(len(others), others[:MOST_PIECES]),
            ),
        )

    def _total_loss(self, step: int, lattice: PieceLattice) -> Work[float]:
        """If all words are listed, the sum of their losses. The recorded loss is one EM update older."""
        counted, total = self._history.words, 0.0
        if len(counted.counts) > MOST_ROWS:
            return self._history.rounds[step].loss
        for text, count in zip(counted.words.tolist(), counted.counts.tolist(), strict=True):
            total += count * (yield from self._loss_of(text, lattice))
        return total

    def _loss_of(self, text: bytes, lattice: PieceLattice) -> Work[float]:
        """The textbook form counts a word's best segmentation, and EM all of them."""
        combine = np.logaddexp if self._history.start.has_byte_pieces else max
        word, scores = text.decode().replace(" ", METASPACE), [0.0]
        for end in range(1, len(word) + 1):
            # Training leaves out the characters that are not in the alphabet.
            ways = [
                scores[start] + score * (piece in lattice.scores)
                for start, piece, score in lattice.ending_at(word, end)
            ]
            scores.append(float(functools.reduce(combine, ways)))
            if end % _SLICE_CHARACTERS == 0:
                yield Progress(Stage.ENCODING, end, len(word))
        return abs(scores[-1])

    def _scores_in(self, step: int) -> Work[dict[str, float]]:
        pieces, listed = self._history.rounds[step].pieces, self._history.rounds[step].scores.tolist()
        scores = dict(zip(self._alphabet, listed, strict=False))
        for start in range(0, len(pieces), _SLICE_PIECES):
            names = self._history.pieces_at(pieces[start : start + _SLICE_PIECES])
            scores.update(zip(names, listed[len(self._alphabet) + start :], strict=False))
            yield Progress(Stage.PREPARING, start, len(pieces))
        return scores

    def _estimated(self, step: int, before: dict[str, float], after: dict[str, float]) -> list[Candidate]:
        """The pieces on either side of the threshold between dropped and kept."""
        pieces, _, costs, _ = self._history.rounds[step]
        threshold = len(after) - len(self._alphabet)
        near = slice(max(0, threshold - MOST_ROWS + 3), threshold + 3)
        return [
            Candidate((piece,), math.exp(before[piece]), cost, "", piece not in after, False)
            for piece, cost in zip(self._history.pieces_at(pieces[near]), costs[near].tolist(), strict=True)
        ][::-1]

    def _exact(self, before: dict[str, float], after: dict[str, float]) -> Work[list[Candidate]]:
        pieces = [piece for piece in before if len(piece) > 1]
        if not pieces:
            return []
        pruner = TextbookPruner(self._history.words, self._history.start, max(map(len, pieces)))
        pruner.counts = {piece: pruner.counts[piece] for piece in before}
        total, costs = sum(pruner.counts.values()), {}
        list(pruner.estimate())
        for piece in pieces:
            costs[piece] = max(0.0, round(pruner.cost_of(piece), 9))
            yield Progress(Stage.PREPARING, len(costs), len(pieces))
        least = min(costs.values())
        return [
            Candidate(
                (piece,),
                math.exp(before[piece]),
                costs[piece],
                f"{pruner.counts[piece]:,} / {total:,}",
                piece not in after,
                index > 0 and costs[piece] <= least + TIE,
            )
            for index, piece in enumerate(sorted(pieces, key=lambda piece: (piece in after, costs[piece])))
        ]

    def _sentence(
        self, step: int, count: int, dropped: list[Candidate], candidates: list[Candidate]
    ) -> Message:
        if not step and self._drops_none:
            return Message(
                "All {size:,} pieces fit the chosen size, so training drops none. The steps show what a"
                " smaller size would drop.",
                size=self.size_at(0),
            )
        if not step:
            return Message(
                "At the start there are {size:,} pieces, far too many. Each step drops the pieces whose"
                " removal raises the loss least.",
                size=self.size_at(0),
            )
        if count > 1:
            return Message(
                "The {count:,} pieces whose removal raises the loss least are dropped. {size:,} remain.",
                count=count,
                size=self.size_at(step),
            )
        values = {"piece": quoted(dropped[0].pieces[0]), "cost": dropped[0].score}
        if any(each.is_tied for each in candidates):
            return Message(
                "Dropping {piece} adds {cost:.4g} to the loss. Others tie with it, and the rarest, then the"
                " longest, goes first.",
                **values,
            )
        return Message(
            "Dropping {piece} adds {cost:.4g} to the loss, less than any other piece, so it goes.", **values
        )

    def _words(self, before: PieceLattice, after: PieceLattice) -> Work[list[SegmentedWord]]:
        counted = self._history.words
        shown = np.arange(len(counted.counts))
        if len(shown) > MOST_ROWS:
            # The most frequent words are single pieces to the end, so prefer longer ones, which change.
            shown = np.argsort(-counted.counts * np.minimum(counted.words.lengths, 12) ** 4.0, kind="stable")
            shown = shown[counted.words.lengths[shown] > 3][: 10 * MOST_ROWS]
        words = []
        for text, count in zip(
            counted.words.select(shown).tolist(), counted.counts[shown].tolist(), strict=True
        ):
            word = text.decode().replace(" ", METASPACE)[:LONGEST_WORD]
            (best, pieces), *others = after.best(word, 2)
            earlier = before.best(word, 1)[0][1]
            changed = [index for index, piece in enumerate(pieces) if piece not in earlier]
            is_tie = any(best - score < TIE for score, _ in others)
            words.append((text, SegmentedWord(count, pieces, changed, is_tie)))
            yield Progress(Stage.ENCODING, len(words), len(shown))
        if len(words) > MOST_ROWS:
            words.sort(key=lambda each: not each[1].changed)
        listed = []
        for text, each in words[:MOST_ROWS]:
            listed.append(each._replace(loss=each.occurrences * (yield from self._loss_of(text, after))))
        return listed
