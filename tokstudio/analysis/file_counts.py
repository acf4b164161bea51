"""Counts the tokens of files. Short texts are counted in batches and long ones in windows, so memory is flat."""

import contextlib
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tokstudio.analysis.chat import counting_chat, parse_requests
from tokstudio.analysis.record_lengths import RecordLengths
from tokstudio.corpus.documents import Document, Listing, open_document, walk
from tokstudio.corpus.kinds import KINDS
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, as_part
from tokstudio.utils.text_files import check_encoding, read_lines
from tokstudio.utils.utf8 import to_utf8

BATCH_BYTES = 1 << 21
"""A longer text is counted by itself."""
_BATCH_TEXTS = 20_000
_BATCH_SECONDS = 0.25
"""Files that are slow to read, such as PDFs, are handed out without waiting for a full batch."""
_STEPS_PER_YIELD = 64
_MOST_NOTES = 20


class CountOptions(NamedTuple):
    special: bool = False
    encoding: str = "utf-8"
    read_as: str | None = None
    field: str | None = None
    """The column or field that holds the text of each record."""
    include_ignored: bool = False
    chat: bool = False
    """Whether each file holds chat requests."""

    def check(self) -> None:
        """A bad option is one error, and not the problem of every file."""
        check_encoding(self.encoding)
        if self.read_as not in (None, *(kinds := [kind for kind in KINDS if kind != "counts"])):
            raise TokstudioError(
                "A file is read as one of {known}, not {value!r}.", known=", ".join(kinds), value=self.read_as
            )
        if self.chat and (self.field or self.read_as):
            raise TokstudioError("Chat requests are counted whole. Leave out --field and --read-as.")


@dataclass(slots=True)
class TokenCount:
    """One file under one tokenizer."""

    tokens: int | None = 0
    """None if there is a problem."""
    problem: Message | None = None
    """The file's problem, or else this tokenizer's."""
    lengths: RecordLengths | None = None
    """Only for a file of records, each of which is counted by itself."""
    is_estimate: bool = False
    notes: tuple[Message, ...] = ()
    """Of a chat request: why it is an estimate, and each part that is not counted."""

    @property
    def longest_request(self) -> int:
        """The tokens of the largest record, or else of the file."""
        return self.lengths.largest if self.lengths else self.tokens or 0

    def add(self, counts: Sequence[int]) -> None:
        if self.tokens is not None:
            self.tokens += sum(counts)
        if self.lengths is not None:
            self.lengths.frequencies.update(counts)

    def fail(self, problem: Message) -> None:
        self.tokens, self.problem, self.lengths = None, problem, None


@dataclass(slots=True)
class FileCount:
    path: Path
    counts: list[TokenCount]
    """In the order of the tokenizers."""
    bytes: int | None = 0
    """Of the text that was counted, in UTF-8. None if the file could not be read."""
    problem: Message | None = None
    """Why the file could not be read."""
    notes: tuple[Message, ...] = ()
    """What its text lacks, such as a PDF's scanned pages."""
    field: str = ""
    """The column or field that was counted."""

    def fail(self, problem: Message) -> None:
        self.bytes, self.problem = None, problem
        for count in self.counts:
            count.fail(problem)


def counting_files(
    tokenizers: Sequence[Tokenizer],
    paths: Iterable[Path],
    take: Callable[[FileCount], None],
    options: CountOptions = CountOptions(),  # noqa: B008 (immutable)
) -> Work[Listing]:
    """Gives `take` each file of these files and folders, in order, as soon as it is counted.

    A file that cannot be read has a `problem`, and the others are counted. The result lists what was left out.
    """
    options.check()
    listing, sizes = yield from listing_files(paths, options.include_ignored)
    batch, done, total = _Batch(tokenizers, options.special, take), 0, sum(sizes)
    for number, (path, size) in enumerate(zip(listing.files, sizes, strict=True)):
        file = FileCount(path, [TokenCount() for _ in tokenizers])
        try:
            read_as = "text" if options.chat else options.read_as
            document = open_document(path, options.encoding, read_as, options.field)
            if options.chat:
                yield from as_part(_counting_requests(document, file, tokenizers), done, total, size)
            else:
                yield from _counting_document(document, file, batch, done, total)
        except TokstudioError as error:
            if _is_empty(path) and not options.chat:
                file.notes = (error.message,)
            else:
                file.fail(error.message)
        batch.files.append(file)
        done += size
        if batch.is_due:
            yield from as_part(batch.counting(), done, total, 0)
        elif number % _STEPS_PER_YIELD == 0:
            yield Progress(Stage.READING, done, total)
    yield from as_part(batch.counting(), done, total, 0)
    return listing


def listing_files(paths: Iterable[Path], include_ignored: bool) -> Work[tuple[Listing, list[int]]]:
    """With the size of each file, for the progress."""
    listing, sizes = Listing([], []), []
    for number, (path, is_left_out) in enumerate(walk(paths, include_ignored)):
        if is_left_out:
            listing.left_out.append(path)
        else:
            listing.files.append(path)
            try:
                sizes.append(path.stat().st_size)
            except OSError:
                sizes.append(0)
        if number % _STEPS_PER_YIELD == 0:
            yield Progress(Stage.PREPARING)
    return listing, sizes


@dataclass
class _Batch:
    """Texts that wait to be counted together, and the files that wait for those counts."""

    tokenizers: Sequence[Tokenizer]
    special: bool
    take: Callable[[FileCount], None]
    files: list[FileCount] = field(default_factory=list)
    _texts: list[bytes] = field(default_factory=list)
    _starts: list[tuple[int, FileCount]] = field(default_factory=list)
    """The index of each file's first text."""
    _size: int = 0
    _started: float = field(default_factory=time.monotonic)

    @property
    def is_full(self) -> bool:
        return self._size >= BATCH_BYTES or len(self._texts) >= _BATCH_TEXTS

    @property
    def is_due(self) -> bool:
        return self.is_full or time.monotonic() - self._started > _BATCH_SECONDS

    def add(self, text: bytes, file: FileCount) -> None:
        if not self._starts or self._starts[-1][1] is not file:
            self._starts.append((len(self._texts), file))
        self._texts.append(text)
        self._size += len(text)

    def counting(self) -> Work[None]:
        ends = [start for start, _ in self._starts[1:]] + [len(self._texts)]
        parts = [(file, slice(start, end)) for (start, file), end in zip(self._starts, ends, strict=False)]
        for index in range(len(self.tokenizers)):
            yield from self._counting_parts(index, parts)
        for file in self.files:
            self.take(file)
        self.files, self._texts, self._starts = [], [], []
        self._size, self._started = 0, time.monotonic()

    def _counting_parts(self, index: int, parts: list[tuple[FileCount, slice]]) -> Work[None]:
        if not parts:
            return
        first = parts[0][1].start
        try:
            texts = self._texts[first : parts[-1][1].stop]
            counts = (yield from self.tokenizers[index].counting_each(texts, self.special)).tolist()
        except TokstudioError as error:
            if len(parts) == 1:
                parts[0][0].counts[index].fail(error.message)
            else:
                for part in parts:  # To find the file that the tokenizer fails on.
                    yield from self._counting_parts(index, [part])
            return
        for file, which in parts:
            file.counts[index].add(counts[which.start - first : which.stop - first])


class _LongText:
    """A text that is too long for a batch, under every tokenizer."""

    def __init__(self, batch: _Batch, file: FileCount) -> None:
        counters = (tokenizer.stream_counter(batch.special) for tokenizer in batch.tokenizers)
        self._counters = list(zip(counters, file.counts, strict=True))

    def feed(self, text: bytes, ends_document: bool) -> Work[None]:
        for counter, count in self._counters:
            try:
                if not count.problem:
                    yield from counter.feed(text)
                    if ends_document:
                        count.add([(yield from counter.total())])
            except TokstudioError as error:
                count.fail(error.message)


def _counting_document(
    document: Document, file: FileCount, batch: _Batch, done: int, total: int
) -> Work[None]:
    if document.is_records:
        for count in file.counts:
            count.lengths = RecordLengths()
    text, size, long_text = b"", 0, None
    for number, chunk in enumerate(document.chunks(), 1):
        data, position = to_utf8(chunk.text), done + chunk.bytes_read
        text += data
        size += len(data)
        if long_text is None and len(text) > BATCH_BYTES:
            # The files before this one are handed out now, as it may take long.
            yield from as_part(batch.counting(), position, total, 0)
            long_text = _LongText(batch, file)
        if long_text:
            yield from as_part(long_text.feed(text, chunk.ends_document), position, total, 0)
            text, long_text = b"", None if chunk.ends_document else long_text
        elif chunk.ends_document:
            batch.add(text, file)
            text = b""
            if document.is_records and batch.is_full:
                yield from as_part(batch.counting(), position, total, 0)
        if number % _STEPS_PER_YIELD == 0 or (number > 1 and not chunk.ends_document):
            yield Progress(Stage.READING, position, total)
    file.bytes, file.notes, file.field = size, tuple(document.notes), document.field


def _counting_requests(document: Document, file: FileCount, tokenizers: Sequence[Tokenizer]) -> Work[None]:
    """Several requests in a file are its records."""
    position = number = 0

    def lines() -> Iterator[str]:
        nonlocal position
        for line, position in read_lines(document.file.path, document.file.encoding):  # noqa: B007
            yield line + "\n"

    for count in file.counts:
        count.lengths = RecordLengths()
    reasons: list[dict[str, Message]] = [{} for _ in tokenizers]
    parts: list[list[tuple[int, Message]]] = [[] for _ in tokenizers]
    unlisted = [0] * len(tokenizers)
    for number, request in enumerate(parse_requests(lines()), 1):
        for index, (tokenizer, count) in enumerate(zip(tokenizers, file.counts, strict=True)):
            if count.problem:
                continue
            try:
                chat = yield from as_part(counting_chat(tokenizer, request), position, document.size, 0)
            except TokstudioError as error:
                count.fail(error.message if number == 1 else _in_request(number, error.message))
                continue
            count.add([chat.total])
            if chat.estimate_reason:
                reasons[index][chat.estimate_reason.template] = chat.estimate_reason
            room = _MOST_NOTES - len(parts[index])
            parts[index] += [(number, part) for part in chat.uncounted[:room]]
            unlisted[index] += len(chat.uncounted[room:])
        yield Progress(Stage.ENCODING, position, document.size)
    file.bytes = document.size
    for count, why, listed, more in zip(file.counts, reasons, parts, unlisted, strict=True):
        if number == 1:
            count.lengths = None
        if not count.problem:
            notes = [(each, Message("Not counted: {part}", part=part)) for each, part in listed]
            count.is_estimate = bool(why)
            count.notes = (
                *(Message("An estimate. {reason}", reason=reason) for reason in why.values()),
                *(note if number == 1 else _in_request(each, note) for each, note in notes),
                *([Message("Further parts that are not counted: {count:,}", count=more)] if more else []),
            )


def _in_request(number: int, message: Message) -> Message:
    return Message("Request {number:,}: {message}", number=number, message=message)


def _is_empty(path: Path) -> bool:
    """An empty file, such as many an __init__.py, has no tokens. That is a count, and not a problem."""
    with contextlib.suppress(OSError):
        return os.path.isfile(path) and not path.stat().st_size  # noqa: PTH113
    return False
