"""Extends a BPE tokenizer: encode a corpus with it, and learn more merges over those tokens."""

import dataclasses
import functools
from typing import NamedTuple, cast

import numpy as np

from tokstudio.adapt.adaptation import NO_OPTIONS, Adaptation, AdaptationKind, AdaptationOptions, adaptable
from tokstudio.adapt.base_vocabulary import base_vocabulary_of, extension_constraints, missing_symbols
from tokstudio.adapt.scripts import Characters
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import count_corpus
from tokstudio.corpus.samples import SAMPLES
from tokstudio.kernels.training.merge_state import MergeSettings
from tokstudio.tokenizer.byte_letters import from_byte_letters
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.tokenizer import IdTable, Tokenizer
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation
from tokstudio.trainers.algorithm import Goal
from tokstudio.trainers.history import Curve
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.trainers.merging.learning import merging
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, as_part, finish

_MIN_FREQUENCY = 2
SCRIPTS_ADVICE = Message("To prevent that, name the scripts to add, such as Han for Chinese.")
_EXAMPLES, _EXAMPLE_LENGTH = 3, 16


class _Step(NamedTuple):
    piece: str
    parts: tuple[str, ...]
    """The left and right piece of the merge that creates this piece; empty for a character."""
    saved: int
    old_ids: list[int]
    merges: int
    """The number of the history's merges that are done after this step."""


class Extension(Adaptation):
    kind = AdaptationKind.EXTEND

    def __init__(self, base: Tokenizer, history: MergeHistory, options: AdaptationOptions) -> None:
        self.base, self.history, self.options = base, history, options
        self._constraints = extension_constraints(base.spec, options.scripts)
        counts, tokens = missing_symbols(self._constraints, history.words), int(history.tokens[0])
        self._new_bytes = list(counts) if base.vocabulary.notation is Notation.BYTES else []
        if self._new_bytes:
            # A new byte costs tokens: the base left it out, and could merge across the gap.
            self.base_tokens = finish(history.words.token_count(base.spec.model.encode))
            self._savings = {letter: -count for letter, count in counts.items()}
            self._savings[self._new_bytes[-1]] += self.base_tokens - tokens + counts.total()
        else:
            self._savings = {each: count * (len(each.encode()) - 1) for each, count in counts.items()}
            self.base_tokens = tokens + sum(self._savings.values())
        self._steps = self._steps_by_saving()
        self.smallest, self.largest = base.vocab_size, base.vocab_size + len(self._steps)

    def savings(self) -> Curve:
        """The tokens saved on the corpus, against the pieces added."""
        return Curve(np.arange(len(self._steps) + 1), np.cumsum([0, *(step.saved for step in self._steps)]))

    def history_size(self, size: int) -> int:
        """Converts a size of the extended tokenizer to a size of the history.

        They differ because the history holds all missing characters from the start, while the extension
        adds them one at a time.
        """
        added = min(size, self.largest) - self.smallest
        return self.history.smallest + (self._steps[added - 1].merges if added > 0 else 0)

    def size_at(self, history_size: int) -> int:
        merges = history_size - self.history.smallest
        return self.smallest + (
            int(np.searchsorted([step.merges for step in self._steps], merges)) + 1 if merges else 0
        )

    def at_size(self, size: int) -> Work[Tokenizer]:
        yield Progress(Stage.WRITING)
        steps = self._steps[: size - self.smallest]
        model = cast(BPE, self.base.spec.model).with_pieces(
            [step.piece for step in steps], [step.parts for step in steps]
        )
        return self._adapted(
            self.base.spec.edited(model=model),
            IdTable("new_ids", dict(enumerate((step.old_ids for step in steps), self.smallest))),
            self.history.words,
        )

    def arguments_for(self, adapted: Tokenizer) -> dict[str, object]:
        return {"add": adapted.vocab_size - self.base.vocab_size, "scripts": self.options.scripts}

    def effects(self, adapted: Tokenizer, corpus: Corpus) -> Work[list[Message]]:
        messages = []
        if added := self._new_bytes[: adapted.vocab_size - self.smallest]:
            listed = from_byte_letters("".join(added)).hex(" ").upper()
            messages.append(Message("Added bytes that the tokenizer lacked: {listed}", listed=listed))
        if not (ids := [index for index in self._ids_in_english if index < adapted.vocab_size]):
            return [*messages, Message("English text keeps its ids.")]
        sample = SAMPLES["english"].read().encode()
        before = yield from self.base.counting(sample)
        after = yield from adapted.counting(sample)
        change = Message(
            "English text can now get ids that the model was not trained on: {count:,} of the new pieces can "
            "occur in it, such as {examples}. An English sample of {before:,} tokens now takes {after:,}.",
            count=len(ids),
            examples=", ".join(
                repr(adapted.vocabulary.readable(index)[:_EXAMPLE_LENGTH]) for index in ids[:_EXAMPLES]
            ),
            before=before,
            after=after,
        )
        return [*messages, change] if self.options.scripts else [*messages, change, SCRIPTS_ADVICE]

    @functools.cached_property
    def _ids_in_english(self) -> list[int]:
        """The ids of the new pieces that can occur in text of Latin letters, digits and symbols."""
        others, bytes_of = Characters.outside(("Latin",)), self.base.vocabulary.notation.bytes_of
        return [
            index
            for index, step in enumerate(self._steps, self.smallest)
            if step.piece not in self._new_bytes and not others.must_be_in(bytes_of(step.piece))
        ]

    def shortfall(self, add: int) -> Message | None:
        if len(self._steps) >= add:
            return None
        return Message("The corpus yields only {count:,} new pieces.", count=len(self._steps))

    def _steps_by_saving(self) -> list[_Step]:
        """New pieces, by tokens saved. A character saves at least as much as any merge that needs it."""
        history, known = self.history, set(self.base.vocabulary.pieces)
        pieces, first_character = history.start.pieces + history.learned, self.base.vocab_size
        model_ids = self.base.vocabulary.model_ids
        symbols, scripts = range(first_character, history.smallest), self._constraints.scripts
        # Missing bytes come first, as the text is lost without them. No old id spells one.
        steps = [_Step(letter, (), self._savings[letter], [], 0) for letter in self._new_bytes]
        if steps:
            old_ids: dict[int, list[int]] = {token_id: [] for token_id in symbols}
            waiting = []
        else:
            old_ids = {
                token_id: [model_ids[BYTE_PIECES[byte]] for byte in pieces[token_id].encode()]
                for token_id in symbols
            }
            waiting = sorted(old_ids, key=lambda token_id: (self._savings[pieces[token_id]], -token_id))

        def add_characters(least: int, merges: int) -> None:
            while waiting and self._savings[piece := pieces[waiting[-1]]] >= least:
                steps.append(_Step(piece, (), self._savings[piece], old_ids[waiting.pop()], merges))

        rows = zip(
            history.pairs.tolist(), history.counts.tolist(), (-np.diff(history.tokens)).tolist(), strict=True
        )
        for done, (pair, count, saved) in enumerate(rows):
            add_characters(count, done)
            piece = history.learned[done]
            if scripts and not scripts.must_be_in(self.base.vocabulary.notation.bytes_of(piece)):
                continue
            # Skip a piece that the base already holds without a merge, and any merge that builds on it.
            if piece not in known and all(part < first_character or part in old_ids for part in pair):
                ids = old_ids[history.smallest + done] = [
                    old for part in pair for old in old_ids.get(part, [part])
                ]
                steps.append(_Step(piece, (pieces[pair[0]], pieces[pair[1]]), saved, ids, done + 1))
        if history.exhausted:
            add_characters(0, len(history.learned))
        return steps


def extending(
    base: Tokenizer, corpus: Corpus, add: int, options: AdaptationOptions = NO_OPTIONS
) -> Work[Extension]:
    Goal(add)  # Raises for a wrong number.
    yield from adaptable(base, AdaptationKind.EXTEND)
    constraints = extension_constraints(base.spec, options.scripts)
    corpus = dataclasses.replace(corpus, special_tokens=tuple(base.vocabulary.special_ids))
    words = yield from as_part(count_corpus(corpus, constraints.preprocessor), 0, 4)
    if not len(words.counts):
        raise TokstudioError("The corpus has no words to learn from. Add some text or a file.")
    base_vocabulary = base_vocabulary_of(constraints, words)
    rules = MergeSettings(_MIN_FREQUENCY, constraints.longest_piece)
    spare = 16 + add // 50
    while True:
        work = merging(words, base_vocabulary, rules, add + spare)
        extension = Extension(base, (yield from as_part(work, 1, 4, 3)), options)
        if extension.history.exhausted or not extension.shortfall(add):
            return extension
        spare *= 8
