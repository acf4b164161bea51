"""Reads users' files as text."""

import codecs
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import webencodings
from xopen import xopen

from tokstudio.utils.errors import TokstudioError, phrase, reason_of

CHUNK_SIZE = 1 << 18
LONGEST_LINE = 200_000_000
ENCODINGS = ("utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "utf-16le", "utf-16be")
_MAX_NUL_SHARE = 0.1
_START_CHARACTERS = 20_000
_COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}
_COMPRESSION = rb"\x1f\x8b|BZh|\xfd7zXZ|\x28\xb5\x2f\xfd"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_IMAGE = rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|\0\0\x01\0|.{4}ftyp(hei|avi|mif)"
_SIGNATURES = {
    _IMAGE: phrase("{name} is an image, not text."),
    rb"RIFF.{4}(WAVE|AVI )|ID3[\x02-\x04]|OggS|fLaC|.{4}ftyp|\x1aE\xdf\xa3": phrase(
        "{name} is audio or video, not text."
    ),
    rb"%PDF": phrase(
        "{name} is a PDF document, not plain text. Count it as a file, or read it as PDF in a corpus."
    ),
    re.escape(OLD_OFFICE_SIGNATURE): phrase(
        "{name} is in an old Office format such as .doc, or is encrypted. Save it as .docx or plain text, "
        "without a password."
    ),
    rb"7z\xbc\xaf|Rar!\x1a|.{257}ustar": phrase("{name} is an archive, not text. Unpack it first."),
    rb"PAR1": phrase("{name} is a Parquet file, not text. Read it as Parquet, and choose a field."),
    rb"PK\x03\x04|PK\x05\x06": phrase(
        "{name} is a zip archive or an office document, not text. Unpack it, or save it as plain text."
    ),
    _COMPRESSION: phrase("{name} is compressed. Unpack it first."),
}


class NotTextError(TokstudioError):
    """A file could be read, but not as text."""


def read_chunks(path: Path, encoding: str = "utf-8") -> Iterator[tuple[str, int]]:
    """The text of a file, compressed or not, each chunk with the number of the file's bytes read so far."""
    try:
        with path.open("rb") as stored, xopen(stored, "rb", threads=0) as stream:
            for chunk in decode_stream(stream, path.name, encoding):
                yield chunk, stored.tell() if stored.seekable() else 0
    except TokstudioError:
        raise
    except Exception as error:  # Each decompressor that xopen may pick has an error class of its own.
        raise unreadable(path, error) from None


def read_range(path: Path, span: range) -> Iterator[tuple[str, int]]:
    """Like `read_chunks`, for some bytes of an uncompressed UTF-8 file. It counts from their start."""
    try:
        with path.open("rb") as stream:
            stream.seek(span.start)
            blocks = (stream.read(min(CHUNK_SIZE, span.stop - start)) for start in span[::CHUNK_SIZE])
            # The decoder drops one byte-order mark. Inside the file, U+FEFF is text.
            marked = itertools.chain([codecs.BOM_UTF8] if span.start else [], blocks)
            for chunk in _decode_blocks(marked, path.name, "utf-8", is_start=not span.start):
                yield chunk, stream.tell() - span.start
    except OSError as error:
        raise unreadable(path, error) from None


def is_compressed(path: Path) -> bool:
    with path.open("rb") as stream:
        return path.suffix.lower() in _COMPRESSED or bool(re.match(_COMPRESSION, stream.read(8)))


def read_start(path: Path, encoding: str) -> str:
    """Enough of a file to tell its kind by."""
    start = ""
    for chunk, _ in read_chunks(path, encoding):
        if len(start := start + chunk) >= _START_CHARACTERS:
            break
    return start[:_START_CHARACTERS]


def suffix_of(path: Path) -> str:
    """In lower case, and without that of a compression: `.jsonl` for `a.JSONL.gz`."""
    if (last := path.suffix.lower()) not in _COMPRESSED:
        return last
    return next((each for each in map(str.lower, reversed(path.suffixes)) if each not in _COMPRESSED), "")


def read_text(path: Path, limit: int, encoding: str = "utf-8") -> str:
    """A whole file, just as it is, unless it has more than `limit` characters."""
    return join_with_limit((chunk for chunk, _ in read_chunks(path, encoding)), path.name, limit)


def join_with_limit(chunks: Iterable[str], name: str, limit: int) -> str:
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        size += len(chunk)
        if size > limit:
            raise TokstudioError(
                "{name} is over the limit of {limit} MB. Take a part of it.", name=name, limit=limit // 10**6
            )
    return "".join(parts)


def check_encoding(encoding: str) -> None:
    if webencodings.lookup(encoding) is None:
        raise TokstudioError(
            "There is no encoding called “{encoding}”. Choose one such as {known}.",
            encoding=encoding,
            known=", ".join(ENCODINGS),
        )


def decode_stream(stream: IO[bytes], name: str, encoding: str = "utf-8") -> Iterator[str]:
    return _decode_blocks(iter(lambda: stream.read(CHUNK_SIZE), b""), name, encoding)


def _decode_blocks(blocks: Iterator[bytes], name: str, encoding: str, is_start: bool = True) -> Iterator[str]:
    check_encoding(encoding)
    line, head = 1, next(blocks, b"")
    try:
        chunks, _ = webencodings.iter_decode(itertools.chain([head], blocks), encoding, "strict")
        for number, chunk in enumerate(chunks):
            if is_start and number == 0 and chunk.count("\0") > max(1, _MAX_NUL_SHARE * len(chunk)):
                raise known_format(head, name) or _binary(name)
            line += chunk.count("\n")
            yield chunk
    except UnicodeDecodeError as error:
        if b"\0" in head and not error.encoding.startswith("utf-16"):
            raise known_format(head, name) or _binary(name) from None
        raise known_format(head, name) or NotTextError(
            "{name} is not {encoding} text at line {line:,}. It is probably in another encoding, such as "
            "gb18030, big5, shift_jis or windows-1252: choose its encoding, or save it as UTF-8.",
            name=name,
            # Python calls every one-byte codec "charmap", and a byte-order mark overrules the choice.
            encoding=encoding if error.encoding == "charmap" else error.encoding,
            line=line + error.object.count(b"\n", 0, error.start),
        ) from None


def known_format(head: bytes, name: str) -> NotTextError | None:
    """Says what a file is, if it failed to decode and starts with a well-known signature."""
    if head.startswith(b"PK") and (name.lower().endswith(".tokstudio") or b"project.json" in head[:64]):
        return NotTextError("{name} is a tokstudio project, not text. Open it as a project.", name=name)
    if head.startswith(b"PK") and name.lower().endswith(".docx"):
        return NotTextError(
            "{name} is a Word document, not plain text. Count it as a file, or read it as docx in a corpus.",
            name=name,
        )
    found = (text for start, text in _SIGNATURES.items() if re.match(start, head, re.DOTALL))
    return next((NotTextError(text, name=name) for text in found), None)


def _binary(name: str) -> NotTextError:
    return NotTextError(
        "{name} is a binary file with NUL bytes, not text. If it is UTF-16 without a byte-order mark, choose "
        "the encoding utf-16le.",
        name=name,
    )


def unreadable(path: Path, error: Exception) -> TokstudioError:
    return TokstudioError(
        "Cannot read {path}: {reason}. Check that the file exists, is complete and is readable.",
        path=path,
        reason=reason_of(error),
    )


def read_lines(path: Path, encoding: str) -> Iterator[tuple[str, int]]:
    """Each line without its end, with the number of the file's bytes read so far."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    pending: list[str] = []
    done = size = 0
    for chunk, done in read_chunks(path, encoding):
        *whole, rest = line_ends.decode(chunk).split("\n")
        for line in whole:
            joined, pending, size = "".join([*pending, line]), [], 0
            yield joined, done
        pending.append(rest)
        check_line_size(size := size + len(rest.encode()), path)
    joined, pending = "".join(pending), []
    yield joined, done


def check_line_size(size: int, path: Path) -> None:
    if size > LONGEST_LINE:
        raise TokstudioError(
            "A line of {name} is over the limit of {limit} MB. Read the file as plain text.",
            name=path.name,
            limit=LONGEST_LINE // 10**6,
        )
