"""A corpus is a list of sources, and how they are to be read."""

import dataclasses
import math
import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from tokstudio.corpus.files import SourceFile, text_files_in
from tokstudio.corpus.sources import Source, SplitAtTokens, Texts, WithLineFeeds
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.text_files import CHUNK_SIZE
from tokstudio.utils.utf8 import SEPARATOR, to_utf8

CorpusLike: TypeAlias = (
    str | Path | Iterable[str | Path | Sequence[str] | Mapping[str, int]] | Mapping[str, int]
)

BYTES_TO_TRAIN = 32
"""Bytes of training memory for each byte of the distinct words. Each word adds two bytes' worth."""
DEFAULT_BUDGET = 2000
LARGEST_BUDGET = 16_000
"""The trainers index three positions for each byte of distinct words, in 32 bits."""
LARGEST_WEIGHT = 10_000
LARGEST_TEMPERATURE = 1000


class Batch(NamedTuple):
    text: bytes
    """UTF-8, with a separator after each document."""
    bytes_read: int
    times: list[int]
    """How often each document that starts in this batch occurs."""


@dataclass(frozen=True)
class Reading:
    """The options for reading a corpus, shared by the Python API and the command line."""

    encoding: str = "utf-8"
    keep_crlf: bool = False
    read_as: str | None = None
    field: str | None = None
    weights: Sequence[float] | None = None
    sample: float = 1.0
    memory_budget: int = DEFAULT_BUDGET
    shares: Sequence[float] | None = None
    temperature: float | None = None

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.weights, self.shares, self.temperature)) > 1:
            raise TokstudioError("Give only one of weights, shares and temperature.")
        if self.temperature is not None:
            check_range("temperature", self.temperature, LARGEST_TEMPERATURE)
        check_range("sample", self.sample, 1)
        check_range("memory_budget", self.memory_budget, LARGEST_BUDGET)

    @classmethod
    def pop_from(cls, keywords: dict[str, Any]) -> "Reading":
        """Removes the reading options from `keywords`, and leaves the rest in it."""
        names = [entry.name for entry in dataclasses.fields(cls)]
        return cls(**{name: keywords.pop(name) for name in names if name in keywords})

    @classmethod
    def of(cls, keywords: dict[str, Any]) -> "Reading":
        reading = cls.pop_from(keywords)
        if keywords:
            raise TokstudioError("There is no option {name!r} here.", name=next(iter(keywords)))
        return reading


def check_range(name: str, value: Any, most: int) -> None:
    if not (isinstance(value, Real) and 0 < float(value) <= most):
        raise TokstudioError(
            "{name} is a number above 0 and at most {most:,}, not {value!r}.",
            name=name,
            most=most,
            value=value,
        )


@dataclass(frozen=True)
class Corpus:
    sources: tuple[Source, ...] = ()
    keep_crlf: bool = False
    left_out: tuple[Path, ...] = ()
    """The files in its folders that were skipped as hidden or not text."""
    sample: float = 1.0
    """The share that is trained on."""
    memory_budget: int = dataclasses.field(default=DEFAULT_BUDGET, compare=False)
    """In MB."""
    bytes_to_train: int = dataclasses.field(default=BYTES_TO_TRAIN, compare=False)
    special_tokens: tuple[str, ...] = ()
    """Each ends a document where it occurs, and is not counted."""
    temperature: float | None = None
    """Makes each source's share proportional to its bytes to the power 1 / temperature."""

    @property
    def is_mixed(self) -> bool:
        """Whether shares or a temperature take the place of the weights."""
        return self.temperature is not None or any(source.share is not None for source in self.sources)

    @property
    def files(self) -> list[SourceFile]:
        return [source for source in self.sources if isinstance(source, SourceFile)]

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources)

    @classmethod
    def of(cls, given: CorpusLike, reading: Reading | None = None, keep_apart: bool = False) -> "Corpus":
        """With `keep_apart`, each item is a source, in the order given, and may be a list of documents."""
        reading = reading or Reading()
        if isinstance(given, str) and os.path.isfile(given):  # noqa: PTH113 (Path raises on a long text)
            raise TokstudioError(
                "“{text}” is the name of a file. Pass Path(...) to read that file, or [text] to train on "
                "these very characters.",
                text=given,
            )
        is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
        items: list[Any] = list(given) if is_several else [given]  # type: ignore[arg-type]
        if items and all(map(_names_a_path, items)):
            warnings.warn(
                f"“{items[0]}” is used as text, though it names a file or folder. To read that, pass "
                f"Path({items[0]!r}).",
                stacklevel=3,
            )
        field = reading.field or ""
        texts: list[Source] = []
        files: list[Source] = texts if keep_apart else []
        left_out: list[Path] = []
        is_mixed = reading.shares is not None or reading.temperature is not None
        keeps_texts_apart = keep_apart or is_mixed or reading.weights is not None
        if is_mixed:
            _check_distinct(items)
        weights, shares = _weights_for(items, reading.weights), _shares_for(items, reading.shares)
        for item, weight, share in zip(items, weights, shares, strict=True):
            if isinstance(item, Mapping):
                texts.append(dataclasses.replace(Texts.counted(item), weight=weight, share=share))
            elif isinstance(item, os.PathLike):
                found, others = text_files_in(Path(item), reading.read_as)
                if share and not found:
                    raise TokstudioError("{name} has no text, so it cannot have a share.", name=item)
                for path in found:
                    file = SourceFile.at(path, reading.encoding, reading.read_as, field)
                    files.append(dataclasses.replace(file, weight=weight, folder=Path(item), share=share))
                left_out += others
            elif (
                keep_apart and isinstance(item, list | tuple) and all(isinstance(each, str) for each in item)
            ):
                texts.append(Texts(tuple(item), weight=weight, share=share))
            elif not isinstance(item, str):
                raise TokstudioError(
                    "A corpus is made of texts or Paths, not of {kind}.", kind=type(item).__name__
                )
            elif keeps_texts_apart:
                texts.append(Texts((item,), weight=weight, share=share))
        if any(text.share and not text.size for text in texts):
            raise TokstudioError("An empty text cannot have a share.")
        if not keeps_texts_apart:
            texts.insert(0, Texts(tuple(item for item in items if isinstance(item, str))))
        settings = (reading.keep_crlf, tuple(left_out), reading.sample, reading.memory_budget)
        return cls(tuple(texts if keep_apart else texts + files), *settings, temperature=reading.temperature)

    def parts(self) -> list[Source]:
        """The sources, as training reads them."""
        parts = [source if self.keep_crlf else WithLineFeeds(source) for source in self.sources]
        return [SplitAtTokens(part, self.special_tokens) for part in parts] if self.special_tokens else parts

    def encoded(self, source: Source) -> Iterator[Batch]:
        parts: list[bytes] = []
        counts: list[int] = []
        size, starts_document = 0, True
        for text, ends_document, bytes_read, times in source.chunks():
            if starts_document:
                counts.append(times)
            starts_document = ends_document
            parts.append(to_utf8(text) + SEPARATOR * ends_document)
            size += len(parts[-1])
            if size >= CHUNK_SIZE // 8:
                yield Batch(b"".join(parts), bytes_read, counts)
                parts, counts, size = [], [], 0
        yield Batch(b"".join(parts), source.size, counts)


def _weights_for(items: list[Any], weights: Sequence[float] | None) -> Sequence[float]:
    if weights is None:
        return [1.0] * len(items)
    if not isinstance(weights, Iterable) or len(weights := list(weights)) != len(items):
        raise TokstudioError(
            "Give one weight for each of the corpus's {count:,} parts, in their order.", count=len(items)
        )
    for weight in weights:
        check_range("weight", weight, LARGEST_WEIGHT)
    return weights


def _shares_for(items: list[Any], shares: Sequence[float] | None) -> Sequence[float | None]:
    if shares is None:
        return [None] * len(items)
    is_list = isinstance(shares, Iterable) and not isinstance(shares, str | Mapping)
    if not is_list or len(shares := list(shares)) != len(items):
        raise TokstudioError(
            "Give one share for each of the corpus's {count:,} parts, in their order.", count=len(items)
        )
    for share in shares:
        if not (isinstance(share, Real) and 0 <= float(share) < math.inf):
            raise TokstudioError("A share is a finite number of 0 or more, not {value!r}.", value=share)
    if not any(shares):
        raise TokstudioError("At least one share must be above 0.")
    largest = float(max(shares))
    relative = [float(share) / largest for share in shares]  # whose sum cannot overflow
    total = math.fsum(relative)
    return [float(f"{share / total:.15g}") for share in relative]


def _check_distinct(items: list[Any]) -> None:
    """A path that is named twice would be one source with two shares."""
    paths = Counter(Path(item) for item in items if isinstance(item, os.PathLike))
    for path, times in paths.items():
        if times > 1:
            raise TokstudioError("{name} is in the corpus twice. Name it once to give it a share.", name=path)


def _names_a_path(item: object) -> bool:
    """Dots and slashes alone name folders too, but are more likely meant as text."""
    return isinstance(item, str) and bool(item.strip("./\\ ")) and os.path.exists(item)  # noqa: PTH110
