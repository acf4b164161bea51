"""The gains and losses of shrinking to one size, measured on the corpus."""

from typing import NamedTuple

import numpy as np

from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.models.model import CharacterModel
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.utils.arrays import Float64Array
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work, as_part

_EXAMPLES = 8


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
            Message("Pieces kept that the corpus never uses: {count:,}", count=self.unused_kept),
            Message("Pieces dropped that it uses: {count:,}", count=self.used_dropped),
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
        visible = [each for each in self.lost_characters if each.isalnum()] or [
            f"U+{ord(each):04X}" for each in self.lost_characters
        ]
        values = {"count": len(self.lost_characters), "examples": " ".join(visible[:_EXAMPLES])}
        if self.falls_back_to_bytes:
            return Message("Characters that fall back to bytes: {count:,}, such as {examples}", **values)
        return Message("Characters that become unknown: {count:,}, such as {examples}", **values)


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
    uses, done = np.zeros(tokenizer.vocab_size), 0
    for source in corpus.parts():
        work = token_statistics(tokenizer, Corpus((source,)))
        uses += source.weight * (yield from as_part(work, done, corpus.size, source.size)).frequencies
        done += source.size
    return uses


def text_of(vocabulary: Vocabulary, token_id: int) -> str:
    """The whole characters of a piece, without its marks."""
    return vocabulary.bytes_of(token_id).decode(errors="ignore")


def _characters_among(vocabulary: Vocabulary, ids: list[int]) -> list[str]:
    texts = (text_of(vocabulary, index) for index in ids)
    return list(dict.fromkeys(text for text in texts if len(text) == 1))
