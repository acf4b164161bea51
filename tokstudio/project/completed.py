"""A panel's tokenizer with the user's roles, chat template and special tokens."""

import functools
from dataclasses import dataclass

from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.tokenizer import Tokenizer


@dataclass(frozen=True)
class Completed:
    original: Tokenizer
    completion: Completion

    @functools.cached_property
    def tokenizer(self) -> Tokenizer:
        """Made on first use, and kept. Raises TokstudioError if the completion does not fit the original."""
        return self.completion.apply(self.original)
