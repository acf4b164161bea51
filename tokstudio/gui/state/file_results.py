"""Counts the project's files for the Files page. Earlier counts are used again where they still hold."""

import contextlib
import dataclasses
import os
import threading
from collections import Counter
from pathlib import Path
from typing import NamedTuple, TypeVar

from tokstudio.analysis.file_counts import (
    CountOptions,
    FileCount,
    Stamp,
    TokenCount,
    counting_listed,
    listing_files,
)
from tokstudio.analysis.record_lengths import RecordLengths
from tokstudio.corpus.documents import columns_of, utf8_or
from tokstudio.project.counted_files import FileChoice
from tokstudio.project.panel import Panel
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work

T = TypeVar("T")

NOT_REACHED = Message("Not counted")
"""Marks a file, or one of its counts, that was still to be counted when the user pressed Stop."""
_MOST_FILES_WITH_COLUMNS = 200
"""The columns on offer come from the first files that have any."""


class FileResults(NamedTuple):
    panels: list[Panel]
    files: list[FileCount]
    names: list[str]
    """Each file's path below the folder that they all share."""
    requests: list[RecordLengths]
    """For each panel, the lengths of the requests. A request is a record, or a file without records."""
    records: list[RecordLengths]
    """For each panel, the lengths of the records alone."""
    left_out: list[Path]
    columns: list[str]
    not_reached: int
    """How many files lack a count because of Stop."""
    complete: dict[Tokenizer, int]
    """The index of each tokenizer that went through all files."""
    inputs: tuple[CountOptions, list[Stamp]]

    @property
    def has_records(self) -> bool:
        return any(file.field for file in self.files)


def counting_choice(
    usable: dict[Panel, Tokenizer],
    choice: FileChoice,
    special: bool,
    earlier: FileResults | None,
    stop: threading.Event,
) -> Work[FileResults | None]:
    """Once `stop` is set, it ends with the counts so far, or with None if the files are not yet listed."""
    options = CountOptions(special, choice.encoding, field=choice.field, prefers_utf8=True)
    options.check()
    if not (listed := (yield from _until(stop, listing_files(choice.paths, choice.includes_ignored)))):
        return None
    listing, stamps = listed
    kept = earlier if earlier and earlier.complete and earlier.inputs == (options, stamps) else None
    tokenizers, known = list(usable.values()), kept.complete if kept else {}
    new = [each for each in tokenizers if each not in known]
    counted: list[FileCount] = []
    if new:
        yield from _until(stop, counting_listed(new, stamps, counted.append, options))
    not_reached = len(stamps) - len(counted) if new else 0
    for path in listing.files[len(counted) :]:
        counted.append(FileCount(path, [TokenCount(None, NOT_REACHED) for _ in new], None, NOT_REACHED))

    files, requests, records = [], [RecordLengths() for _ in usable], [RecordLengths() for _ in usable]
    for fresh, file in zip(counted, kept.files if kept else counted, strict=True):
        counts = [
            file.counts[known[each]] if each in known else fresh.counts[new.index(each)]
            for each in tokenizers
        ]
        files.append(dataclasses.replace(file, counts=counts))
        for of_requests, of_records, count in zip(requests, records, counts, strict=True):
            of_requests.frequencies.update(count.requests)
            if file.field and count.lengths:
                of_records.frequencies.update(count.lengths.frequencies)
        yield Progress(Stage.PREPARING, 1, 1)
    columns = kept.columns if kept else (yield from _columns(files, choice.encoding))
    complete = {each: index for index, each in enumerate(tokenizers) if each in known or not not_reached}
    names = _names_of(listing.files)
    return FileResults(
        list(usable),
        files,
        names,
        requests,
        records,
        listing.left_out,
        columns,
        not_reached,
        complete,
        (options, stamps),
    )


def _until(stop: threading.Event, work: Work[T]) -> Work[T | None]:
    with contextlib.closing(work):
        while not stop.is_set():
            try:
                progress = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            yield progress
    return None


def _columns(files: list[FileCount], encoding: str) -> Work[list[str]]:
    columns: Counter[str] = Counter()
    with_columns = 0
    for file in files:
        if with_columns == _MOST_FILES_WITH_COLUMNS or file.problem is NOT_REACHED:
            break
        if found := columns_of(file.path, utf8_or(encoding, file.path)):
            columns.update(found)
            with_columns += 1
        yield Progress(Stage.PREPARING, 1, 1)
    return [name for name, _ in columns.most_common()]


def _names_of(paths: list[Path]) -> list[str]:
    shared = os.path.commonprefix([path.parts[:-1] for path in paths])  # noqa: RUF071 (these are parts)
    names = (os.path.join(*path.parts[len(shared) :]) for path in paths)  # noqa: PTH118 (quicker than Path)
    return [name.replace(os.sep, "/") for name in names]  # A saved table is then the same on Windows.
