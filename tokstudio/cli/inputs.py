"""The text or corpus that a command reads, from files or standard input."""

import contextlib
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from tokstudio.cli.output import notify
from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.files import SourceFile, text_files_in
from tokstudio.corpus.kinds import SUFFIXES_ON_REQUEST, Doubt, detect_kind, is_parquet
from tokstudio.corpus.readers.count_tables import title_lines_of
from tokstudio.corpus.readers.records import JSON_LINES_SUFFIXES, common_field
from tokstudio.tokenizer.pipeline.windows import LONGEST_TEXT
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.text_files import decode_stream, join_with_limit, read_start, read_text, suffix_of
from tokstudio.utils.utf8 import to_utf8

STANDARD_INPUT = Path("-")
COPY_NAME = "standard input"
_IS_WINDOWS = sys.platform == "win32"
_CHECKED_BYTES = 1 << 20


def check_text_flag(paths: Sequence[Path], text: str | None) -> None:
    """For a command that has --text. Points to that flag if the one path looks like a text."""
    if text is not None and paths:
        raise TokstudioError("Give either --text or files. Put a text with spaces in quotes.")
    is_missing = len(paths) == 1 and paths[0] != STANDARD_INPUT and not os.path.lexists(paths[0])
    if is_missing and (" " in paths[0].name or not paths[0].suffix):
        notify(f"“{paths[0]}” is read as the name of a file. To give the text itself, use --text.")


def input_text(file: Path | None, encoding: str, notes_records: bool = True) -> str:
    if file and file != STANDARD_INPUT:
        text, kind = read_text(file, LONGEST_TEXT, encoding), detect_kind(file, encoding)
        if notes_records and "jsonl" in (kind.kinds if isinstance(kind, Doubt) else (kind,)):
            notify(f"Encoding {file.name} as it is, syntax included. --field NAME encodes its records' text.")
        return text
    text = join_with_limit(decode_stream(_standard_input(), "The input", encoding), "The input", LONGEST_TEXT)
    _warn_of_question_marks(text)
    return text


def record_texts(file: Path | None, encoding: str, field: str) -> Iterator[str]:
    kind = "parquet" if file and is_parquet(file) else "jsonl"
    with corpus_of([file or STANDARD_INPUT], Reading(encoding, read_as=kind, field=field)) as corpus:
        parts = []
        for chunk in (chunk for source in corpus.sources for chunk in source.chunks()):
            parts.append(chunk.text)
            if chunk.ends_document:
                yield "".join(parts)
                parts = []


@contextlib.contextmanager
def copy_of_standard_input(paths: list[Path], suffix: str = "", text: str | None = None) -> Iterator[Path]:
    """A temporary file, which holds `text`, or else standard input if `-` is among the paths."""
    # After Ctrl+C a reader may still have the file open, and Windows then refuses to delete it.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        piped = Path(scratch, COPY_NAME + suffix)
        if text is not None:
            piped.write_bytes(to_utf8(text))
        elif STANDARD_INPUT in paths:
            with piped.open("w+b") as copy:
                shutil.copyfileobj(_standard_input(), copy)
                copy.seek(0)
                _warn_of_question_marks(copy.read(_CHECKED_BYTES).decode("latin-1"))
        yield piped


def _standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise TokstudioError("Standard input is closed. Name a file.")
    if sys.stdin.isatty():
        keys = "Ctrl+Z and Enter" if _IS_WINDOWS else "Ctrl+D"
        notify(f"Type or paste the text. To end it, press {keys} on a new line.")
        return io.BytesIO(sys.stdin.buffer.read())  # Reading in blocks would need those keys twice.
    return sys.stdin.buffer


def _warn_of_question_marks(piped: str) -> None:
    if _IS_WINDOWS and piped.isascii() and "??" in piped:
        notify(
            "The input has “??”. Windows PowerShell turns all but ASCII into “?” in a pipe. If it did so "
            "here, name the file instead, or first run: $OutputEncoding = [Text.UTF8Encoding]::new()"
        )


@contextlib.contextmanager
def corpus_of(
    paths: list[Path], reading: Reading, output: Path | None = None, text: str | None = None
) -> Iterator[Corpus]:
    """Opens the paths as a corpus. `-` is standard input, copied to a file so that it can be reread."""
    with copy_of_standard_input(paths, text=text) as piped:
        if output and contains_file(paths, output, reading.read_as):
            raise TokstudioError(
                "{path} is part of the corpus. Choose another name for the output.", path=output
            )
        corpus = Corpus.of([piped if path == STANDARD_INPUT else path for path in paths], reading)
        wanted = reading.read_as if reading.read_as in SUFFIXES_ON_REQUEST else "text"
        for path in corpus.left_out:
            notify(f"Left out, as it is hidden or not {wanted}: {path}")
        for source in corpus.sources:
            if isinstance(source, SourceFile):
                _announce(source, reading)
        if corpus.sample < 1:
            notify(f"Using a seeded sample of {100 * corpus.sample:g}% of the corpus.")
        yield corpus


def _announce(file: SourceFile, reading: Reading) -> None:
    name = file.path.name
    if file.kind == "counts":
        if not reading.read_as:
            notify(f"Reading {name} as a table of word counts. --read-as text overrides that.")
        if skipped := title_lines_of(read_start(file.path, file.encoding)):
            notify(f"Lines of {name} skipped as its title or header: {skipped}")
    elif file.kind == "jsonl" and not (
        reading.read_as or reading.field or suffix_of(file.path) in JSON_LINES_SUFFIXES
    ):
        notify(f"Reading {name} as records. --field chooses the field; --read-as text overrides that.")
    elif file.kind == "jsonl" and not reading.field:
        fields = file.fields()
        if len(fields) == 1 and fields[0] and not common_field(fields):
            notify(f"Reading only “{fields[0]}” of the records in {name}. --read-as text reads everything.")


def contains_file(corpus: list[Path], path: Path, kind: str | None) -> bool:
    try:
        return any(
            file.exists() and path.samefile(file) for each in corpus for file in text_files_in(each, kind)[0]
        )
    except OSError:
        return False
