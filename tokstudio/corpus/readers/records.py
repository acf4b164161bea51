"""JSON Lines and Parquet: one field of each record is a document."""

import contextlib
import itertools
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tokstudio.corpus.sources import Chunk, document_chunks
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.libraries import load_library
from tokstudio.utils.text_files import read_lines, unreadable

_COMMON_FIELDS = ("text", "content", "messages.content", "body", "sentence")
_DETECTION_RECORDS = 50
_BATCH_ROWS = 256


def looks_like_records(start: str) -> bool:
    lines = start.lstrip().split("\n", 2)[:2]
    try:
        found = [json.loads(line) for line in lines if line.startswith("{")]
    except (ValueError, RecursionError):
        return False
    return len(found) == 2 and any(name.lower() in _COMMON_FIELDS for name in _fields_of(found))


def json_fields(path: Path, encoding: str) -> list[str]:
    return _fields_of(record for record, _, _ in _json_records(path, encoding))


def json_chunks(path: Path, encoding: str, field: str) -> Iterator[Chunk]:
    found = _json_records(path, encoding)
    first = list(itertools.islice(found, _DETECTION_RECORDS))
    if first:
        field = _text_field(field, _fields_of(record for record, _, _ in first), path)
    return _chunks(itertools.chain(first, found), field, path)


def parquet_fields(path: Path) -> list[str]:
    with _parquet(path) as table:
        batch = next(table.iter_batches(_DETECTION_RECORDS), None)
        return [] if batch is None else _fields_of(batch.to_pylist())


def parquet_chunks(path: Path, field: str, size: int) -> Iterator[Chunk]:
    fields = parquet_fields(path)
    with _parquet(path) as table:
        if rows := table.metadata.num_rows:
            field, names = _text_field(field, fields, path), table.schema_arrow.names
            column = [name for name in names if name in (field, field.split(".")[0])]
            batches = table.iter_batches(_BATCH_ROWS, columns=column or names)
            numbered = enumerate((row for batch in batches for row in batch.to_pylist()), 1)
            yield from _chunks(
                ((row, number, size * number // rows) for number, row in numbered), field, path
            )


@contextlib.contextmanager
def _parquet(path: Path) -> Iterator[Any]:
    try:
        library = load_library("pyarrow.parquet")
    except ImportError:
        raise TokstudioError(
            "To read {name}, install pyarrow: pip install pyarrow.", name=path.name
        ) from None
    try:
        with library.ParquetFile(path) as table:
            yield table
    except (OSError, ValueError, NotImplementedError) as error:
        raise unreadable(path, error) from None


def _json_records(path: Path, encoding: str) -> Iterator[tuple[object, int, int]]:
    """Yields each record with its line number and the bytes read so far."""
    for number, (line, done) in enumerate(read_lines(path, encoding), 1):
        # Files that were joined end to end keep their byte-order marks.
        if line := line.strip().removeprefix("\ufeff"):
            try:
                yield json.loads(line, strict=False), number, done
            except (ValueError, RecursionError) as error:
                raise TokstudioError(
                    "Line {line:,} of {name} is not a JSON record ({reason}). Fix it, or read the file as "
                    "plain text.",
                    line=number,
                    name=path.name,
                    reason=getattr(error, "msg", error),
                ) from None


def _fields_of(records: Iterable[object]) -> list[str]:
    """The names of the text fields. A nested field has a dotted name, such as messages.content."""

    def within(value: object, name: str) -> Iterator[str]:
        if isinstance(value, str):
            yield name
        elif isinstance(value, dict):
            for key, inner in value.items():
                yield from within(inner, f"{name}.{key}" if name else key)
        elif isinstance(value, list):
            for inner in value:
                yield from within(inner, name)

    first_records = list(itertools.islice(records, _DETECTION_RECORDS))
    return list(dict.fromkeys(within(first_records, "")))


def _text_field(field: str, known: list[str], path: Path) -> str:
    by_lower_case = {name.lower(): name for name in known}
    if field:
        return field if field in known else by_lower_case.get(field.lower(), field)
    for name in _COMMON_FIELDS:
        if name in by_lower_case:
            return by_lower_case[name]
    if len(known) == 1:
        return known[0]
    raise TokstudioError(
        "Choose the field of {name} that holds the text. Its text fields are: {known}.",
        name=path.name,
        known=", ".join(known) or "–",
    )


def _chunks(records: Iterable[tuple[object, int, int]], field: str, path: Path) -> Iterator[Chunk]:
    for record, number, done in records:
        try:
            texts = list(_texts_at(record, field))
        except KeyError:
            raise TokstudioError(
                "Record {number:,} of {name} has no text in the field “{field}”. Its text fields are: "
                "{known}.",
                number=number,
                name=path.name,
                field=field,
                known=", ".join(_fields_of([record])) or "–",
            ) from None
        for text in texts or [""]:
            yield from document_chunks(text, done)


def _texts_at(value: object, field: str) -> Iterator[str]:
    """Yields a field's texts. Nulls are skipped; any other value that is not text raises KeyError."""
    if isinstance(value, list):
        for inner in value:
            yield from _texts_at(inner, field)
    elif isinstance(value, dict):
        key, _, rest = (field, "", "") if field in value else field.partition(".")
        yield from _texts_at(value[key], rest)
    elif isinstance(value, str) and not field:
        yield value
    elif value is not None:
        raise KeyError(field)
