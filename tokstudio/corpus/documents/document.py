"""One file, read as text or as records."""

import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.kinds import RECORD_KINDS, document_kind, record_kind, short_plain_text
from tokstudio.corpus.readers import records
from tokstudio.corpus.sources import Chunk
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.text_files import CHUNK_SIZE, join_with_limit, read_chunks, suffix_of, unreadable


class Document:
    def __init__(self, file: SourceFile, choices: Sequence[Message] = (), text: str = "") -> None:
        """`choices` tell how the file is read, where the user may expect otherwise.

        `text` is that of a short file, if it has been read already.
        """
        self._choices, self._text = choices, text
        self.file = file
        self.size = file.size
        self.kind = file.kind
        self.field = file.field
        self.is_records = file.kind in RECORD_KINDS
        self.notes: list[Message] = []
        """What the text lacks, such as a PDF's scanned pages. Complete once `chunks` has ended."""

    def chunks(self) -> Iterator[Chunk]:
        """Streams the text. `ends_document` marks the end of each record, or else of the file.

        Raises TokstudioError with the file's reason, possibly after some chunks.
        """
        self.notes[:] = self._choices
        if self._text:
            yield Chunk(self._text, True, self.size)
            return
        has_text = False
        for chunk in self.file.chunks(self.notes.append, whole_records=True):
            has_text = has_text or bool(chunk.text)
            yield chunk
        if not has_text:
            raise TokstudioError("{name} has no text.", name=self.file.path.name)

    def text(self, limit: int) -> str:
        """The whole text, with a line end after each record, unless it has over `limit` characters."""
        parts = (chunk.text + "\n" * (self.is_records and chunk.ends_document) for chunk in self.chunks())
        return join_with_limit(parts, self.file.path.name, limit)


def open_document(
    path: Path, encoding: str = "utf-8", read_as: str | None = None, field: str | None = None
) -> Document:
    """Chooses how a file is read, unless `read_as` does. Raises TokstudioError with the file's reason.

    HTML, PDF, Word and notebooks give their text. CSV, TSV, JSON Lines and Parquet give the `field` of each
    record, or else a usual one such as `text`. A .json file gives records only if it has `field`. Any other
    file is plain text, whatever `field` is.
    """
    status = _status_of_file(path)
    is_short = stat.S_ISREG(status.st_mode) and status.st_size <= CHUNK_SIZE
    if is_short and not read_as and encoding == "utf-8" and (text := short_plain_text(path, status.st_size)):
        return Document(SourceFile(path, status.st_size, status.st_mtime_ns), text=text)
    path = SourceFile.at(path, kind="text").path  # Copies a pipe.
    kind = read_as or document_kind(path) or record_kind(path) or "text"
    choices = []
    if kind in RECORD_KINDS:
        is_json = suffix_of(path) == ".json" and not read_as
        known = _fields(SourceFile(path, 0, 0, encoding, kind)) if field or not is_json else []
        chosen = records.field_named(field, known) if field else records.common_field(known)
        if not (chosen or read_as or kind == "parquet") and (is_json or not field):
            kind = "text"
            if not is_json:
                choices.append(
                    Message("{name} is read whole, as no usual column of text was found.", name=path.name)
                )
        elif chosen and not field and known[1:]:
            choices.append(
                Message("Only “{field}” is read from the records of {name}.", field=chosen, name=path.name)
            )
        field = chosen or field
    return Document(
        SourceFile.at(path, encoding, kind, (field or "") if kind in RECORD_KINDS else ""), choices
    )


def utf8_or(encoding: str, path: Path) -> str:
    """UTF-8 if the whole file is valid in it, or else `encoding`. A folder often holds both."""
    if encoding != "utf-8" and os.path.isfile(path):  # noqa: PTH113
        try:
            for _ in read_chunks(path):
                pass
        except TokstudioError:
            return encoding
    return "utf-8"


def columns_of(path: Path, encoding: str = "utf-8") -> list[str]:
    """The columns or fields that hold text in a file's first records. Empty for any other kind of file."""
    kind = record_kind(path) if os.path.isfile(path) else None  # noqa: PTH113
    return [name for name in _fields(SourceFile(path, 0, 0, encoding, kind)) if name] if kind else []


def _fields(file: SourceFile) -> list[str]:
    try:
        return file.fields()
    except TokstudioError:
        return []  # The fault is reported when the file is read.


def _status_of_file(path: Path) -> os.stat_result:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            os.scandir(path).close()
    except OSError as error:
        raise unreadable(path, error) from None
    if stat.S_ISDIR(status.st_mode):
        raise TokstudioError(
            "{name} is a link to a folder. Add it by itself to read its files.", name=path.name
        )
    # Only a pipe from the shell has a writer for sure. One in a folder would be waited on forever.
    if stat.S_ISFIFO(status.st_mode) and path.parts[1:2] in (("dev",), ("proc",)):
        return status
    if not stat.S_ISREG(status.st_mode):
        raise TokstudioError("{name} is a device, socket or named pipe, not a file.", name=path.name)
    if not status.st_size:
        raise TokstudioError("{name} is empty.", name=path.name)
    return status
