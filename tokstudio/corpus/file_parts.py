"""Divides a large file into parts that can be read independently. In order, they give the file's text."""

import codecs
import itertools
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import IO, TypeAlias

import webencodings

from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.readers.records import parquet_group_rows
from tokstudio.corpus.sources import Chunk, Source, SourceView
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.text_files import is_compressed, read_start, unreadable

CanCut: TypeAlias = Callable[[str, str], bool]
"""Given the text before and after a position, whether the two sides can be processed separately."""

# JSON allows this only between two records: not inside a record, and not even inside a string.
_BETWEEN_RECORDS = re.compile(rb'\}\s*\n(?=\{\s*"[^\s,:}\]])')
_WORD_ENDS = (
    re.compile(r"(?<=[^\W\d_]) (?=[^\W\d_])"),
    re.compile(r"(?<=[^\W\d_])[\r\n，。、]"),
    re.compile(r"(?<=\S\n)[^\W\d_]|(?<=\S\r\n)[^\W\d_]"),
    re.compile(r"(?<=\S)\s"),
    re.compile(r"(?<=\D)\d"),
)
"""Where a match starts, most tokenizers end a word. The likeliest pattern is first."""
_WINDOW = 1 << 15
_CONTEXT = 512
_TRIES = 4


@dataclass(frozen=True)
class FilePart:
    """The bytes of a file from `start` to `end`. For Parquet, these are only its share of the file's size."""

    file: SourceFile
    start: int
    end: int
    row_groups: range | None = None

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def weight(self) -> float:
        return self.file.weight

    @property
    def share(self) -> float | None:
        return self.file.share

    @property
    def group(self) -> Hashable:
        return self.file.group

    @property
    def continues(self) -> bool:
        """Whether it starts in the middle of a document."""
        return self.file.kind == "text" and self.start > 0

    @property
    def is_continued(self) -> bool:
        """Whether the next part goes on with its document. If so, none of its chunks ends one."""
        return self.file.kind == "text" and self.end < self.file.size

    def last_characters(self, count: int) -> str:
        """Of the file's text up to the end of this part."""
        with self.file.path.open("rb") as stream:
            start = stream.seek(max(0, self.end - 4 * count))
            return stream.read(self.end - start).decode(errors="ignore")[-count:]

    def chunks(self, whole_records: bool = False) -> Iterator[Chunk]:
        """Their `bytes_read` counts from the start of the part."""
        try:
            yield from self.file.chunks(
                whole_records=whole_records, span=range(self.start, self.end), row_groups=self.row_groups
            )
        except TokstudioError as error:
            if not self.start or self.row_groups:
                raise
            raise TokstudioError(
                "{reason} Lines and records are counted here from byte {start:,} of the file.",
                reason=error.message,
                start=self.start,
            ) from None


class Standalone(SourceView):
    """Reads a source on a worker: a part ends its document, and what a reader notes is added to `notes`."""

    def __init__(self, source: Source, notes: list[Message], whole_records: bool = False) -> None:
        super().__init__(source)
        self._notes, self._whole_records = notes, whole_records

    def chunks(self) -> Iterator[Chunk]:
        if isinstance(source := self._source, SourceFile):
            yield from source.chunks(self._notes.append, self._whole_records)
        elif isinstance(source, FilePart):
            yield from source.chunks(self._whole_records)
            yield from [Chunk("", True, source.size)] * source.is_continued
        else:
            yield from source.chunks()


def files_of(sources: Iterable[Source]) -> list[SourceFile]:
    """The file of each source that is a file or a part of one."""
    files = (source.file if isinstance(source, FilePart) else source for source in sources)
    return [file for file in files if isinstance(file, SourceFile)]


def divided(file: SourceFile, size: int, can_cut: CanCut | None = None) -> list[SourceFile | FilePart]:
    """Parts of about `size` bytes, or only the file itself if it is small or cannot be divided.

    Parquet is divided between row groups, and JSON Lines between records. Plain text is one document, and is
    divided only at ends of words that `can_cut` accepts. Both must be uncompressed UTF-8.
    """
    parts: list[SourceFile | FilePart] = []
    if file.size <= size:
        return [file]
    if file.kind == "parquet":
        parts += _parquet_parts(file, size)
    elif file.kind in ("jsonl", "text"):
        try:
            bounds = [0, *_cuts(file, size, can_cut), file.size]
        except OSError as error:
            raise unreadable(file.path, error) from None
        parts += (FilePart(file, start, end) for start, end in itertools.pairwise(bounds))
    return parts if len(parts) > 1 else [file]


def _parquet_parts(file: SourceFile, size: int) -> Iterator[FilePart]:
    rows = list(itertools.accumulate(parquet_group_rows(file.path)))
    first = start = 0
    for group, done in enumerate(rows, 1):
        end = file.size * done // (rows[-1] or 1)
        if end - start >= size or group == len(rows):
            yield FilePart(file, start, end, range(first, group))
            first, start = group, end


def _cuts(file: SourceFile, size: int, can_cut: CanCut | None) -> Iterator[int]:
    if webencodings.lookup(file.encoding) != webencodings.UTF8 or is_compressed(file.path):
        return
    with file.path.open("rb") as stream:
        if stream.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            return
        if file.kind == "jsonl" and not read_start(file.path, file.encoding).lstrip().startswith("{"):
            return
        last = 0
        for position in range(size, file.size, size):
            if file.kind == "jsonl":
                cut = _record_start(stream, position, position + size)
            else:
                cut = _word_end(stream, position, can_cut) if can_cut else None
            if cut and cut > last:
                yield (last := cut)


def _record_start(stream: IO[bytes], start: int, end: int) -> int | None:
    for position in range(start, end, _WINDOW):
        stream.seek(position)
        if found := _BETWEEN_RECORDS.search(stream.read(_WINDOW + _CONTEXT)):
            return position + found.end()
    return None


def _word_end(stream: IO[bytes], position: int, can_cut: CanCut) -> int | None:
    stream.seek(position)
    text = stream.read(_WINDOW).decode(errors="surrogateescape")
    margin = _CONTEXT + 3  # The window may start and end inside a character.
    for pattern in _WORD_ENDS:
        for found in itertools.islice(pattern.finditer(text, margin, len(text) - margin), _TRIES):
            at = found.start()
            if can_cut(text[at - _CONTEXT : at], text[at : at + _CONTEXT]):
                return position + len(text[:at].encode(errors="surrogateescape"))
    return None
