"""The gains and losses of shrinking to one size, measured on the corpus."""

from typing import NamedTuple

import numpy as np

from tokstudio.adapt.scripts import WIDESPREAD_SCRIPTS, Characters
from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.mixing import weighted
from tokstudio.tokenizer.models.model import CharacterModel
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.utils.arrays import Float64Array
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work, as_part

_EXAMPLES = 3


class Trade(NamedTuple):
    unused_kept: int
    used_dropped: int
    tokens: int
    base_tokens: int
    lost_characters: list[str]
    """Those that are no longer pieces, in the order of their old ids."""
    falls_back_to_bytes: bool

    def messages(self) -> list[Message]:
        return [
            Message("Unused pieces kept: {count:,}", count=self.unused_kept),
            Message("Used pieces dropped: {count:,}", count=self.used_dropped),
            Message(
                "Tokens on the corpus: {tokens:,} ({change:+.1%})",
                tokens=self.tokens,
                change=self.tokens / self.base_tokens - 1,
            ),
            self._about_characters(),
        ]

    def _about_characters(self) -> Message:
        if not self.lost_characters:
            return Message("No character becomes unknown.")
        values = {"count": len(self.lost_characters), "examples": _examples_of(self.lost_characters)}
        if self.falls_back_to_bytes:
            return Message("Characters that fall back to bytes: {count:,}, including {examples}", **values)
        return Message("Characters that become unknown: {count:,}, including {examples}", **values)


def trade_of(base: Tokenizer, base_uses: Float64Array, shrunk: Tokenizer, corpus: Corpus) -> Work[Trade]:
    uses = yield from uses_of(shrunk, corpus)
    old, kept, model = base.vocabulary.ordinary_ids, shrunk.vocabulary.ordinary_ids, base.spec.model
    dropped = [index for piece, index in old.items() if piece not in kept]
    lost = [] if base.vocabulary.notation is Notation.BYTES else _characters_among(base.vocabulary, dropped)
    return Trade(
        int(np.count_nonzero(uses[list(kept.values())] == 0)),
        int(np.count_nonzero(base_uses[dropped])),
        round(uses.sum()),
        max(1, round(base_uses.sum())),
        lost,
        isinstance(model, CharacterModel) and model.byte_fallback,
    )


def uses_of(tokenizer: Tokenizer, corpus: Corpus) -> Work[Float64Array]:
    """How often each id occurs in the corpus, times the weights of its sources."""
    corpus = yield from weighted(corpus)
    uses, done = np.zeros(tokenizer.vocab_size), 0
    for source in corpus.parts():
        work = token_statistics(tokenizer, Corpus((source,)))
        uses += source.weight * (yield from as_part(work, done, corpus.size, source.size)).frequencies
        done += source.size
    return uses


def text_of(vocabulary: Vocabulary, token_id: int) -> str:
    """The whole characters of a piece, without its marks."""
    return vocabulary.bytes_of(token_id).decode(errors="ignore")


def _examples_of(characters: list[str]) -> str:
    """The scripts that lose most, each with its count and its first character, as in `Greek 12 (α)`."""
    by_script = {
        name: list(filter(Characters.of((name,)).occur_in, characters)) for name in WIDESPREAD_SCRIPTS
    }
    largest = sorted(by_script.items(), key=lambda each: -len(each[1]))[:_EXAMPLES]
    listed = [f"{name} {len(found):,} ({found[0]})" for name, found in largest if found]
    return ", ".join(listed or map(repr, characters[:_EXAMPLES]))


def _characters_among(vocabulary: Vocabulary, ids: list[int]) -> list[str]:
    texts = (text_of(vocabulary, index) for index in ids)
    return list(dict.fromkeys(text for text in texts if len(text) == 1))
