"""Drops the pieces that a corpus needs least, one at a time. What a piece covered goes to its stand-ins."""

import heapq
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from tokstudio.adapt.adaptation import Adaptation, AdaptationKind, AdaptedTokenizer, adaptable
from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus, CorpusLike, Reading
from tokstudio.formats.old.blueprint import Blueprint, Method
from tokstudio.formats.old.blueprints import blueprint_of
from tokstudio.tokenizer.nbest import ScoredPieces
from tokstudio.tokenizer.spec import IdTable
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import CONTINUATION
from tokstudio.trainers.algorithm import Goal
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, as_part, finish

_SLICE = 500


class Shrinking(Adaptation):
    def __init__(self, base: Tokenizer, order: Int32Array) -> None:
        """The ids that may go, the first to go first."""
        super().__init__(base)
        self.order, self._present = order, np.flatnonzero(list(map(bool, base.vocabulary.pieces)))
        self.largest = len(self._present)
        self.smallest = self.largest - len(order)

    def at_size(self, size: int) -> Work[AdaptedTokenizer]:
        if size < self.smallest:
            raise TokstudioError(
                "A vocabulary of {size:,} cannot hold this tokenizer's alphabet and special tokens. The "
                "smallest size that works is {smallest:,}.",
                size=size,
                smallest=self.smallest,
            )
        if size > self.largest:
            raise TokstudioError(
                "This tokenizer has only {largest:,} pieces. Choose a smaller size than that.",
                largest=self.largest,
            )
        yield Progress(Stage.WRITING)
        kept = np.setdiff1d(self._present, self.order[: self.largest - size]).tolist()
        published = self._blueprint.with_only(kept)
        yield Progress(Stage.LOADING)
        return AdaptedTokenizer(published, IdTable("id_map", {old: new for new, old in enumerate(kept)}))


def shrinking(base: Tokenizer, corpus: Corpus) -> Work[Shrinking]:
    base = yield from adaptable(base, AdaptationKind.SHRINK)
    blueprint = blueprint_of(base)
    frequencies, done = np.zeros(base.vocab_size), 0
    for source in corpus.parts():
        work = token_statistics(base, Corpus((source,)))
        frequencies += (
            source.weight * (yield from as_part(work, done, 2 * corpus.size, source.size)).frequencies
        )
        done += source.size
    if not frequencies.any():
        raise TokstudioError("The corpus has no words to learn from. Add some text or a file.")
    uses = Counter({piece: frequencies[place] for piece, place in blueprint.ids.items()})
    order = yield from as_part(_dropping_order(blueprint, uses), 1, 2)
    return Shrinking(base, np.array([blueprint.ids[piece] for piece in order], np.int32))


def _dropping_order(blueprint: Blueprint, uses: Counter[str]) -> Work[list[str]]:
    """The cost of a piece is the tokens that dropping it adds. Among equals, the highest id goes first."""
    kept = blueprint.scores() if blueprint.method is Method.VITERBI else dict.fromkeys(blueprint.ids, 0.0)
    mark = CONTINUATION * (blueprint.method is Method.LONGEST_MATCH)
    longer = [
        piece for piece in kept if len(blueprint.symbols_of(piece)) > 1 + len(mark) * piece.startswith(mark)
    ]
    built_from: dict[str, list[str]] = {}
    for done, piece in enumerate(longer if blueprint.method is Method.MERGES else ()):
        built_from[piece] = _last_parts(blueprint, piece)
        if done % _SLICE == 0:
            yield Progress(Stage.PREPARING, done, 2 * len(longer))
    needed_by = Counter(part for parts in built_from.values() for part in parts)
    stand_ins = built_from.get if built_from else _recutter(blueprint, kept)
    queue = [(uses[piece], -blueprint.ids[piece], piece) for piece in longer if not needed_by[piece]]
    heapq.heapify(queue)
    order: list[str] = []
    while queue:
        bound, place, piece = heapq.heappop(queue)
        score = kept.pop(piece)
        parts = stand_ins(piece) if uses[piece] or built_from else []
        cost = uses[piece] * (len(parts or []) - 1)
        if parts is None or cost > bound:
            # One that nothing can stand in for stays, or the corpus would lose text.
            kept[piece] = score
            if parts is not None:
                heapq.heappush(queue, (cost, place, piece))
            continue
        order.append(piece)
        for part in parts:
            uses[part] += uses[piece]
            needed_by[part] -= 1
            if part in built_from and not needed_by[part]:
                heapq.heappush(queue, (uses[part], -blueprint.ids[part], part))
        if len(order) % _SLICE == 0:
            yield Progress(Stage.PREPARING, len(built_from) + len(order), len(built_from) + len(longer))
    return order


def _last_parts(blueprint: Blueprint, piece: str) -> list[str]:
    """The two that merge into it last. Where no merge leads to it, all that merging leaves."""
    symbols = blueprint.symbols_of(piece)
    for _ in blueprint.merges_of(symbols):
        if len(symbols) == 2:
            break
    return symbols


def _recutter(blueprint: Blueprint, kept: dict[str, float]) -> Callable[[str], list[str] | None]:
    """Cuts a piece with the pieces that are kept at the time, if it can."""
    lattice = ScoredPieces(kept)

    def by_viterbi(piece: str) -> list[str] | None:
        parts = lattice.cuts(piece, 1)[0][1]
        return parts if all(part in kept for part in parts) else None

    def by_longest_match(piece: str) -> list[str] | None:
        parts = []
        while piece != CONTINUATION:
            shortest = len(CONTINUATION) * piece.startswith(CONTINUATION)
            end = next((end for end in range(len(piece), shortest, -1) if piece[:end] in kept), None)
            if end is None:
                return None
            parts.append(piece[:end])
            piece = CONTINUATION + piece[end:]
        return parts

    return by_viterbi if blueprint.method is Method.VITERBI else by_longest_match


def shrink(tokenizer: Tokenizer, corpus: CorpusLike, vocab_size: int, **reading: Any) -> Tokenizer:
    """Keeps the `vocab_size` pieces that a corpus needs most, with the special tokens and the alphabet.

    Further keywords say how the corpus is read.
    """
    Goal(vocab_size)
    return finish(finish(shrinking(tokenizer, Corpus.of(corpus, Reading.of(reading)))).at_size(vocab_size))
