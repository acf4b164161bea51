"""Drops the pieces that a corpus needs least. Text that used one is then encoded with smaller pieces."""

import heapq
from collections import Counter
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from tokstudio.adapt.adaptation import NO_OPTIONS, Adaptation, AdaptationKind, AdaptationOptions, adaptable
from tokstudio.adapt.named_tokens import named_ids
from tokstudio.adapt.scripts import Characters
from tokstudio.adapt.trade import Trade, text_of, trade_of, uses_of
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.models.nbest import PieceLattice
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.tokenizer import IdTable, Tokenizer
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation, Vocabulary
from tokstudio.utils.arrays import Float64Array, Int32Array
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, as_part

_SLICE = 500


class Shrinking(Adaptation):
    kind = AdaptationKind.SHRINK

    def __init__(
        self, base: Tokenizer, order: Int32Array, options: AdaptationOptions, uses: Float64Array | None = None
    ) -> None:
        """`order` has the ids that may be dropped, the least needed first. `uses` is from `uses_of`."""
        self.base, self.order, self.options, self._uses = base, order, options, uses
        self._present = np.flatnonzero(list(map(bool, base.vocabulary.pieces)))
        self.largest = len(self._present)
        self.smallest = self.largest - len(order)

    def at_size(self, size: int) -> Work[Tokenizer]:
        is_bytes = self.base.vocabulary.notation is Notation.BYTES
        if size < self.smallest and not (is_bytes or self.options.drop_alphabet):
            raise TokstudioError(
                "A vocabulary of {size:,} cannot hold this tokenizer's alphabet and special tokens. The "
                "smallest size that works is {smallest:,}. To go lower, drop unused characters "
                "(--drop-alphabet).",
                size=size,
                smallest=self.smallest,
            )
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
        return self._adapted(
            self.base.spec.keeping(kept), IdTable("id_map", {old: new for new, old in enumerate(kept)})
        )

    def arguments_for(self, adapted: Tokenizer) -> dict[str, object]:
        return {"vocab_size": adapted.vocab_size, **vars(self.options)}

    def trade(self, shrunk: Tokenizer, corpus: Corpus) -> Work[Trade]:
        if self._uses is None:  # A project does not store them.
            self._uses = yield from uses_of(self.base, corpus)
        return (yield from trade_of(self.base, self._uses, shrunk, corpus))

    def effects(self, adapted: Tokenizer, corpus: Corpus) -> Work[list[Message]]:
        return (yield from self.trade(adapted, corpus)).messages()


def shrinking(base: Tokenizer, corpus: Corpus, options: AdaptationOptions = NO_OPTIONS) -> Work[Shrinking]:
    yield from adaptable(base, AdaptationKind.SHRINK)
    frequencies = yield from as_part(uses_of(base, corpus), 0, 2)
    if not frequencies.any():
        raise TokstudioError("The corpus has no words to learn from. Add some text or a file.")
    ids, named = base.vocabulary.ordinary_ids, named_ids(base)
    uses = Counter({piece: frequencies[index] for piece, index in ids.items()})
    pieces = yield from as_part(_dropping_order(base.spec, uses, named), 1, 2)
    order = [ids[piece] for piece in pieces]
    if options != NO_OPTIONS:
        unused = next((place for place, piece in enumerate(pieces) if uses[piece]), len(pieces))
        needed = named.union(np.flatnonzero(frequencies).tolist())
        order[:unused] = yield from _with_alphabet(base.vocabulary, order[:unused], needed, options)
    return Shrinking(base, np.array(order, np.int32), options, frequencies)


def _with_alphabet(
    vocabulary: Vocabulary, unused: list[int], needed: set[int], options: AdaptationOptions
) -> Work[list[int]]:
    """The unused pieces and then the characters that may go, with those of other scripts first."""
    texts: dict[int, str] = {}
    for index in vocabulary.ordinary_ids.values():
        texts[index] = text_of(vocabulary, index)
        if len(texts) % (20 * _SLICE) == 0:
            yield Progress(Stage.PREPARING, 1, 1)
    others = Characters.outside(options.scripts) if options.scripts else None
    alphabet = []
    if vocabulary.notation is not Notation.BYTES:
        absent = set("".join(texts.values())).difference(" ", *(texts.get(index, "") for index in needed))
        if others and not options.drop_alphabet:
            absent = set(filter(others.occur_in, absent))
        alphabet = [
            index
            for index in texts.keys() - set(unused)
            if not absent.isdisjoint(texts[index]) and vocabulary.pieces[index] not in BYTE_PIECES
        ]
    order = unused + sorted(alphabet, key=lambda index: (-len(texts[index]), -index))
    # The sort is stable, so a piece still goes before its parts.
    return sorted(order, key=lambda index: not others.occur_in(texts[index])) if others else order


def _dropping_order(spec: TokenizerSpec, uses: Counter[str], named: set[int]) -> Work[list[str]]:
    """The cost of a piece is the tokens that dropping it adds. Among equals, the highest id goes first.

    The uses of each dropped piece are added to those of its parts.
    """
    ids = spec.vocabulary.ordinary_ids
    replacer = _REPLACERS[type(spec.model)](spec.model)
    longer = list(filter(replacer.is_divisible, ids))
    built_from: dict[str, list[str]] = {}
    for done, piece in enumerate(longer if isinstance(replacer, _MergeReplacer) else ()):
        built_from[piece] = replacer.parts_of(piece) or []
        if done % _SLICE == 0:
            yield Progress(Stage.PREPARING, done, 2 * len(longer))
    needed_by = Counter(part for parts in built_from.values() for part in parts)
    needed_by.update(piece for piece in longer if ids[piece] in named)
    queue = [(uses[piece], -ids[piece], piece) for piece in longer if not needed_by[piece]]
    heapq.heapify(queue)
    order: list[str] = []
    while queue:
        bound, index, piece = heapq.heappop(queue)
        replacer.set_kept(piece, False)
        parts = built_from[piece] if built_from else replacer.parts_of(piece) if uses[piece] else []
        cost = uses[piece] * (len(parts or []) - 1)
        if parts is None or cost > bound:
            # A piece that no others can replace stays, or the corpus would lose text.
            replacer.set_kept(piece, True)
            if parts is not None:
                heapq.heappush(queue, (cost, index, piece))
            continue
        order.append(piece)
        for part in parts:
            uses[part] += uses[piece]
            needed_by[part] -= 1
            if part in built_from and not needed_by[part]:
                heapq.heappush(queue, (uses[part], -ids[part], part))
        if len(order) % _SLICE == 0:
            yield Progress(Stage.PREPARING, len(built_from) + len(order), len(built_from) + len(longer))
    return order


class _Replacer(Protocol):
    """Finds the tokens that replace a dropped piece."""

    def is_divisible(self, piece: str) -> bool:
        """Whether it has several symbols that are all pieces, so that text still encodes without it."""

    def set_kept(self, piece: str, is_kept: bool) -> None: ...

    def parts_of(self, piece: str) -> list[str] | None:
        """None if the kept pieces cannot spell it."""


class _MergeReplacer:
    def __init__(self, model: BPE) -> None:
        self._model = model

    def is_divisible(self, piece: str) -> bool:
        symbols, ids = self._model.initial_symbols(piece), self._model.vocabulary.model_ids
        suffix = self._model.end_of_word_suffix * self._model.ignore_merges
        # Looked up whole, a piece without the suffix can be a word too, whose last symbol has the suffix.
        return len(symbols) > 1 and all(
            symbol in ids for symbol in (*symbols, symbols[-1].removesuffix(suffix) + suffix)
        )

    def set_kept(self, piece: str, is_kept: bool) -> None:
        """A piece's parts outlast it, so nothing changes."""

    def parts_of(self, piece: str) -> list[str] | None:
        """The two pieces of its last merge. If no merge creates it, the pieces that merging ends with."""
        symbols = self._model.initial_symbols(piece)
        for _ in self._model.merge_steps(symbols):
            if len(symbols) == 2:
                break
        return symbols


class _LongestMatchReplacer:
    def __init__(self, model: WordPiece) -> None:
        self._model, self._kept = model, model.every_piece.copy()

    def is_divisible(self, piece: str) -> bool:
        prefix, ids = self._model.continuing_subword_prefix, self._model.vocabulary.model_ids
        text = piece.removeprefix(prefix)
        first = piece[: len(piece) - len(text) + 1]
        return len(text) > 1 and first in ids and all(prefix + character in ids for character in text[1:])

    def set_kept(self, piece: str, is_kept: bool) -> None:
        self._kept[self._model.vocabulary.model_ids[piece]] = is_kept

    def parts_of(self, piece: str) -> list[str] | None:
        text = piece.removeprefix(self._model.continuing_subword_prefix)
        found = list(self._model.matches(text, self._kept, continues=text != piece))
        is_whole = "".join(part for _, part in found) == text
        return [self._model.vocabulary.pieces[index] for index, _ in found] if is_whole else None


class _ViterbiReplacer:
    def __init__(self, model: Unigram) -> None:
        self._scores, self._kept = model.piece_scores, dict(model.piece_scores)
        self._lattice = PieceLattice(self._kept)

    def is_divisible(self, piece: str) -> bool:
        return (
            len(piece) > 1 and piece in self._scores and all(character in self._scores for character in piece)
        )

    def set_kept(self, piece: str, is_kept: bool) -> None:
        if is_kept:
            self._kept[piece] = self._scores[piece]
        else:
            del self._kept[piece]

    def parts_of(self, piece: str) -> list[str] | None:
        parts = self._lattice.best(piece, 1)[0][1]
        return parts if all(part in self._kept for part in parts) else None


_REPLACERS: dict[type[Model], Callable[[Any], _Replacer]] = {
    BPE: _MergeReplacer,
    WordPiece: _LongestMatchReplacer,
    Unigram: _ViterbiReplacer,
}
