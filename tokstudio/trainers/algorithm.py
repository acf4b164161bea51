"""The entry of an algorithm in the registry, and the size that it is asked to train to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Generic, TypeVar

from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import History
from tokstudio.trainers.options import Options
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work

LARGEST_VOCABULARY = 2_000_000

OptionsT = TypeVar("OptionsT", bound=Options)


@dataclass(frozen=True)
class Goal:
    """A vocabulary size, or a number of merges."""

    vocab_size: int | None = None
    merges: int | None = None
    fit_alphabet: bool = False
    """If no character coverage is set, drop rare characters until the alphabet fits in half the size."""

    def __post_init__(self) -> None:
        if (self.vocab_size is None) == (self.merges is None):
            raise TokstudioError("Give a vocabulary size or a number of merges, but not both.")
        value: object = self.merges if self.vocab_size is None else self.vocab_size
        if not (isinstance(value, Integral) and 0 <= int(value) <= LARGEST_VOCABULARY):
            raise TokstudioError(
                "A size is a positive whole number of at most {most:,}, not {value!r}.",
                most=LARGEST_VOCABULARY,
                value=value,
            )

    def size_from(self, smallest: int, has_coverage: bool = False) -> int:
        """The vocabulary size to reach. `smallest` is the size of the base vocabulary."""
        if self.vocab_size is None:
            return smallest + int(self.merges or 0)
        if self.vocab_size >= smallest:
            return int(self.vocab_size)
        if has_coverage:
            raise TokstudioError(
                "A vocabulary of {size:,} cannot hold this corpus's alphabet and the special tokens. The "
                "smallest size that works is {smallest:,}. Or lower the character coverage, to leave out "
                "rare characters.",
                size=self.vocab_size,
                smallest=smallest,
            )
        raise TokstudioError(
            "A vocabulary of {size:,} is too small. The smallest size that works is {smallest:,}.",
            size=self.vocab_size,
            smallest=smallest,
        )


@dataclass(frozen=True)
class Algorithm(Generic[OptionsT]):
    name: str
    title: str
    summary: str
    options: type[OptionsT]
    train: Callable[[WordCounts, OptionsT, Goal], Work[History]]
    has_merges: bool = True
    panel_defaults: Mapping[str, object] = field(default_factory=dict, compare=False)
    """The options with which a new panel starts, where they differ from the API's defaults."""
    refusals: Mapping[str, Message] = field(default_factory=dict, compare=False)
    """Why it lacks an option that a user may expect."""

    def options_from(self, values: Mapping[str, object]) -> OptionsT:
        known = self.options.described()
        for name in values:
            if reason := self.refusals.get(name):
                raise TokstudioError(
                    "{algorithm} has no option {name!r}. {reason}",
                    algorithm=self.name,
                    name=name,
                    reason=reason,
                )
            if name not in known:
                raise TokstudioError(
                    "{algorithm} has no option {name!r}. Its options are {known}.",
                    algorithm=self.name,
                    name=name,
                    known=", ".join(known),
                )
        return self.options(**values)  # type: ignore[arg-type]
