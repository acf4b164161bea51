"""Training options. Each has a kind, a label and a help text, from which forms and flags are built."""

import dataclasses
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from numbers import Integral, Real
from pathlib import Path
from typing import Any, ClassVar

from tokstudio.corpus.corpus import BYTES_TO_TRAIN
from tokstudio.corpus.languages import DevText
from tokstudio.tokenizer.normalizers import FORMS, Lowercase, Normalizer
from tokstudio.tokenizer.patterns import PATTERN_NAMES
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pre_tokenizers import PreTokenizer, Split, WhitespaceSplit
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, CONTINUATION, END_MARK, UNKNOWN_NAMES
from tokstudio.utils.errors import TokstudioError, phrase
from tokstudio.utils.utf8 import to_utf8

LARGEST_COUNT = 10**9


class Kind(Enum):
    SWITCH = auto()
    COUNT = auto()
    SHARE = auto()
    CHOICE = auto()
    CHOICE_OR_PATTERN = auto()
    TOKENS = auto()
    TEXTS = auto()


@dataclass(frozen=True)
class Option:
    kind: Kind
    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)
    """Each value, with its label."""
    unset: str | None = None
    """The label for the value None. An option without this label does not allow None."""

    def default(self, value: object) -> Any:
        return field(default=value, metadata={"option": self})

    def checked(self, name: str, value: Any) -> object:
        """Validates a value and returns its canonical form: "GPT4" becomes "gpt-4"."""
        if value is None and self.unset:
            return None
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        match self.kind:
            case Kind.SWITCH if isinstance(value, bool):
                return value
            case Kind.COUNT if is_number and isinstance(value, Integral) and 1 <= int(value) <= LARGEST_COUNT:
                return int(value)
            case Kind.SHARE if is_number and 0 < value <= 1:
                return float(value)
            case Kind.CHOICE | Kind.CHOICE_OR_PATTERN if isinstance(value, str) and value:
                for spelling, choice in ({each: each for each in self.choices} | PATTERN_NAMES).items():
                    is_same = spelling.lower().replace("-", "") == value.lower().replace("-", "")
                    if is_same and choice in self.choices:
                        return choice
                if self.kind is Kind.CHOICE_OR_PATTERN:
                    return value
            case Kind.TOKENS if isinstance(value, Iterable) and not isinstance(value, str):
                return tuple(dict.fromkeys(map(_checked_special_token, value)))
            case Kind.TEXTS if value is None or isinstance(value, list | tuple):
                return tuple(map(_checked_text, value or ()))
        raise TokstudioError(
            _EXPECTED[self.kind], name=name, value=value, choices=", ".join(self.choices), most=LARGEST_COUNT
        )


_EXPECTED = {
    Kind.SWITCH: phrase("{name} is True or False, not {value!r}."),
    Kind.COUNT: phrase("{name} is a whole number from 1 to {most:,}, not {value!r}."),
    Kind.SHARE: phrase("{name} is a number above 0 and at most 1, not {value!r}."),
    Kind.CHOICE: phrase("{name} is one of {choices}, not {value!r}."),
    Kind.CHOICE_OR_PATTERN: phrase("{name} is one of {choices} or a regular expression, not {value!r}."),
    Kind.TOKENS: phrase("{name} is a list of tokens, not {value!r}."),
    Kind.TEXTS: phrase("{name} is a list with one text or Path for each source."),
}


def _checked_text(text: object) -> DevText:
    if isinstance(text, str):
        return text
    if isinstance(text, os.PathLike):
        return Path(text)
    if isinstance(text, list | tuple) and all(isinstance(each, str) for each in text):
        return tuple(text)
    raise TokstudioError(
        "A dev text is a str, a Path or a list of str, not {kind}.", kind=type(text).__name__
    )


def _checked_special_token(token: object) -> str:
    if (
        not isinstance(token, str)
        or len(token.removeprefix(CONTINUATION)) < 2
        or token.endswith(END_MARK)
        or BYTE_PIECE.fullmatch(token)
        or to_utf8(token).decode() != token
    ):
        raise TokstudioError(
            "{token!r} cannot be a special token, as an ordinary piece could be spelled the same. "
            "Choose a longer name, such as <pad>.",
            token=token,
        )
    return token


def require_brackets(special_tokens: tuple[str, ...]) -> None:
    """WordPiece and Unigram match any piece of the vocabulary, so no special token may fit in a word."""
    for token in special_tokens:
        name = token.removeprefix(CONTINUATION)
        if not (re.search(r"[^\W_]", name) and re.search(r"[!-/:-@\[-`{-~]", name)):
            raise TokstudioError(
                "{token!r} cannot be a special token here, as ordinary text would match it. "
                "Give it a name in brackets, such as <pad>.",
                token=token,
            )


SPECIAL_TOKENS = Option(Kind.TOKENS, phrase("Special tokens"), phrase("Control tokens, such as <pad>."))
MIN_FREQUENCY = Option(
    Kind.COUNT, phrase("Minimum frequency"), phrase("A piece is learned only if it occurs this often.")
)
MAX_PIECE_LENGTH = Option(
    Kind.COUNT,
    phrase("Longest piece"),
    phrase("In characters, or in bytes for byte-level BPE."),
    unset=phrase("No limit"),
)
LOWERCASE = Option(Kind.SWITCH, phrase("Lower case"), phrase("Turn all text into lower case first."))
NORMALIZATION = Option(
    Kind.CHOICE,
    phrase("Normalization"),
    phrase("The Unicode form that all text is put into first."),
    {form: form for form in FORMS},
    unset=phrase("None"),
)
CHARACTER_COVERAGE = Option(
    Kind.SHARE,
    phrase("Character coverage"),
    phrase("The share of the corpus that the alphabet must cover. The rarest characters are left out."),
    unset=phrase("Automatic"),
)
NAMED_SPLITS = {
    "gpt-4": phrase("GPT-4's pattern"),
    "gpt-2": phrase("GPT-2's pattern"),
    "gpt-4o": phrase("GPT-4o's pattern"),
    "llama-3": phrase("Llama 3's pattern"),
    "qwen": phrase("Qwen's pattern"),
    "tekken": phrase("Tekken's pattern"),
    "multilingual": phrase("Multilingual"),
}
SPACED_SPLITS = {
    "whitespace": phrase("At white space"),
    "punctuation": phrase("Also at punctuation"),
    **NAMED_SPLITS,
}


def spaced_split(name: str) -> tuple[PreTokenizer, ...]:
    """Drops white space. A named pattern then splits the stretches between it."""
    if name in NAMED_SPLITS:
        return WhitespaceSplit(), Split.by(name)
    return (WhitespaceSplit() if name == "whitespace" else Split.by(name),)


def split_option(choices: Mapping[str, str], kind: Kind = Kind.CHOICE) -> Option:
    return Option(
        kind, phrase("Splitting"), phrase("How text is split into words, which no piece crosses."), choices
    )


@dataclass(frozen=True, kw_only=True)
class Options(ABC):
    """The options of every algorithm. Subclasses add theirs, and change defaults."""

    unknown_token: ClassVar[str | None] = "[UNK]"

    special_tokens: tuple[str, ...] = SPECIAL_TOKENS.default(("[UNK]",))
    min_frequency: int = MIN_FREQUENCY.default(2)
    lowercase: bool = LOWERCASE.default(False)
    normalization: str | None = NORMALIZATION.default(None)

    def __post_init__(self) -> None:
        for name, option in self.described().items():
            object.__setattr__(self, name, option.checked(name, getattr(self, name)))
        if self.unknown_token and not set(UNKNOWN_NAMES) & set(self.special_tokens):
            object.__setattr__(self, "special_tokens", (self.unknown_token, *self.special_tokens))
        assert self.preprocessor().runs_on_kernels  # A faulty pattern is reported before any text is read.

    @classmethod
    def described(cls) -> dict[str, Option]:
        return {entry.name: entry.metadata["option"] for entry in dataclasses.fields(cls)}

    @abstractmethod
    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]: ...

    def dev_texts(self) -> tuple[DevText, ...] | None:
        """None unless the algorithm takes each source as a language."""
        return None

    def normalizers(self) -> tuple[Normalizer, ...]:
        form = (FORMS[self.normalization],) if self.normalization else ()
        return (*form, Lowercase()) if self.lowercase else form

    def bytes_to_train(self, size: int) -> int:
        """The memory that training to this size takes, for each byte of the distinct words."""
        return BYTES_TO_TRAIN

    def preprocessor(self) -> Preprocessor:
        return Preprocessor(self.normalizers(), self.pre_tokenizers())
