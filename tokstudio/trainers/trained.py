"""What training returns: a model, and the run that it comes from."""

import functools
from dataclasses import dataclass
from numbers import Integral

from tokstudio.kernels.models.viterbi import Viterbi
from tokstudio.tokenizer.encoder import Model
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.nbest import MOST_WAYS, Segmentation, best_segmentations
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.trainers.history import History
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Work, finish
from tokstudio.utils.utf8 import to_utf8


@dataclass(frozen=True, eq=False, repr=False)
class TrainedTokenizer(Tokenizer):
    algorithm: str
    history: History
    size: int

    def __repr__(self) -> str:
        return f"<{self.algorithm} tokenizer of {self.size:,} pieces>"

    @functools.cached_property
    def model(self) -> Model:
        return self.history.model_at(self.size)

    @property
    def spec(self) -> TokenizerSpec:
        return TokenizerSpec(self.model.vocabulary, self.model, self.history.words)

    @property
    def vocab_size(self) -> int:
        return self.size

    @property
    def is_unigram(self) -> bool:  # type: ignore[override]
        return isinstance(self.model.rule, Viterbi)

    @property
    def has_dropout(self) -> bool:
        return self.model.rule.has_dropout

    def tokenize(self, text: bytes, options: EncodeOptions) -> Work[Encoding]:
        return self.model.tokenize(text, options)

    @property
    def merges(self) -> list[tuple[str, str]]:
        """The pairs that were joined, in order, as the vocabulary spells them."""
        pairs, pieces = self.history.merges_at(self.size), self.vocabulary.pieces
        return [] if pairs is None else [(pieces[left], pieces[right]) for left, right in pairs.tolist()]

    def nbest(self, text: str, n: int = 5) -> list[Segmentation]:
        """Unigram's `n` most probable ways to cut a text, each as the pair (pieces, probability)."""
        if not isinstance(text, str):
            raise TokstudioError("Only a str can be encoded, not {kind}.", kind=type(text).__name__)
        return finish(self.best_segmentations(to_utf8(text), n))

    def best_segmentations(self, text: bytes, count: int) -> Work[list[Segmentation]]:
        if not isinstance(self.model.rule, Viterbi):
            raise TokstudioError("Only a unigram model gives its cuts probabilities.")
        if not (isinstance(count, Integral) and count > 0 and count * max(1, len(text)) <= MOST_WAYS):
            raise TokstudioError(
                "Ask for at least one cut, and keep their number times the text's bytes within {most:,}.",
                most=MOST_WAYS,
            )
        return (yield from best_segmentations(self.model.preprocessor, self.model.rule, text, int(count)))

    def at_size(self, size: int) -> "TrainedTokenizer":
        """The same run, at a smaller size."""
        if not (isinstance(size, Integral) and self.history.smallest <= size <= self.history.largest):
            raise TokstudioError(
                "This run holds the sizes from {smallest:,} to {largest:,}, not {size!r}. "
                "For a larger one, train again.",
                smallest=self.history.smallest,
                largest=self.history.largest,
                size=size,
            )
        return TrainedTokenizer(self.algorithm, self.history, int(size))


def trained_tokenizer(algorithm: str, history: History, size: int) -> Tokenizer:
    return TrainedTokenizer(algorithm, history, size)
