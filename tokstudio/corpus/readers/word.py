"""The text of a Word document: headers, the body with its tables, footnotes, endnotes and footers."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from tokstudio.corpus.readers.problems import damaged, encrypted
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.libraries import load_library
from tokstudio.utils.text_files import OLD_OFFICE_SIGNATURE, known_format

LARGEST_XML = 100_000_000
"""Unpacked, in bytes. A small zip file can unpack to more than the memory holds."""
_PARTS = ("header", "document", "footnotes", "endnotes", "footer")
_PART = re.compile(rf"word/({'|'.join(_PARTS)})\d*\.xml")
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16le")
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_TRANSITIONAL = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
# docx2txt would read tab stops as tabs, and a text box or moved text twice.
_NOT_SHOWN = ("}tabs", "}Fallback", "}moveFrom")


def word_text(path: Path, encoding: str, note: Callable[[Message], None]) -> Iterator[tuple[str, float]]:
    with path.open("rb") as file:
        head = file.read(64)
        if head.startswith(OLD_OFFICE_SIGNATURE) and _ENCRYPTED_STREAM in file.read(LARGEST_XML):
            raise encrypted(path)
    if head.startswith(OLD_OFFICE_SIGNATURE) and (error := known_format(head, path.name)):
        raise error
    if not head.startswith(b"PK"):
        raise _not_word(path)
    try:
        with zipfile.ZipFile(path) as archive:
            texts = [_text_of(_unpack(archive, part)) for part in _parts_of(archive, path)]
    except (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, RuntimeError, ValueError):
        raise damaged(path) from None
    yield "\n\n".join(filter(None, texts)), 1.0


def _parts_of(archive: zipfile.ZipFile, path: Path) -> list[zipfile.ZipInfo]:
    found = [(name[1], part) for part in archive.infolist() if (name := _PART.fullmatch(part.filename))]
    if "document" not in dict(found):
        raise _not_word(path)
    if any(part.flag_bits & 1 for _, part in found):
        raise encrypted(path)
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for _, part in found):
        raise damaged(path)  # Word allows no other method, and zipfile would unpack those without a bound.
    if sum(part.file_size for _, part in found) > LARGEST_XML:
        raise TokstudioError(
            "{name} unpacks to more than the limit of {limit} MB. Split the document.",
            name=path.name,
            limit=LARGEST_XML // 10**6,
        )
    return [part for _, part in sorted(found, key=lambda each: (_PARTS.index(each[0]), each[1].filename))]


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    with archive.open(part) as stream:
        return stream.read(part.file_size)  # Without a size, it would inflate all of a part that lies.


def _text_of(xml: bytes) -> str:
    if b"<!DOCTYPE" in xml:
        raise ValueError  # Word writes none, and its entities could multiply the text.
    root = ElementTree.fromstring(xml.replace(_STRICT, _TRANSITIONAL))
    for element in root.iter():
        if element.tag.endswith(_NOT_SHOWN):
            element.clear()
    shown = ElementTree.tostring(root)
    del root
    return re.sub(r"\n{3,}", "\n\n", load_library("docx2txt.docx2txt").xml2text(shown)).strip()


def _not_word(path: Path) -> TokstudioError:
    return TokstudioError("{name} is not a Word document (.docx). Read it as another kind.", name=path.name)
