"""Pre-tokenizers split text into words, which no token crosses. pipeline/scanners.py runs them."""

from typing import TypeAlias

from tokstudio.tokenizer.patterns import PATTERNS, PHRASES
from tokstudio.tokenizer.stages import Component, Opaque, Pattern


class Split(Component, frozen=True):
    pattern: Pattern
    behavior: str = "Isolated"
    invert: bool = False

    @classmethod
    def by(cls, pattern: str) -> "Split":
        """By a regular expression, or by the name of one in PATTERNS."""
        if pattern == "punctuation":
            return cls(Pattern(PATTERNS[pattern]), "Removed", invert=True)
        return cls(Pattern(PATTERNS.get(pattern, pattern)))


PHRASE_SPLIT = Split(Pattern(PHRASES))


class TiktokenSplit(Component, frozen=True):
    """A pattern in tiktoken's dialect, which has to match all of the text."""

    regex: str


class ByteLevel(Component, frozen=True):
    """Makes the model work on bytes. With `use_regex`, it first splits by GPT-2's pattern."""

    add_prefix_space: bool = False
    trim_offsets: bool = False
    use_regex: bool = False


class Metaspace(Component, frozen=True):
    """Writes spaces as ▁, and with `split` starts a word at each."""

    replacement: str
    prepend_scheme: str
    split: bool


class WhitespaceSplit(Component, frozen=True):
    pass


class BertPreTokenizer(Component, frozen=True):
    pass


class Digits(Component, frozen=True):
    individual_digits: bool


class DictionarySplit(Component, frozen=True):
    """Splits at white space and punctuation, and then splits runs of Chinese characters with jieba."""


PreTokenizer: TypeAlias = (
    Split
    | TiktokenSplit
    | ByteLevel
    | Metaspace
    | WhitespaceSplit
    | BertPreTokenizer
    | Digits
    | DictionarySplit
    | Opaque
)
