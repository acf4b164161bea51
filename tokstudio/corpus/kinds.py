"""Tells how a file is read, from its name or unmistakable content. Otherwise the user must choose."""

import io
import re
from pathlib import Path
from typing import NamedTuple

from tokstudio.corpus.readers import count_tables, records
from tokstudio.corpus.readers.csv_records import header_of
from tokstudio.utils.errors import Message, TokstudioError, phrase
from tokstudio.utils.text_files import read_start, suffix_of

KINDS = {
    "text": phrase("Plain text"),
    "jsonl": phrase("Records"),
    "parquet": phrase("Parquet"),
    "counts": phrase("Word counts"),
    "csv": phrase("CSV"),
    "html": phrase("HTML"),
    "pdf": phrase("PDF"),
    "docx": phrase("Word document"),
    "notebook": phrase("Notebook"),
}
RECORD_KINDS = ("jsonl", "csv", "parquet")
BINARY_KINDS = ("parquet", "pdf", "docx")
"""No encoding applies to these."""
SUFFIXES_ON_REQUEST = {
    "csv": records.CSV_SUFFIXES,
    "html": (".html", ".htm", ".xhtml"),
    "pdf": (".pdf",),
    "docx": (".docx", ".docm", ".dotx"),
    "notebook": (".ipynb",),
}
"""The kinds that a corpus is read as only on request, and the files that a folder then gives."""
_OTHER_SUFFIXES = {".doc", ".json", ".parquet"}.union(
    records.JSON_LINES_SUFFIXES, *SUFFIXES_ON_REQUEST.values()
)
_PLAIN_SUFFIXES = ("", ".txt", ".dict", ".dic")
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_MOST_NAMES = 12


class Doubt(NamedTuple):
    """A file with several plausible readings."""

    path: Path
    kinds: tuple[str, ...]
    reason: Message
    start: str

    def error(self) -> TokstudioError:
        flags = ("--field NAME" if kind == "jsonl" else f"--read-as {kind}" for kind in self.kinds)
        return TokstudioError(
            "{reason} Choose with {flags}. Python takes the same options as keywords.",
            reason=self.reason,
            flags=" or ".join(flags),
        )


def detect_kind(path: Path, encoding: str = "utf-8", field: str = "") -> str | Doubt:
    """One of KINDS, or the readings to choose from. Choosing a `field` is choosing records."""
    suffix = suffix_of(path)
    if suffix in records.JSON_LINES_SUFFIXES:
        return "jsonl"
    if suffix in count_tables.SUFFIXES:
        return "counts"
    if is_parquet(path):
        return "parquet"
    if not path.is_file():
        return "text"
    try:
        start = read_start(path, encoding)
    except TokstudioError:
        return "text"  # The fault is reported when the file is read in full.
    found: str | Doubt = "text"
    if _JSON_START.match(start) or suffix == ".json":
        found = _json_kind(path, encoding, start)
    elif suffix in (*_PLAIN_SUFFIXES, *records.CSV_SUFFIXES):
        found = _table_kind(path, start)
    return "jsonl" if field and isinstance(found, Doubt) and "jsonl" in found.kinds else found


def is_parquet(path: Path) -> bool:
    # The signature, and the start of a page header.
    return suffix_of(path) == ".parquet" or _starts_with(path, b"PAR1\x15")


def document_kind(path: Path) -> str | None:
    """The kind of an HTML, PDF, Word or notebook file, which `detect_kind` takes for plain text."""
    suffix = suffix_of(path)
    if _starts_with(path, b"%PDF-"):
        return "pdf"
    if suffix == ".doc" and _starts_with(path, b"PK"):
        return "docx"
    named = (kind for kind, suffixes in SUFFIXES_ON_REQUEST.items() if suffix in suffixes)
    return next((kind for kind in named if kind not in RECORD_KINDS), None)


def record_kind(path: Path) -> str | None:
    """The kind of a file whose name or signature says that it holds records."""
    if is_parquet(path):
        return "parquet"
    if (suffix := suffix_of(path)) in records.CSV_SUFFIXES:
        return "csv"
    return "jsonl" if suffix in (".json", *records.JSON_LINES_SUFFIXES) else None


def short_plain_text(path: Path, size: int) -> str | None:
    """The text of a short file that is plainly UTF-8, and neither a document nor records. Otherwise None.

    It opens the file once, which makes a folder of small files several times faster to read.
    """
    if suffix_of(path) in _OTHER_SUFFIXES:
        return None
    try:
        with io.FileIO(path) as file:
            data = file.read(size + 1)
        is_plain = len(data) == size and b"\0" not in data and not data.startswith((b"%PDF", b"PAR1", b"BZh"))
        return data.decode().removeprefix("\ufeff") if is_plain else None
    except (OSError, UnicodeDecodeError):
        return None


def _starts_with(path: Path, signature: bytes) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(signature)) == signature
    except OSError:
        return False


def _json_kind(path: Path, encoding: str, start: str) -> str | Doubt:
    suffix = suffix_of(path)
    try:
        fields = records.record_fields(path, encoding, 2)
    except TokstudioError:
        return "jsonl" if suffix == ".json" else "text"  # Reading it as records names the faulty line.
    if records.common_field(fields) or fields == [""]:
        return "jsonl"
    if not fields or suffix not in (".json", *_PLAIN_SUFFIXES):
        return "text"
    return _records_or_text(path, fields, start)


def _table_kind(path: Path, start: str) -> str | Doubt:
    if count_tables.has_count_header(start):
        return "counts"
    is_csv, columns = suffix_of(path) in records.CSV_SUFFIXES, header_of(start).columns
    has_text_column = bool(records.common_field(columns))
    if is_csv and has_text_column:
        return "jsonl"
    may_be_counts = count_tables.looks_like_counts(start, is_csv)
    has_header = len(columns) > 1 and not any(re.fullmatch(r"[\d.,\s+-]+", name) for name in columns)
    if has_header and (is_csv or (has_text_column and all(len(name.split()) < 2 for name in columns))):
        doubt = _records_or_text(path, columns, start)
        return doubt._replace(kinds=("jsonl", "counts", "text")) if may_be_counts else doubt
    if may_be_counts:
        reason = Message(
            "{name} could be a table of word counts, or plain text with a number on each line.",
            name=path.name,
        )
        return Doubt(path, ("counts", "text"), reason, start)
    return "text"


def _records_or_text(path: Path, fields: list[str], start: str) -> Doubt:
    reason = Message(
        "{name} could be plain text, or records with the text in one of these fields: {known}.",
        name=path.name,
        known=", ".join(name[:40] for name in fields[:_MOST_NAMES]) + ", …" * (len(fields) > _MOST_NAMES),
    )
    return Doubt(path, ("jsonl", "text"), reason, start)
