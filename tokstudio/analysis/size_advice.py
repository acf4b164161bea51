"""Recommends a vocabulary size by training on 90% of a corpus and measuring on the other 10%."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np

from tokstudio.analysis.comparing import Record
from tokstudio.analysis.curves import Points, compression_points
from tokstudio.analysis.held_out import DividedCorpus, check_unseen, unknown_text
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import Curve, History
from tokstudio.trainers.ranking import RankingHistory
from tokstudio.trainers.training import Recipe
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work

DEFAULT_MAX_SIZE = 64_000
DEFAULT_SHARE = 0.95
DEFAULT_WIDTH = 768
RARE = 10
"""A piece used fewer times than this in training gives a model little to learn its embedding from."""
_MOST_UNKNOWN = 0.2


class SizeCosts(NamedTuple):
    size: int
    bytes_per_token: float
    share_of_best: float
    attention_cost: float
    balance: float
    rare_share: float


class Recommendation(NamedTuple):
    size: int
    reason: Message
    cautions: list[Message]


@dataclass(frozen=True, eq=False)
class SizeSweep:
    """A training run with its compression on training and held-out text at each size."""

    history: History
    held_out: WordCounts
    tokens: Curve
    """The token count of the held-out text at each vocabulary size."""
    on_training: Points

    @property
    def on_held_out(self) -> Points:
        return compression_points(self.tokens, self.held_out.text_bytes)

    def recommend(self, share: float) -> Work[Recommendation]:
        """The smallest size that reaches this share of the best compression."""
        sizes, tokens = self.tokens
        most_tokens = tokens.min() / share
        first = int(np.argmax(tokens <= most_tokens))
        too_small, size = int(sizes[max(0, first - 1)]), int(sizes[first])
        while size - too_small > 1:
            middle = (too_small + size) // 2
            is_enough = (yield from self._token_count(self.history.model_at(middle))) <= most_tokens
            too_small, size = (too_small, middle) if is_enough else (middle, size)
        reason = Message(
            "{size:,} pieces are the fewest that reach {share:.0%} of the best compression on text kept out "
            "of training. The best, {best:.2f} bytes per token, takes {best_size:,}.",
            size=size,
            share=share,
            best=self.held_out.text_bytes / tokens.min(),
            best_size=int(sizes[tokens.argmin()]),
        )
        return Recommendation(size, reason, list(self._cautions()))

    def _cautions(self) -> Iterator[Message]:
        if transition := self.history.transition:
            yield Message(
                "This understates SuperBPE: all sizes come from one run, which crosses spaces only after "
                "{size:,} pieces. Trained at a smaller size, it crosses them sooner. The Sweep tab trains "
                "each size on its own.",
                size=transition,
            )
        if self.history.exhausted:
            yield Message(
                "This corpus runs out at {size:,} pieces. A larger one may reward a larger vocabulary.",
                size=self.history.largest,
            )

    def costs_at(self, size: int) -> Work[SizeCosts]:
        model = self.history.model_at(size)
        tokens = yield from self._token_count(model)
        uses = yield from self.history.words.frequencies(model)
        learned = np.delete(uses, list(model.vocabulary.special_ids.values()))
        fewest = int(self.tokens.y.min())
        return SizeCosts(
            size,
            self.held_out.text_bytes / tokens,
            fewest / tokens,
            (tokens / fewest) ** 2,
            (1 - unknown_text(model, self.held_out).share) / (size + tokens),
            float(np.mean(learned < RARE)),
        )

    def _token_count(self, model: Model) -> Work[int]:
        return self.held_out.token_count(model.encode)


def sweeping_sizes(recipe: Recipe, corpus: Corpus) -> Work[SizeSweep]:
    training, held_out = yield from DividedCorpus(corpus).count(recipe)
    history = yield from recipe.learn(training)
    if isinstance(history, RankingHistory):
        raise TokstudioError(
            "With whole words or characters, the size changes what is unknown and not the number of tokens. "
            "Ask about a subword algorithm."
        )
    tokens = yield from history.token_curve(held_out)
    _check_measurable(history, held_out, tokens)
    on_training = compression_points((yield from history.corpus_curve()), training.text_bytes)
    return SizeSweep(history, held_out, tokens, on_training)


def _check_measurable(history: History, held_out: WordCounts, tokens: Curve) -> None:
    """Refuses unknown words and memorized text, as their few tokens would look like good compression."""
    unknown = unknown_text(history.model_at(history.largest), held_out).share
    if unknown > _MOST_UNKNOWN:
        raise TokstudioError(
            "{share:.0%} of the held-out text becomes unknown tokens, so its compression means nothing. "
            "Ask about Byte-level BPE, which loses no text.",
            share=unknown,
        )
    check_unseen(history, held_out, int(tokens.y.min()))


def advising(recipe: Recipe, corpus: Corpus, share: float, width: int) -> Work[Record]:
    if not (isinstance(share, Real) and 0 < share <= 1):
        raise TokstudioError("The share is a number above 0 and at most 1, not {value!r}.", value=share)
    if not (isinstance(width, Integral) and width > 0):
        raise TokstudioError("The width is a positive whole number, not {value!r}.", value=width)
    trial = yield from sweeping_sizes(recipe, corpus)
    size, reason, cautions = yield from trial.recommend(share)
    costs = (yield from trial.costs_at(size))._asdict()
    del costs["size"]
    sizes, ratios = trial.on_held_out
    return Record(
        vocab_size=size,
        reason=str(reason),
        caution=" ".join(map(str, cautions)) or None,
        **costs,
        embedding_parameters=size * int(width),
        curve=[
            Record(vocab_size=x, bytes_per_token=y)
            for x, y in zip(sizes.tolist(), ratios.tolist(), strict=True)
        ],
    )
