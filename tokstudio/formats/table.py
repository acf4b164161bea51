"""The vocabulary as a table for people to read: CSV, or JSON where the file's name says so."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tokstudio.core.anatomy import Anatomy
from tokstudio.core.errors import phrase
from tokstudio.core.work import Work
from tokstudio.formats.format import Files, Format, json_bytes

COLUMNS = ("id", "piece", "bytes", "frequency")
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")


def files(anatomy: Anatomy, path: Path) -> Work[Files]:
    vocabulary = anatomy.vocabulary
    frequencies: list[int | None] = [None] * len(vocabulary)
    if anatomy.model and anatomy.corpus_words:
        frequencies = (yield from anatomy.model.frequencies(anatomy.corpus_words)).tolist()
    rows = [
        (place, piece, vocabulary.bytes_of(place).hex(" "), frequencies[place])
        for place, piece in enumerate(vocabulary.pieces)
        if piece
    ]
    if path.suffix.lower() == ".json":
        return {path: json_bytes([dict(zip(COLUMNS, row, strict=True)) for row in rows])}
    # Without the byte-order mark, Excel takes UTF-8 for the system's own encoding.
    return {path: csv_text([COLUMNS, *rows]).encode("utf-8-sig")}


def csv_text(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(
        ["'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return stream.getvalue()


FORMAT = Format("table", phrase("Table of pieces"), (".csv", ".json"), lambda anatomy: None, files, None)
