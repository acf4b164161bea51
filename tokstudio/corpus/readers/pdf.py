"""The text of a PDF, page by page, through PDFium, which knows the CJK encodings and the ciphers."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tokstudio.corpus.readers.problems import damaged, encrypted
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.libraries import load_library

_lock = threading.RLock()
"""PDFium allows one call at a time in a process, even for different documents."""
_SOFT_HYPHEN = "\ufffe"
"""PDFium's mark for a hyphen that breaks a word at the end of a line."""
_MOST_PAGES_NAMED = 8


def pdf_text(path: Path, encoding: str, note: Callable[[Message], None]) -> Iterator[tuple[str, float]]:
    pdfium = load_library("pypdfium2")
    scanned: list[int] = []
    separator = ""
    with _opened(pdfium, path) as (document, pages):
        for index in range(pages):
            with _lock, contextlib.closing(document[index]) as page:
                text = page.get_textpage().get_text_range().replace("\r\n", "\n").replace(_SOFT_HYPHEN, "")
                if not text.strip() and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                    scanned.append(index + 1)
            yield separator + text if text.strip() else "", (index + 1) / pages
            separator = "\n\n" if text.strip() else separator
    if scanned and not separator:
        raise TokstudioError(
            "{name} is scanned: its pages are images without text. Run OCR on it first.", name=path.name
        )
    if scanned:
        note(
            Message(
                "{name} has scanned pages, which give no text ({count:,} of {pages:,}): {numbers}.",
                name=path.name,
                count=len(scanned),
                pages=pages,
                numbers=", ".join(map(str, scanned[:_MOST_PAGES_NAMED]))
                + ", …" * (len(scanned) > _MOST_PAGES_NAMED),
            )
        )


@contextlib.contextmanager
def _opened(pdfium: Any, path: Path) -> Iterator[tuple[Any, int]]:
    with path.open("rb") as file:
        if b"%PDF" not in file.read(1024):
            raise TokstudioError("{name} is not a PDF document. Read it as another kind.", name=path.name)
        try:
            with _lock:
                document = pdfium.PdfDocument(file)
                pages = len(document)
            try:
                yield document, pages
            finally:
                with _lock:
                    document.close()
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise encrypted(path) from None
            raise damaged(path) from None
