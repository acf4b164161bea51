"""CSV and TSV files with a header: each row is a record, and each column a field."""

import csv
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.text_files import LONGEST_LINE, read_lines

_SEPARATORS = "\t,;|"
_MAX_TITLE_LINES = 6


class Header(NamedTuple):
    columns: list[str]
    separator: str = ","
    line: int = 0


def header_of(start: str) -> Header:
    """The first line that has several columns, or else the first that is not empty."""
    single = []
    for number, line in enumerate(start.splitlines()[:_MAX_TITLE_LINES], 1):
        separator = max(_SEPARATORS, key=line.count)
        columns = [cell.strip() for cell in next(csv.reader([line], delimiter=separator), [])]
        named = [name for name in columns if name]
        if len(named) > 1:
            return Header(columns, separator, number)
        if named:
            single.append(Header(columns, separator, number))
    return single[0] if single else Header([])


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
