"""What trained models and library adapters have in common, so that no view or measure tells them apart."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.nbest import Segmentation
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Work, finish
from tokstudio.utils.utf8 import to_utf8

if TYPE_CHECKING:
    from tokstudio.tokenizer.spec import TokenizerSpec

LONGEST_TEXT = 100_000_000
"""In bytes. Spans have 32 bits, and normalisation can make a text eleven times as long."""
LONGEST_PASTED = 50_000_000


@dataclass(frozen=True)
class EncodeOptions:
    special: bool = False
    add_special: bool = False
    dropout: float = 0.0
    seed: int | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.dropout, Real) and 0 <= self.dropout <= 1):
            raise TokstudioError("Dropout is a number from 0 to 1, not {value!r}.", value=self.dropout)
        if not (self.seed is None or isinstance(self.seed, Integral)):
            raise TokstudioError("A seed is a whole number, not {value!r}.", value=self.seed)


class Tokenizer(ABC):
    is_unigram = False
    history: Any

    def best_segmentations(self, text: bytes, count: int) -> Work[list[Segmentation]]:
        raise TokstudioError("Only a unigram model gives its cuts probabilities.")

    @property
    @abstractmethod
    def spec(self) -> "TokenizerSpec": ...

    @property
    def vocabulary(self) -> Vocabulary:
        return self.spec.vocabulary

    @abstractmethod
    def tokenize(self, text: bytes, options: EncodeOptions) -> Work[Encoding]:
        """`encode` for UTF-8, in slices, and without start and end tokens."""

    @property
    def frame(self) -> tuple[list[int], list[int]]:
        """The start and the end tokens."""
        return self.vocabulary.frame

    def decode_bytes(self, ids: Int32Array) -> bytes:
        return self.vocabulary.decode(ids)

    @property
    def has_dropout(self) -> bool:
        """Whether it can cut one text in more than one way."""
        return False

    @property
    def vocab_size(self) -> int:
        """The number of pieces, special tokens and the alphabet included."""
        return len(self.vocabulary)

    def encode(
        self,
        text: str,
        special: bool = False,
        add_special: bool = False,
        dropout: float = 0.0,
        seed: int | None = None,
    ) -> Encoding:
        """Cuts a text into tokens.

        `special` reads text that spells a special token as that token, and `add_special` adds the start
        and end tokens. `dropout` cuts at random, and `seed` makes that repeatable.
        """
        if not isinstance(text, str):
            raise TokstudioError("Only a str can be encoded, not {kind}.", kind=type(text).__name__)
        options = EncodeOptions(special, add_special, dropout, seed)
        if dropout and not self.has_dropout:
            raise TokstudioError("This tokenizer cuts a text in only one way. Leave dropout at 0.")
        data = to_utf8(text)
        check_text_size(len(data))
        tokens = finish(self.tokenize(data, options))
        return tokens.framed(*self.frame) if add_special else tokens

    def decode(self, ids: Iterable[int]) -> str:
        """The text of these ids. Bytes that are no whole character become U+FFFD."""
        listed = list(ids)
        pieces = self.vocabulary.pieces
        for token_id in listed:
            if not (isinstance(token_id, Integral) and 0 <= token_id < len(pieces) and pieces[token_id]):
                raise TokstudioError(
                    "{id} is not an id of this tokenizer, whose ids run from 0 to {last:,}.",
                    id=token_id,
                    last=len(pieces) - 1,
                )
        return self.decode_bytes(np.array(listed, np.int32)).decode(errors="replace")


def check_text_size(size: int, limit: int = LONGEST_TEXT) -> None:
    if size > limit:
        raise TokstudioError(
            "The text is over the limit of {limit} MB. Take a part of it.", limit=limit // 10**6
        )
