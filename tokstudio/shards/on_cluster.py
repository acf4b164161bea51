"""Encodes units on a cluster, and writes the shards here. A job can resume with or without the cluster."""

import codecs
import dataclasses
import functools
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.file_parts import FilePart, Standalone, divided, files_of
from tokstudio.corpus.files import SourceFile, warn
from tokstudio.shards.job import ShardOptions
from tokstudio.shards.tokenizing import Tokenized, tokenizing
from tokstudio.shards.units import BATCH_BYTES, Batch, Position, Take, Unit, encoding_unit
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.cluster import Cluster, Task, connected
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work, finish
from tokstudio.utils.utf8 import to_utf8

_OVERLAP_CHARACTERS = 512


class _Piece(NamedTuple):
    """A unit, or a part of its one file."""

    unit: Unit
    start: Position
    """Counted from the start of the piece."""
    following: Position | None
    """Where the next piece starts, unless that depends on the number of records in this one."""
    text_before: int = 0
    """The bytes of its first document that precede it."""

    @property
    def files(self) -> list[SourceFile]:
        """Empty if it has a text in memory. Such a piece is encoded here."""
        files = files_of(self.unit.sources)
        return files if len(files) == len(self.unit.sources) else []


def tokenizing_with(
    scheduler: str | None, tokenizer: Tokenizer, corpus: Corpus, folder: Path, options: ShardOptions
) -> Work[Tokenized]:
    """Without the address of a scheduler, the job runs on this machine."""
    if scheduler is None:
        return (yield from tokenizing(tokenizer, corpus, folder, options))
    with connected(scheduler) as cluster:
        cluster.check_files([file.shared for file in corpus.files])
        return (
            yield from tokenizing(tokenizer, corpus, folder, options, functools.partial(_encoding, cluster))
        )


def _encoding(
    cluster: Cluster, tokenizer: Tokenizer, units: Sequence[Unit], start: Position, take: Take
) -> Work[None]:
    total = sum(unit.size for unit in units)
    pieces: list[_Piece] = []
    for unit in units[start.unit :]:
        parts = _parts_of(unit, tokenizer, cluster.task_size(total))
        first = max(start, Position(unit.number))
        if len(parts) < 2:
            pieces.append(_Piece(unit, first, Position(unit.number + 1)))
        elif parts[0].is_continued:
            pieces += _text_pieces(unit, parts, first)
        else:
            pieces += yield from _record_pieces(cluster, unit, parts, first)
        yield Progress(Stage.PREPARING, unit.start, total)
    bare = Tokenizer.of(tokenizer.spec, tokenizer.name)  # A trained one would take its word counts along.
    tasks = (Task(piece, [file.shared for file in piece.files]) for piece in pieces if piece.files)
    results, position = cluster.map(functools.partial(_encode, bare), tasks), start
    for piece in pieces:
        if piece.files:
            batches, notes = yield from next(results)(Progress(Stage.ENCODING, piece.unit.start, total))
            for note in notes:
                warn(note)
            for batch in _in_corpus(batches, piece, position):
                take(batch)
                position = batch.following
        else:
            for progress in encoding_unit(tokenizer, piece.unit, piece.start, take):
                yield Progress(progress.stage, piece.unit.start + progress.done, total)
            position = Position(piece.unit.number + 1)
        yield Progress(Stage.ENCODING, piece.unit.start + piece.unit.size, total)


def _parts_of(unit: Unit, tokenizer: Tokenizer, size: int) -> list[FilePart]:
    if len(unit.sources) > 1 or not isinstance(file := unit.sources[0], SourceFile):
        return []
    can_cut = None if tokenizer.needs_whole_text(special=False) else functools.partial(_can_cut, tokenizer)
    return [part for part in divided(file, size, can_cut) if isinstance(part, FilePart)]


def _can_cut(tokenizer: Tokenizer, before: str, after: str) -> bool:
    """Whether encoding the two sides separately gives the ids of the whole, for any length of overlap."""

    def ids(overlap: str, text: str) -> list[int]:
        found: list[Int32Array] = []
        windows = tokenizer.stream_encoder(found.append, BATCH_BYTES, len(to_utf8(overlap)))
        finish(windows.feed(to_utf8(overlap + text), True))
        return list(found[0])

    left, whole = ids("", before), ids("", before + after)
    overlaps = (before[-(_OVERLAP_CHARACTERS - skipped) :] for skipped in (0, 1, 2, _OVERLAP_CHARACTERS // 2))
    return all(left + ids(overlap, after) == whole for overlap in overlaps)


def _text_pieces(unit: Unit, parts: list[FilePart], start: Position) -> Iterator[_Piece]:
    """Each piece overlaps the end of the one before, and leaves out the tokens of that overlap."""
    if start.document:
        return
    with parts[0].file.path.open("rb") as stream:
        mark = len(codecs.BOM_UTF8) * (stream.read(3) == codecs.BOM_UTF8)
    for part in parts:
        following = Position(unit.number + 1)
        if part.is_continued:
            overlap = len(part.last_characters(_OVERLAP_CHARACTERS).encode())
            following = Position(unit.number, 0, part.end - mark - overlap, overlap)
            if following.window <= start.window + start.overlap:
                continue
        part = dataclasses.replace(part, start=start.window and start.window + mark)
        own_start = Position(unit.number, overlap=start.overlap)
        yield _Piece(Unit(unit.number, (part,), unit.start + part.start), own_start, following, start.window)
        start = following


def _record_pieces(
    cluster: Cluster, unit: Unit, parts: list[FilePart], start: Position
) -> Work[list[_Piece]]:
    """To resume, the workers count the records of each part until they reach `start`."""
    if start.document:
        tasks = [Task(part, [part.file.shared]) for part in parts[:-1]]
        for result in cluster.map(_count_documents, tasks):
            documents = yield from result(Progress(Stage.READING, parts[0].start, unit.size))
            if documents > start.document:
                break
            parts, start = parts[1:], start._replace(document=start.document - documents)
    starts = itertools.chain([start], itertools.repeat(Position(unit.number)))
    return [
        _Piece(
            Unit(unit.number, (part,), unit.start + part.start),
            own_start,
            Position(unit.number + 1) if part is parts[-1] else None,
        )
        for part, own_start in zip(parts, starts, strict=False)
    ]


def _in_corpus(batches: list[Batch], piece: _Piece, position: Position) -> Iterator[Batch]:
    """Turns positions in a piece into positions in its unit. The piece starts at `position`."""
    documents_before = position.document - piece.start.document if position.unit == piece.unit.number else 0
    for ids, ends, (unit, document, window, overlap) in batches[:-1]:  # The last only ends the piece.
        if len(ends) and piece.following and piece.following.overlap:
            yield Batch(ids, ends[:0], piece.following)
        else:
            window += piece.text_before if overlap else 0
            yield Batch(ids, ends, Position(unit, documents_before + document, window, overlap))
    if piece.following:
        yield batches[-1]._replace(following=piece.following)


def _count_documents(part: FilePart) -> int:
    return sum(chunk.ends_document for chunk in Standalone(part, [], whole_records=True).chunks())


def _encode(tokenizer: Tokenizer, piece: _Piece) -> tuple[list[Batch], list[Message]]:
    batches: list[Batch] = []
    notes: list[Message] = []
    sources = tuple(Standalone(source, notes, whole_records=True) for source in piece.unit.sources)
    finish(encoding_unit(tokenizer, piece.unit._replace(sources=sources), piece.start, batches.append))
    return batches, notes
