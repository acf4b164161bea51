"""A corpus is a list of sources, and each source a stream of documents."""

import io
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias

from tokstudio.core.errors import TokstudioError
from tokstudio.core.text_files import CHUNK_SIZE, read_chunks, unreadable
from tokstudio.core.utf8 import SEPARATOR, chunks_of, to_utf8

CorpusLike: TypeAlias = str | Path | Iterable[str | Path] | Mapping[str, int]

_LARGEST_COUNT = 10**15
_MOST_CHARACTERS = 10**17
"""Counts have 64 bits, and a character can become 33 bytes."""
_NOT_TEXT = {
    ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ico", ".tif", ".tiff", ".heic", ".mp3",
    ".wav", ".flac", ".ogg", ".mp4", ".mov", ".mkv", ".avi", ".zip", ".7z", ".rar", ".tar", ".doc", ".docx",
    ".xls", ".xlsx", ".ppt", ".pptx", ".odt", ".epub", ".ttf", ".otf", ".woff", ".woff2", ".exe", ".dll",
    ".so", ".dylib", ".o", ".a", ".class", ".jar", ".pyc", ".bin", ".db", ".sqlite", ".npy", ".npz", ".pt",
    ".safetensors", ".parquet",
}  # fmt: skip


class Chunk(NamedTuple):
    text: str
    ends_document: bool
    bytes_read: int
    times: int = 1
    """How often its document occurs."""


class Batch(NamedTuple):
    text: bytes
    """UTF-8, with a separator after each document."""
    bytes_read: int
    times: list[int]
    """For each document that starts in it."""


class Source(Protocol):
    @property
    def size(self) -> int:
        """What the chunks' `bytes_read` will reach."""

    def chunks(self) -> Iterator[Chunk]: ...


@dataclass(frozen=True)
class Texts:
    documents: tuple[str, ...]
    counts: tuple[int, ...] | None = None

    @property
    def size(self) -> int:
        return sum(map(len, self.documents))

    def chunks(self) -> Iterator[Chunk]:
        done = 0
        for document, times in zip(self.documents, self.counts or itertools.repeat(1), strict=False):
            for start in range(0, len(document) or 1, CHUNK_SIZE):
                text = document[start : start + CHUNK_SIZE]
                done += len(text)
                yield Chunk(text, start + CHUNK_SIZE >= len(document), done, times)


@dataclass(frozen=True)
class Utf8Text:
    data: bytes

    @property
    def size(self) -> int:
        return len(self.data)

    def chunks(self) -> Iterator[Chunk]:
        done = 0
        for chunk in chunks_of(self.data, CHUNK_SIZE):
            done += len(chunk)
            yield Chunk(chunk.decode(), done == len(self.data), done)


@dataclass(frozen=True)
class TextFile:
    path: Path
    size: int
    modified: int
    encoding: str = "utf-8"

    @classmethod
    def at(cls, path: Path, encoding: str = "utf-8") -> "TextFile":
        try:
            status = path.stat()
        except OSError as error:
            raise unreadable(path, error) from None
        return cls(path, status.st_size, status.st_mtime_ns, encoding)

    def chunks(self) -> Iterator[Chunk]:
        for text, done in read_chunks(self.path, self.encoding):
            yield Chunk(text, False, done)
        yield Chunk("", True, self.size)


@dataclass(frozen=True)
class Corpus:
    sources: tuple[Source, ...] = ()
    keep_crlf: bool = False
    left_out: tuple[Path, ...] = ()
    """What its folders hold besides text."""

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources)

    @classmethod
    def of(cls, given: CorpusLike, encoding: str = "utf-8", keep_crlf: bool = False) -> "Corpus":
        if isinstance(given, Mapping):
            return cls((_counted(given),), keep_crlf)
        if isinstance(given, str) and os.path.isfile(given):  # noqa: PTH113 (Path raises on a long text)
            raise TokstudioError(
                "“{text}” is the name of a file. Pass Path(...) to read that file, or [text] to train on "
                "these very characters.",
                text=given,
            )
        items = given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
        texts: list[str] = []
        files: list[Source] = []
        left_out: list[Path] = []
        for item in items:
            if isinstance(item, str):
                texts.append(item)
            elif isinstance(item, os.PathLike):
                found, others = text_files_in(Path(item))
                files += [TextFile.at(path, encoding) for path in found]
                left_out += others
            else:
                raise TokstudioError(
                    "A corpus is made of texts or Paths, not of {kind}.", kind=type(item).__name__
                )
        return cls((Texts(tuple(texts)), *files), keep_crlf, tuple(left_out))

    def encoded(self, source: Source) -> Iterator[Batch]:
        line_ends = io.IncrementalNewlineDecoder(None, translate=not self.keep_crlf)
        parts: list[bytes] = []
        counts: list[int] = []
        size, starts_document = 0, True
        for text, ends_document, bytes_read, times in source.chunks():
            if starts_document:
                counts.append(times)
            starts_document = ends_document
            parts.append(to_utf8(line_ends.decode(text, ends_document)) + SEPARATOR * ends_document)
            size += len(parts[-1])
            if size >= CHUNK_SIZE // 8:
                yield Batch(b"".join(parts), bytes_read, counts)
                parts, counts, size = [], [], 0
        yield Batch(b"".join(parts), source.size, counts)


def text_files_in(path: Path) -> tuple[list[Path], list[Path]]:
    """A file itself, or a folder's text files by sorted path; and what was left out."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path raises where it may not look)
        return [path], []
    found: list[Path] = []
    left_out: list[Path] = []
    try:
        entries = sorted(path.iterdir(), key=lambda entry: entry.name)
    except OSError as error:
        raise unreadable(path, error) from None
    for entry in entries:
        is_plain = entry.is_file() or (entry.is_dir() and not entry.is_symlink())
        if entry.name.startswith(".") or entry.suffix.lower() in _NOT_TEXT or not is_plain:
            left_out.append(entry)
        else:
            inside, others = text_files_in(entry)
            found += inside
            left_out += others
    return found, left_out


def _counted(counts: Mapping[str, int]) -> Texts:
    for word, count in counts.items():
        if not (isinstance(word, str) and isinstance(count, Integral) and 0 <= int(count) <= _LARGEST_COUNT):
            raise TokstudioError(
                "Word counts map a text to a whole number from 0 to 10^15, not {word!r} to {count!r}.",
                word=word,
                count=count,
            )
    occurring = {word: int(count) for word, count in counts.items() if count}
    if sum(len(word) * count for word, count in occurring.items()) > _MOST_CHARACTERS:
        raise TokstudioError("Word counts may add up to 10^17 characters at most. Scale them down.")
    return Texts(tuple(occurring), tuple(occurring.values()))
