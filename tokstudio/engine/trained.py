"""What training returns: a model, and the run that it comes from."""

import functools
from dataclasses import dataclass
from numbers import Integral

from tokstudio.core.anatomy import Anatomy
from tokstudio.core.errors import TokstudioError
from tokstudio.core.history import History
from tokstudio.core.model import Model
from tokstudio.core.tokenization import Tokenization
from tokstudio.core.tokenizer import EncodeOptions, Tokenizer
from tokstudio.core.work import Work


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
    def anatomy(self) -> Anatomy:
        return Anatomy(self.model.vocabulary, self.model, self.history.words)

    @property
    def vocab_size(self) -> int:
        return self.size

    @property
    def has_dropout(self) -> bool:
        return self.model.rule.has_dropout

    def tokenize(self, text: bytes, options: EncodeOptions) -> Work[Tokenization]:
        return self.model.tokenize(text, options)

    @property
    def merges(self) -> list[tuple[str, str]]:
        """The pairs that were joined, in order, as the vocabulary spells them."""
        pairs, pieces = self.history.merges_at(self.size), self.vocabulary.pieces
        return [] if pairs is None else [(pieces[left], pieces[right]) for left, right in pairs.tolist()]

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
