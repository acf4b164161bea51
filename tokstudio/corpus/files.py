"""A file of a corpus, and how it is read."""

import atexit
import os
import shutil
import stat
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tokstudio.corpus.kinds import KINDS, RECORD_KINDS, SUFFIXES_ON_REQUEST, Doubt, detect_kind
from tokstudio.corpus.readers import count_tables, notebook, pdf, records, web_page, word
from tokstudio.corpus.sources import Chunk, document_chunks
from tokstudio.utils.cluster import SharedFile
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.text_files import read_chunks, read_range, suffix_of, unreadable

_NOT_TEXT = {
    ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ico", ".tif", ".tiff", ".heic", ".mp3",
    ".wav", ".flac", ".ogg", ".mp4", ".mov", ".mkv", ".avi", ".zip", ".7z", ".rar", ".tar", ".doc", ".docx",
    ".xls", ".xlsx", ".ppt", ".pptx", ".odt", ".epub", ".ttf", ".otf", ".woff", ".woff2", ".exe", ".dll",
    ".so", ".dylib", ".o", ".a", ".class", ".jar", ".pyc", ".bin", ".db", ".sqlite", ".npy", ".npz", ".pt",
    ".safetensors", ".tokstudio",
}  # fmt: skip
_EXTRACTORS = {
    "html": web_page.html_text,
    "pdf": pdf.pdf_text,
    "docx": word.word_text,
    "notebook": notebook.notebook_text,
}
"""Each yields the parts of a document's text, with the share of the file that has been read."""


def warn(note: Message) -> None:
    warnings.warn(str(note), stacklevel=1)


@dataclass(frozen=True)
class SourceFile:
    path: Path
    size: int
    modified: int
    encoding: str = "utf-8"
    kind: str = "text"
    field: str = ""
    """The field of each record that holds the text. If empty, common names are tried."""
    weight: float = 1.0
    folder: Path | None = None
    """The folder that the file was added with."""
    share: float | None = None

    @classmethod
    def at(
        cls, path: Path, encoding: str = "utf-8", kind: str | None = None, field: str = ""
    ) -> "SourceFile":
        """Without `kind`, it is detected from the file's name and first lines. A doubt is an error."""
        if kind not in (None, *KINDS):
            raise TokstudioError(
                "A file is read as one of {known}, not {value!r}.", known=", ".join(KINDS), value=kind
            )
        try:
            if path.is_fifo():
                path = _copy_of_pipe(path)
            status = path.stat()
        except OSError as error:
            raise unreadable(path, error) from None
        found = kind or detect_kind(path, encoding, field)
        if isinstance(found, Doubt):
            raise found.error()
        return cls(path, status.st_size, status.st_mtime_ns, encoding, found, field)

    @property
    def group(self) -> Path:
        return self.folder or self.path

    @property
    def shared(self) -> SharedFile:
        return SharedFile(self.path.absolute(), self.size, self.modified)

    def has_changed(self) -> bool:
        """Whether its size or modification time differs now. Raises TokstudioError if it is gone."""
        now = SourceFile.at(self.path, kind=self.kind)
        return (now.size, now.modified) != (self.size, self.modified)

    def __getstate__(self) -> dict[str, object]:
        """The process that unpickles it may have another working folder."""
        return vars(self) | {"path": self.path.absolute()}

    def chunks(
        self,
        note: Callable[[Message], None] = warn,
        whole_records: bool = False,
        span: range | None = None,
        row_groups: range | None = None,
    ) -> Iterator[Chunk]:
        """`note` is told what the text lacks. With `whole_records`, each record is one document.

        `span` and `row_groups` read only one of the parts that `file_parts.divided` gives.
        """
        size = self.size if span is None else len(span)
        if self.kind == "parquet":
            yield from records.parquet_chunks(self.path, self.field, size, whole_records, row_groups)
        elif self.kind in RECORD_KINDS:
            yield from records.record_chunks(
                self.path, self.encoding, self.field, self.kind == "csv", whole_records, span
            )
        elif self.kind in _EXTRACTORS:
            try:
                for text, share in _EXTRACTORS[self.kind](self.path, self.encoding, note):
                    for chunk in document_chunks(text, int(share * self.size)):
                        yield chunk._replace(ends_document=False)
            except OSError as error:
                raise unreadable(self.path, error) from None
            yield Chunk("", True, self.size)
        elif self.kind == "counts":
            yield from count_tables.table_chunks(self.path, self.encoding)
        else:
            for text, done in read_range(self.path, span) if span else read_chunks(self.path, self.encoding):
                yield Chunk(text, False, done)
            yield Chunk("", not span or span.stop == self.size, size)

    def fields(self) -> list[str]:
        """The fields that hold text in the file's first records."""
        if self.kind == "parquet":
            return records.parquet_fields(self.path)
        if self.kind in RECORD_KINDS:
            return records.record_fields(self.path, self.encoding, is_csv=self.kind == "csv")
        return []


def _copy_of_pipe(pipe: Path) -> Path:
    """A pipe can be read only once, and a corpus is read several times."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with pipe.open("rb") as source, (path := Path(folder, pipe.name)).open("wb") as copy:
        shutil.copyfileobj(source, copy)
    return path


def text_files_in(path: Path, kind: str | None = None) -> tuple[list[Path], list[Path]]:
    """The file itself or a folder's text files, sorted by path, and the paths that were skipped.

    For a `kind` such as "pdf", a folder gives its files of that format instead.
    """
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises without permission)
        return [path], []
    found: list[Path] = []
    left_out: list[Path] = []
    try:
        entries = entries_of(path)
    except OSError as error:
        raise unreadable(path, error) from None
    for name, _, is_folder in entries:
        entry = path / name
        if suffixes := SUFFIXES_ON_REQUEST.get(kind or ""):
            # Word keeps a lock file named ~$… beside an open document.
            is_wanted = is_folder or (suffix_of(entry) in suffixes and not name.startswith("~$"))
        else:
            is_wanted = entry.suffix.lower() not in _NOT_TEXT
        is_hidden = name.startswith(".") or name.lower() == "desktop.ini"
        if is_hidden or not is_wanted or not (is_folder or os.path.isfile(entry)):  # noqa: PTH113
            left_out.append(entry)
        else:
            inside, others = text_files_in(entry, kind)
            found += inside
            left_out += others
    return found, left_out


def entries_of(folder: str | Path) -> list[tuple[str, str, bool]]:
    """Each entry's name and path, and whether it is a folder and not a link to one. Raises OSError.

    They are sorted by name, in the same order on every system.
    """
    with os.scandir(folder) as entries:
        return sorted((entry.name, entry.path, _is_folder(entry)) for entry in entries)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    is_folder = entry.is_dir(follow_symlinks=False)
    if sys.platform == "win32" and is_folder:
        # A junction is a link too. Documents has some that cannot be opened, such as My Music.
        return entry.stat(follow_symlinks=False).st_reparse_tag != stat.IO_REPARSE_TAG_MOUNT_POINT
    return is_folder
