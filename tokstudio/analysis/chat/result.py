"""The count of a chat request."""

import functools
from dataclasses import dataclass

import numpy as np

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.utils.arrays import BoolArray
from tokstudio.utils.errors import Message

Span = tuple[int, int]


@dataclass(frozen=True, eq=False)
class ChatCount:
    """Content is the text of messages, the arguments of tool calls and the descriptions of tools.

    Overhead is the rest: roles, control tokens, and the text that a template adds.
    """

    encoding: Encoding
    """The rendered text's tokens. Under OpenAI's rule, the text is the counted values, one on each line."""
    content_spans: tuple[Span, ...]
    """In order, as UTF-8 offsets like the encoding's `byte_spans`."""
    uncounted: tuple[Message, ...] = ()
    """The parts of the request that the total leaves out, such as images."""
    estimate_reason: Message | None = None
    rule_tokens: int = 0
    """The tokens that OpenAI's rule adds, which have no text and no ids. With a template there are none."""

    @property
    def total(self) -> int:
        return len(self.encoding) + self.rule_tokens

    @property
    def content(self) -> int:
        return int(self.is_content.sum())

    @property
    def overhead(self) -> int:
        return self.total - self.content

    @property
    def is_estimate(self) -> bool:
        return self.estimate_reason is not None

    @property
    def text(self) -> str:
        return self.encoding.text.decode()

    @functools.cached_property
    def is_content(self) -> BoolArray:
        """For each token, whether it covers any content."""
        flags = np.zeros(len(self.encoding), bool)
        for start, end in self.content_spans:
            flags[self.encoding.overlapping(start, end)] = True
        return flags
