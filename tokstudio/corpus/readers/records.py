"""JSON, CSV and Parquet: one field of each record is a document."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tokstudio.corpus.readers.csv_records import COMMON_FIELDS, csv_records, header_of
from tokstudio.corpus.readers.json_records import json_records
from tokstudio.corpus.sources import Chunk, document_chunks
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.extras import install_command
from tokstudio.utils.libraries import load_library
from tokstudio.utils.text_files import CHUNK_SIZE, read_start, suffix_of, unreadable

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson", ".jl", ".jsonlines")
CSV_SUFFIXES = (".csv", ".tsv", ".tab")
_DETECTION_RECORDS = 50
_BATCH_ROWS = 256


def common_field(known: list[str]) -> str | None:
    """The first of the usual names for a text field that is among `known`."""
    return next(filter(None, (field_named(name, known) for name in COMMON_FIELDS)), None)


def record_fields(
    path: Path, encoding: str, count: int = _DETECTION_RECORDS, is_csv: bool = False
) -> list[str]:
    """The text fields of the first `count` records of a JSON or CSV file."""
    return _fields_of(record for record, _, _ in itertools.islice(_records(path, encoding, is_csv), count))


def record_chunks(
    path: Path,
    encoding: str,
    field: str,
    is_csv: bool = False,
    whole_records: bool = False,
    span: range | None = None,
) -> Iterator[Chunk]:
    """A record with several texts, such as a chat, is one document if `whole_records` is set.

    `span` reads only these bytes of JSON Lines. The file's first records still decide the field.
    """
    found = _records(path, encoding, is_csv)
    first = list(itertools.islice(found, _DETECTION_RECORDS))
    if first:
        field = _text_field(field, _fields_of(record for record, _, _ in first), path)
    wanted = json_records(path, encoding, span) if span else itertools.chain(first, found)
    return _chunks(wanted, field, path, whole_records)


def parquet_fields(path: Path) -> list[str]:
    with _parquet(path) as table:
        return list(_text_columns(table))


def parquet_group_rows(path: Path) -> list[int]:
    """The number of rows in each row group."""
    with _parquet(path) as table:
        return _group_rows(table, range(table.num_row_groups))


def _group_rows(table: Any, groups: range) -> list[int]:
    return [table.metadata.row_group(group).num_rows for group in groups]


def parquet_chunks(
    path: Path, field: str, size: int, whole_records: bool = False, groups: range | None = None
) -> Iterator[Chunk]:
    with _parquet(path) as table:
        groups = groups or range(table.num_row_groups)
        earlier = sum(_group_rows(table, range(groups.start)))
        if rows := sum(_group_rows(table, groups)):
            columns = _text_columns(table)
            field = _text_field(field, list(columns), path)
            if not (column := columns.get(field) or columns.get(f"{field}.text")):
                raise _no_text(1, path, field, list(columns))
            batches = table.iter_batches(_BATCH_ROWS, list(groups), columns=[column])
            numbered = enumerate((row for batch in batches for row in batch.to_pylist()), 1)
            yield from _chunks(
                ((row, earlier + number, size * number // rows) for number, row in numbered),
                field,
                path,
                whole_records,
            )


def _records(path: Path, encoding: str, is_csv: bool) -> Iterator[tuple[object, int, int]]:
    if is_csv:
        return csv_records(path, encoding, header_of(read_start(path, encoding)))
    if (suffix := suffix_of(path)) not in (".json", *JSON_LINES_SUFFIXES):
        header = header_of(start := read_start(path, encoding))
        if not start.lstrip().startswith(("{", "[")) and (suffix in CSV_SUFFIXES or len(header.columns) > 1):
            return csv_records(path, encoding, header)
    return json_records(path, encoding)


def _text_columns(table: Any) -> dict[str, str]:
    """Maps each text field of a Parquet file to the path of its column, from the schema alone."""
    types = load_library("pyarrow.types")

    def leaves(kind: Any, name: str) -> Iterator[str | None]:
        kind = kind.value_type if types.is_dictionary(kind) else getattr(kind, "storage_type", kind)
        if not kind.num_fields:
            yield name if str(kind) in ("string", "large_string", "string_view") else None
        for inner in map(kind.field, range(kind.num_fields)):
            found = leaves(inner.type, f"{name}.{inner.name}" if types.is_struct(kind) else name)
            yield from (None if types.is_map(kind) else each for each in found)

    names = [name for column in table.schema_arrow for name in leaves(column.type, column.name)]
    return {name: table.schema.column(index).path for index, name in enumerate(names) if name}


@contextlib.contextmanager
def _parquet(path: Path) -> Iterator[Any]:
    try:
        library = load_library("pyarrow.parquet")
    except ImportError:
        raise TokstudioError(
            "To read {name}, install pyarrow with this command: {command}",
            name=path.name,
            command=install_command("parquet"),
        ) from None
    try:
        with library.ParquetFile(path) as table:
            yield table
    except (OSError, ValueError, NotImplementedError) as error:
        raise unreadable(path, error) from None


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

    return list(dict.fromkeys(within(list(records), "")))


def field_named(name: str, known: list[str]) -> str | None:
    """Ignores case. A chat message's `content` may also be a list of parts, each with a `text`."""
    found = (each[: len(name)] for each in known if each.lower() in (name.lower(), f"{name.lower()}.text"))
    return name if name in known else next(found, None)


def _text_field(field: str, known: list[str], path: Path) -> str:
    if field:
        return field_named(field, known) or field
    if common := common_field(known):
        return common
    if len(known) == 1:
        return known[0]
    raise TokstudioError(
        "Choose the field of {name} that holds the text. Its text fields are: {known}.",
        name=path.name,
        known=", ".join(known) or "–",
    )


def _chunks(
    records: Iterable[tuple[object, int, int]], field: str, path: Path, whole_records: bool
) -> Iterator[Chunk]:
    for record, number, done in records:
        # Most records are a short text under one key, which needs no search.
        text = record.get(field) if isinstance(record, dict) else None
        if isinstance(text, str) and len(text) <= CHUNK_SIZE:
            yield Chunk(text, True, done)
            continue
        try:
            texts = list(_texts_at(record, field))
        except KeyError:
            raise _no_text(number, path, field, _fields_of([record])) from None
        for text in ["\n".join(texts)] if whole_records else texts or [""]:
            yield from document_chunks(text, done)


def _no_text(number: int, path: Path, field: str, known: list[str]) -> TokstudioError:
    if field in known:
        return TokstudioError(
            "In record {number:,} of {name}, some items have no text in the field “{field}”. Fix it, or "
            "choose another field.",
            number=number,
            name=path.name,
            field=field,
        )
    return TokstudioError(
        "Record {number:,} of {name} has no text in the field “{field}”. Its text fields are: {known}.",
        number=number,
        name=path.name,
        field=field,
        known=", ".join(known) or "–",
    )


def _texts_at(value: object, field: str, in_list: bool = False) -> Iterator[str]:
    """Yields a field's texts. Nulls are skipped; any other value that is not text raises KeyError."""
    if isinstance(value, list):
        for inner in value:
            yield from _texts_at(inner, field, True)
    elif isinstance(value, dict):
        key, _, rest = (field, "", "") if field in value else (field or "text").partition(".")
        # In a chat, a message may be only a tool call, and a part of its content may be an image.
        is_optional = (key == "content" and ("role" in value or "tool_calls" in value)) or (
            key == "text" and in_list and "type" in value
        )
        yield from _texts_at(value.get(key) if is_optional else value[key], rest)
    elif isinstance(value, str) and not field:
        yield value
    elif value is not None:
        raise KeyError(field)
