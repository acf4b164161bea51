"""Divides a corpus into units, and encodes them. A unit can be pickled, and encoded on any machine."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.sources import Chunk, Source
from tokstudio.tokenizer.pipeline.windows import LONGEST_TEXT
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.arrays import Int32Array, Int64Array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.threads import ahead
from tokstudio.utils.utf8 import to_utf8

UNIT_BYTES = 1 << 26
BATCH_BYTES = 1 << 22
_BATCH_CHUNKS = 20_000


class Unit(NamedTuple):
    number: int
    sources: tuple[Source, ...]
    start: int
    """The bytes of the corpus before it."""

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources)


class Position(NamedTuple):
    """A place in the corpus from which encoding can resume."""

    unit: int = 0
    document: int = 0
    """Counted from the start of the unit."""
    window: int = 0
    """The byte of a long document at which its next window starts."""
    overlap: int = 0
    """The bytes at the start of that window whose tokens are known."""


class Batch(NamedTuple):
    """Ids without separators. Those after the last end belong to a document that the next batch continues."""

    ids: Int32Array
    ends: Int64Array
    """The index in `ids` at which each document ends."""
    following: Position


Take: TypeAlias = Callable[[Batch], None]
UnitEncoder: TypeAlias = Callable[[Tokenizer, Sequence[Unit], Position, Take], Work[None]]
"""Hands over the batches of all units from a position on, in order. Its progress is in the corpus's bytes."""


def units_of(sources: Sequence[Source]) -> list[Unit]:
    """Joins adjacent small sources into units of up to UNIT_BYTES. A larger source is a unit by itself."""
    units: list[Unit] = []
    first = start = size = 0
    for last, source in enumerate(sources, 1):
        size += source.size
        if last == len(sources) or size + sources[last].size > UNIT_BYTES:
            units.append(Unit(len(units), tuple(sources[first:last]), start))
            first, start, size = last, start + size, 0
    return units


def encoding_units(tokenizer: Tokenizer, units: Sequence[Unit], start: Position, take: Take) -> Work[None]:
    """The UnitEncoder for this machine's cores."""
    total = sum(unit.size for unit in units)
    for unit in units[start.unit :]:
        for progress in encoding_unit(tokenizer, unit, max(start, Position(unit.number)), take):
            yield Progress(progress.stage, unit.start + progress.done, total)


def encoding_unit(tokenizer: Tokenizer, unit: Unit, start: Position, take: Take) -> Work[None]:
    """Encodes one unit. The text before `start` is read, but not encoded."""
    document, size, done = start.document, unit.size, 0
    long = _LongDocument(tokenizer, start) if start.overlap else None
    for texts, is_open, bytes_read in ahead(_read(unit, start)):
        progress = Progress(Stage.ENCODING if texts else Stage.READING, done, size)
        if texts and (long or is_open):
            long = long or _LongDocument(tokenizer, Position(unit.number, document))
            work = long.encoding(texts[0], is_open, take)
        else:
            work = _encoding_whole(tokenizer, texts, Position(unit.number, document + len(texts)), take)
        yield from (progress for _ in work)
        if texts and not is_open:
            document, long = document + len(texts), None
        yield Progress(progress.stage, done := bytes_read, size)
    take(Batch(np.empty(0, np.int32), np.empty(0, np.int64), Position(unit.number + 1)))


def _encoding_whole(tokenizer: Tokenizer, texts: list[bytes], following: Position, take: Take) -> Work[None]:
    if texts:
        ids, lengths = yield from tokenizer.encoding_each(texts)
        take(Batch(ids, np.cumsum(lengths), following))


class _LongDocument:
    """A document longer than a batch, which is encoded one window at a time."""

    def __init__(self, tokenizer: Tokenizer, start: Position) -> None:
        self._start, self._size = start, start.window
        self._ids: list[Int32Array] = []
        self._windows = tokenizer.stream_encoder(self._ids.append, BATCH_BYTES, start.overlap)

    def encoding(self, text: bytes, is_open: bool, take: Take) -> Work[None]:
        self._size += len(text)
        if self._windows.overlap[0] + len(text) > LONGEST_TEXT:
            raise TokstudioError(
                "A document is over {limit} MB, and this tokenizer cannot encode it in parts. Split it into "
                "smaller files or records.",
                limit=LONGEST_TEXT // 10**6,
            )
        yield from self._windows.feed(text, not is_open)
        if not self._ids:
            return
        ids, (unit, document, _, _) = self._ids.pop(), self._start
        if is_open:
            held, overlap = self._windows.overlap
            take(Batch(ids, np.empty(0, np.int64), Position(unit, document, self._size - held, overlap)))
        else:
            take(Batch(ids, np.array([len(ids)]), Position(unit, document + 1)))


class _Texts(NamedTuple):
    """Whole documents, or one part of a long document, or nothing while text is skipped."""

    texts: list[bytes]
    is_open: bool
    """Whether the document goes on."""
    bytes_read: int


def _read(unit: Unit, start: Position) -> Iterator[_Texts]:
    texts: list[bytes] = []
    parts: list[bytes] = []
    documents_to_skip, bytes_to_skip, is_long = start.document, start.window, start.overlap > 0
    size = open_size = before = 0
    for source in unit.sources:
        for text, ends_document, bytes_read, _ in _chunks(source):
            if documents_to_skip:
                documents_to_skip -= ends_document
                size += len(text) + BATCH_BYTES // _BATCH_CHUNKS
                if size >= BATCH_BYTES or not documents_to_skip:
                    yield _Texts([], False, before + bytes_read)
                    size = 0
                continue
            data = to_utf8(text)
            if bytes_to_skip:
                data, bytes_to_skip = data[bytes_to_skip:], max(0, bytes_to_skip - len(data))
                yield _Texts([], False, before + bytes_read)
            parts.append(data)
            open_size += len(data)
            if is_long := is_long or (open_size >= BATCH_BYTES and not ends_document):
                if texts:
                    yield _Texts(texts, False, before)
                    texts, size = [], 0
                if ends_document or open_size >= BATCH_BYTES:
                    yield _Texts([b"".join(parts)], not ends_document, before + bytes_read)
                    parts, open_size, is_long = [], 0, not ends_document
            elif ends_document:
                texts.append(b"".join(parts))
                parts, size, open_size = [], size + open_size, 0
                if size >= BATCH_BYTES or len(texts) >= _BATCH_CHUNKS:
                    yield _Texts(texts, False, before + bytes_read)
                    texts, size = [], 0
        before += source.size
    if texts:
        yield _Texts(texts, False, before)


def _chunks(source: Source) -> Iterator[Chunk]:
    return source.chunks(whole_records=True) if isinstance(source, SourceFile) else source.chunks()
