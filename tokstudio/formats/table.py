"""The vocabulary as a table for people to read: CSV, or JSON where the file's name says so."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tokstudio.formats.format import Files, Format, json_bytes
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work

COLUMNS = ("id", "piece", "bytes", "frequency")
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")


class Table(Format):
    name = "table"
    title = phrase("Table of pieces")
    suffixes = (".csv", ".json")

    def files(self, tokenizer: Tokenizer, path: Path) -> Work[Files]:
        vocabulary = tokenizer.vocabulary
        frequencies: list[int | None] = [None] * len(vocabulary)
        if tokenizer.corpus_words and not tokenizer.id_table:
            frequencies = (yield from tokenizer.corpus_words.frequencies(tokenizer.spec.model)).tolist()
        rows = [
            (index, piece, vocabulary.bytes_of(index).hex(" "), frequencies[index])
            for index, piece in enumerate(vocabulary.pieces)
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
