"""Reads each file, and has its texts counted in batches or in windows."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tokstudio.analysis.file_counts.batches import BATCH_BYTES, Batches
from tokstudio.analysis.file_counts.requests import counting_requests
from tokstudio.analysis.file_counts.results import FileCount, TokenCount
from tokstudio.analysis.record_lengths import RecordLengths
from tokstudio.corpus.documents import Document, Listing, open_document, utf8_or, walk
from tokstudio.corpus.kinds import KINDS
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, as_part
from tokstudio.utils.text_files import check_encoding
from tokstudio.utils.utf8 import to_utf8

COUNTED_KINDS = [kind for kind in KINDS if kind != "counts"]
_STEPS_PER_YIELD = 64


class Stamp(NamedTuple):
    """A listed file. Its size gives the progress, and an equal stamp means that it has not changed."""

    path: Path
    size: int
    modified: int


class CountOptions(NamedTuple):
    special: bool = False
    encoding: str = "utf-8"
    read_as: str | None = None
    field: str | None = None
    """The column or field that holds the text of each record."""
    include_ignored: bool = False
    chat: bool = False
    """Whether each file holds chat requests."""
    prefers_utf8: bool = False
    """Whether `encoding` is only for the files that are not valid UTF-8."""

    def check(self) -> None:
        """Rejects a bad option once, so that it is not reported for every file."""
        check_encoding(self.encoding)
        if self.read_as not in (None, *COUNTED_KINDS):
            raise TokstudioError(
                "A file is read as one of {known}, not {value!r}.",
                known=", ".join(COUNTED_KINDS),
                value=self.read_as,
            )
        if self.chat and (self.field or self.read_as):
            raise TokstudioError("Chat requests are counted whole. Leave out --field and --read-as.")


def counting_files(
    tokenizers: Sequence[Tokenizer],
    paths: Iterable[Path],
    take: Callable[[FileCount], None],
    options: CountOptions = CountOptions(),  # noqa: B008 (immutable)
) -> Work[Listing]:
    """Gives `take` each file of these files and folders, in order, as soon as it is counted.

    A file that cannot be read has a `problem`, and the others are counted. The result has the
    paths that were counted, and those that were left out.
    """
    options.check()
    listing, stamps = yield from listing_files(paths, options.include_ignored)
    yield from counting_listed(tokenizers, stamps, take, options)
    return listing


def counting_listed(
    tokenizers: Sequence[Tokenizer],
    stamps: Sequence[Stamp],
    take: Callable[[FileCount], None],
    options: CountOptions,
) -> Work[None]:
    """`counting_files` for the files that `listing_files` found, with options that are checked."""
    done, total = 0, sum(each.size for each in stamps)
    with contextlib.closing(Batches(tokenizers, options.special, take)) as batches:
        for number, (path, size, _) in enumerate(stamps):
            file = FileCount(path, [TokenCount() for _ in tokenizers])
            try:
                read_as = "text" if options.chat else options.read_as
                encoding = utf8_or(options.encoding, path) if options.prefers_utf8 else options.encoding
                document = open_document(path, encoding, read_as, options.field)
                if options.chat:
                    yield from as_part(counting_requests(document, file, tokenizers), done, total, size)
                else:
                    yield from _counting_document(document, file, batches, done, total)
            except TokstudioError as error:
                if _is_empty(path) and not options.chat:
                    file.notes = (error.message,)
                else:
                    file.fail(error.message)
            batches.end_file(file)
            done += size
            if batches.is_due:
                yield from as_part(batches.sending(), done, total, 0)
            elif number % _STEPS_PER_YIELD == 0:
                yield Progress(Stage.ENCODING, done, total)
        yield from as_part(batches.draining(), done, total, 0)


def listing_files(paths: Iterable[Path], include_ignored: bool) -> Work[tuple[Listing, list[Stamp]]]:
    listing, stamps = Listing([], []), []
    for number, (path, is_left_out) in enumerate(walk(paths, include_ignored)):
        if is_left_out:
            listing.left_out.append(path)
        else:
            listing.files.append(path)
            try:
                status = path.stat()
                stamps.append(Stamp(path, status.st_size, status.st_mtime_ns))
            except OSError:
                stamps.append(Stamp(path, 0, 0))
        if number % _STEPS_PER_YIELD == 0:
            yield Progress(Stage.PREPARING)
    return listing, stamps


class _LongText:
    """A text that is too long for a batch, under every tokenizer."""

    def __init__(self, batches: Batches, file: FileCount) -> None:
        counters = (tokenizer.stream_counter(batches.special) for tokenizer in batches.tokenizers)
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
    document: Document, file: FileCount, batches: Batches, done: int, total: int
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
            yield from as_part(batches.draining(), position, total, 0)
            long_text = _LongText(batches, file)
        if long_text:
            yield from as_part(long_text.feed(text, chunk.ends_document), position, total, 0)
            text, long_text = b"", None if chunk.ends_document else long_text
        elif chunk.ends_document:
            batches.add(text, file)
            text = b""
            if document.is_records and batches.is_full:
                yield from as_part(batches.sending(), position, total, 0)
        if number % _STEPS_PER_YIELD == 0 or (number > 1 and not chunk.ends_document):
            yield Progress(Stage.ENCODING, position, total)
    file.bytes, file.notes, file.field = size, tuple(document.notes), document.field


def _is_empty(path: Path) -> bool:
    """An empty file, such as an __init__.py, counts as 0 tokens instead of failing."""
    with contextlib.suppress(OSError):
        return path.is_file() and not path.stat().st_size
    return False
