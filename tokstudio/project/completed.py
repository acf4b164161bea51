"""A panel's tokenizer with the user's roles, chat template and special tokens."""

import functools
from dataclasses import dataclass, field

from tokstudio.formats import FORMATS
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work


@dataclass(frozen=True)
class Completed:
    original: Tokenizer
    completion: Completion
    refusals: dict[str, Message | None] = field(default_factory=dict, compare=False)
    """For each format that has been checked, why it cannot hold the tokenizer."""

    @functools.cached_property
    def tokenizer(self) -> Tokenizer:
        """Made on first use, and kept. Raises TokstudioError if the completion does not fit the original."""
        return self.completion.apply(self.original)

    def checking_formats(self) -> Work[None]:
        """Fills `refusals`."""
        for number, (name, entry) in enumerate(FORMATS.items()):
            yield Progress(Stage.PREPARING, number, len(FORMATS))
            if name not in self.refusals:
                self.refusals[name] = entry.why_not(self.tokenizer.spec)
