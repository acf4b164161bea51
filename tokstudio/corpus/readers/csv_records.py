"""CSV and TSV files with a header: each row is a record, and each column a field."""

import csv
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.text_files import LONGEST_LINE, read_lines

COMMON_FIELDS = ("text", "content", "messages.content", "body", "sentence")
"""The usual names for the field that holds the text, the likeliest first."""
_SEPARATORS = "\t,;|"
_MAX_TITLE_LINES = 6


class Header(NamedTuple):
    columns: list[str]
    separator: str = ","
    line: int = 0


def header_of(start: str) -> Header:
    """The first line that has several columns, or else the first that is not empty."""
    single: Header | None = None
    for number, line in enumerate(re.split(r"\r\n?|\n", start)[:_MAX_TITLE_LINES], 1):
        separator = max(_SEPARATORS, key=line.count)
        columns = [cell.strip() for cell in next(csv.reader([line], delimiter=separator), [])]
        header, named = Header(columns, separator, number), sum(map(bool, columns))
        if named > 1:
            # Below a single column called `text`, this is a row that has a separator in it.
            return single if single and _names_text(single) and not _names_text(header) else header
        single = single or (header if named else None)
    return single or Header([])


def _names_text(header: Header) -> bool:
    return any(name.lower() in COMMON_FIELDS for name in header.columns)


def csv_records(path: Path, encoding: str, header: Header) -> Iterator[tuple[object, int, int]]:
    """Yields each row with its number and the bytes read so far."""
    done = 0

    def lines() -> Iterator[str]:
        nonlocal done
        for line, done in itertools.islice(read_lines(path, encoding), header.line, None):  # noqa: B007
            yield line + "\n"

    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    reader = csv.reader(lines(), delimiter=header.separator, strict=True)
    try:
        for number, cells in enumerate((cells for cells in reader if any(map(str.strip, cells))), 1):
            if any(cells[len(header.columns) :]):
                raise csv.Error
            yield dict(zip(header.columns, cells, strict=False)), number, done
    except csv.Error:
        raise TokstudioError(
            "Line {line:,} of {name} has more cells than the header, or a stray quotation mark. Fix it, or "
            "read the file as plain text.",
            line=header.line + reader.line_num,
            name=path.name,
        ) from None
