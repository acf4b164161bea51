"""The Source protocol, and the sources that are held in memory."""

import io
import itertools
import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple, Protocol

from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.text_files import CHUNK_SIZE
from tokstudio.utils.utf8 import chunks_of

LARGEST_COUNT = 10**15
_MAX_CHARACTERS = 10**17
"""Counts are 64-bit, and normalization can expand a character to 33 bytes."""


class Chunk(NamedTuple):
    text: str
    ends_document: bool
    bytes_read: int
    times: int = 1
    """How often its document occurs."""


class Source(Protocol):
    @property
    def size(self) -> int:
        """The final value of the chunks' `bytes_read`."""

    @property
    def weight(self) -> float: ...

    @property
    def share(self) -> float | None:
        """The share of training that is asked for its whole group."""

    @property
    def group(self) -> Hashable:
        """Adjacent sources with the same group and weight have their counts rounded together."""

    def chunks(self) -> Iterator[Chunk]: ...


def document_chunks(document: str, bytes_read: int, times: int = 1) -> Iterator[Chunk]:
    for start in range(0, len(document) or 1, CHUNK_SIZE):
        yield Chunk(
            document[start : start + CHUNK_SIZE], start + CHUNK_SIZE >= len(document), bytes_read, times
        )


def check_total(characters: float) -> None:
    if characters > _MAX_CHARACTERS:
        raise TokstudioError("Word counts may add up to 10^17 characters at most. Scale them down.")


@dataclass(frozen=True)
class Texts:
    documents: tuple[str, ...]
    counts: tuple[int, ...] | None = None
    weight: float = 1.0
    share: float | None = None

    @classmethod
    def counted(cls, counts: Mapping[str, int]) -> "Texts":
        for word, count in counts.items():
            if not (
                isinstance(word, str) and isinstance(count, Integral) and 0 <= int(count) <= LARGEST_COUNT
            ):
                raise TokstudioError(
                    "Word counts map a text to a whole number from 0 to 10^15, not {word!r} to {count!r}.",
                    word=word,
                    count=count,
                )
        occurring = {word: int(count) for word, count in counts.items() if count}
        check_total(sum(len(word) * count for word, count in occurring.items()))
        return cls(tuple(occurring), tuple(occurring.values()))

    @property
    def size(self) -> int:
        return sum(map(len, self.documents))

    @property
    def group(self) -> Hashable:
        return id(self)

    def chunks(self) -> Iterator[Chunk]:
        done = 0
        for document, times in zip(self.documents, self.counts or itertools.repeat(1), strict=False):
            for chunk in document_chunks(document, 0, times):
                done += len(chunk.text)
                yield Chunk(chunk.text, chunk.ends_document, done, times)


@dataclass(frozen=True)
class Utf8Text:
    data: bytes
    weight: float = 1.0
    share: float | None = None
    group = None

    @property
    def size(self) -> int:
        return len(self.data)

    def chunks(self) -> Iterator[Chunk]:
        done = 0
        for chunk in chunks_of(self.data, CHUNK_SIZE):
            done += len(chunk)
            yield Chunk(chunk.decode(), done == len(self.data), done)


class SourceView:
    """The base of a source that changes the chunks of another, and keeps its size and weighting."""

    def __init__(self, source: Source) -> None:
        self._source, self.size, self.group = source, source.size, source.group
        self.weight, self.share = source.weight, source.share


class WithLineFeeds(SourceView):
    """A source with CRLF and CR line ends converted to LF."""

    def chunks(self) -> Iterator[Chunk]:
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        for text, ends_document, bytes_read, times in self._source.chunks():
            yield Chunk(line_ends.decode(text, ends_document), ends_document, bytes_read, times)


class SplitAtTokens(SourceView):
    """A source in which each special token ends a document, and is removed."""

    def __init__(self, source: Source, tokens: tuple[str, ...]) -> None:
        super().__init__(source)
        self._pattern = re.compile("|".join(map(re.escape, sorted(tokens, key=len, reverse=True))))
        self._longest = max(map(len, tokens))

    def chunks(self) -> Iterator[Chunk]:
        held = ""
        for text, ends_document, bytes_read, times in self._source.chunks():
            text, start = held + text, 0
            # A token that starts after this point may go on in the next chunk.
            settled = len(text) if ends_document else len(text) - self._longest + 1
            for token in self._pattern.finditer(text):
                if token.start() < settled:
                    yield Chunk(text[start : token.start()], True, bytes_read, times)
                    start = token.end()
            end = max(start, settled)
            yield Chunk(text[start:end], ends_document, bytes_read, times)
            held = text[end:]
