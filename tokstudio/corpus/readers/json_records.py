"""JSON records: one on each line, indented over many lines, or the items of an array."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.text_files import LONGEST_LINE, check_line_size, read_chunks, read_range

# Files that were joined end to end keep their byte-order marks.
_NEXT = re.compile(r"[^\s\ufeff]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_LONGEST_LITERAL = 16
"""An error this near the end of the text read so far may be a literal or an escape that is cut in two."""
_DECODER = json.JSONDecoder(strict=False)


def json_records(path: Path, encoding: str, span: range | None = None) -> Iterator[tuple[object, int, int]]:
    """Yields each record with its number and the bytes read so far. `span` is the bytes to read."""
    chunks = read_range(path, span) if span else read_chunks(path, encoding)
    stream, number, in_array = _Stream(path, chunks), 0, False
    while character := stream.next_character():
        if character in (",]" if in_array else "["):
            in_array = character != "]"
            stream.position += 1
        else:
            number += 1
            yield stream.value(), number, stream.bytes_read
    if in_array:
        raise stream.error("Expecting ']'")


class _Stream:
    """Holds one record and a little more, so that an array of any size can be read."""

    def __init__(self, path: Path, chunks: Iterator[tuple[str, int]]) -> None:
        self._path, self._chunks = path, chunks
        self._line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        self._text, self._line, self._record_bytes = "", 1, 0
        self.position = self.bytes_read = 0

    def next_character(self) -> str:
        while not (found := _NEXT.search(self._text, self.position)):
            self.position, self._record_bytes = len(self._text), 0
            if not self._read_more():
                return ""
        self.position = found.start()
        return found[0]

    def value(self) -> object:
        self._record_bytes = 0
        while True:
            try:
                value, self.position = _DECODER.raw_decode(self._text, self.position)
            except json.JSONDecodeError as error:
                reason, remaining = error.msg, len(self._text) - error.pos
            except (ValueError, RecursionError) as error:
                raise self.error(error) from None
            else:
                if self._record_bytes:  # Frees the source of a long record.
                    self._discard_read()
                return value
            may_go_on = remaining <= _LONGEST_LITERAL or reason.startswith("Unterminated")
            check_line_size(self._record_bytes, self._path)
            if not (may_go_on and self._read_more()):
                raise self.error(reason)

    def error(self, reason: object) -> TokstudioError:
        return TokstudioError(
            "Line {line:,} of {name} is not a JSON record ({reason}). Fix it, or read the file as "
            "plain text.",
            line=self._line + self._text.count("\n", 0, self.position),
            name=self._path.name,
            reason=reason,
        )

    def _discard_read(self) -> None:
        self._line += self._text.count("\n", 0, self.position)
        self._text, self.position = self._text[self.position :], 0

    def _read_more(self) -> bool:
        """Doubles the unread text, so that a long record is not parsed again for each chunk."""
        self._discard_read()
        parts, size = [self._text], 0
        for chunk, self.bytes_read in self._chunks:  # noqa: B020
            self._record_bytes += len(chunk.encode())
            size += len(chunk)
            parts.append(self._line_ends.decode(chunk))
            if size > len(self._text) or self._record_bytes > LONGEST_LINE:
                break
        self._text = "".join(map(_escape_astral, parts) if self._record_bytes > 1 << 20 else parts)
        return len(parts) > 1


def _escape_astral(text: str) -> str:
    """One emoji would make Python store a long record at four bytes a character."""
    return text if text.isascii() else _ASTRAL.sub(lambda found: json.dumps(found[0])[1:-1], text)
