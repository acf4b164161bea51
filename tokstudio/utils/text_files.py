"""Reads users' files as text."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import webencodings
from xopen import xopen

from tokstudio.utils.errors import TokstudioError

CHUNK_SIZE = 1 << 18
LONGEST_LINE = 200_000_000
ENCODINGS = ("utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "utf-16le", "utf-16be")
_MAX_NUL_SHARE = 0.1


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


def decode_stream(stream: IO[bytes], name: str, encoding: str = "utf-8") -> Iterator[str]:
    if webencodings.lookup(encoding) is None:
        raise TokstudioError(
            "There is no encoding called “{encoding}”. Choose one such as {known}.",
            encoding=encoding,
            known=", ".join(ENCODINGS),
        )
    line = 1
    try:
        chunks, _ = webencodings.iter_decode(iter(lambda: stream.read(CHUNK_SIZE), b""), encoding, "strict")
        for number, chunk in enumerate(chunks):
            if number == 0 and chunk.count("\0") > max(1, _MAX_NUL_SHARE * len(chunk)):
                raise NotTextError(
                    "{name} is full of NUL bytes: it is not text, or it is UTF-16 without a byte-order mark. "
                    "If so, choose the encoding utf-16le.",
                    name=name,
                )
            line += chunk.count("\n")
            yield chunk
    except UnicodeDecodeError as error:
        raise NotTextError(
            "{name} is not {encoding} text at line {line:,}. It is probably in another encoding, such as "
            "gb18030, big5, shift_jis or windows-1252: choose its encoding, or save it as UTF-8.",
            name=name,
            # Python calls every one-byte codec "charmap", and a byte-order mark overrules the choice.
            encoding=encoding if error.encoding == "charmap" else error.encoding,
            line=line + error.object.count(b"\n", 0, error.start),
        ) from None


def unreadable(path: Path, error: Exception) -> TokstudioError:
    return TokstudioError(
        "Cannot read {path}: {reason}. Check that the file exists, is complete and is readable.",
        path=path,
        reason=getattr(error, "strerror", None) or error,
    )


def read_lines(path: Path, encoding: str) -> Iterator[tuple[str, int]]:
    """Each line without its end, with the number of the file's bytes read so far."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    pending: list[str] = []
    done = 0
    for chunk, done in read_chunks(path, encoding):
        *whole, rest = line_ends.decode(chunk).split("\n")
        for line in whole:
            yield "".join([*pending, line]), done
            pending = []
        pending.append(rest)
        if len(pending) * CHUNK_SIZE > LONGEST_LINE:
            raise TokstudioError(
                "A line of {name} is over the limit of {limit} MB. Read the file as plain text.",
                name=path.name,
                limit=LONGEST_LINE // 10**6,
            )
    yield "".join(pending), done
