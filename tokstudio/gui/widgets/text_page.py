"""The page of a long text that an editor holds, and conversion between Qt's and byte positions."""

import bisect
import functools
import re
from dataclasses import dataclass

from tokstudio.analysis.text.segments import segment_at
from tokstudio.utils.utf8 import to_utf8

WHOLE_TEXT = 16_000
BEFORE = 3000
LEAST_AFTER, MOST_AFTER = 3000, 18_000

# One visible character each, for those that Qt's editors change, drop or hide.
_PLACEHOLDERS = dict(zip("\r\0\u2028\u2029\ufeff\ufdd0\ufdd1\ufffc\ufffe", "␍␀␤¶␦␦␦␦␦", strict=True))
_TROUBLESOME = re.compile(f"[{''.join(_PLACEHOLDERS)}]")


def shown_text(text: str) -> str:
    return _TROUBLESOME.sub(lambda found: _PLACEHOLDERS[found[0]], text)


def for_qt(text: str) -> str:
    """On the way to Qt, a first character that looks like a byte-order mark is taken as one and dropped."""
    return "\ufeff" + text if text.startswith(("\ufeff", "\ufffe")) else text


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _shared_start(one: str, other: str) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect.bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


@dataclass(frozen=True)
class Page:
    start: int
    data: bytes

    @classmethod
    def around(cls, text: bytes, position: int, after: int) -> "Page":
        if len(text) <= WHOLE_TEXT:
            return cls(0, text)
        start = segment_at(text, min(position, len(text) - after) - BEFORE)[0]
        return cls(start, text[start : segment_at(text, position + after)[1]])

    @property
    def end(self) -> int:
        return self.start + len(self.data)

    @functools.cached_property
    def shown(self) -> str:
        return shown_text(self.data.decode())

    def holds(self, position: int) -> bool:
        return self.start <= position <= self.end

    def to_qt(self, position: int) -> int:
        """Qt counts in UTF-16. A position off the page goes to its nearer edge."""
        return utf16_length(self._before(position))

    def from_qt(self, units: int) -> int:
        before = self.data.decode().encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore")
        return self.start + len(before.encode())

    def edit_to(self, new: str, new_caret: int, selection: tuple[int, int]) -> tuple[int, int, bytes]:
        """The start, end and replacement, in the buffer, of the edit that turned the shown text into `new`.

        The selection before it and the caret after it tell which of several equal characters was meant.
        """
        old, text = self.shown, self.data.decode()
        low, high = (len(self._before(position)) for position in selection)
        tail = len(old) - high
        if low < high and len(new) >= low + tail and new.startswith(old[:low]) and new.endswith(old[high:]):
            return *selection, to_utf8(new[low : len(new) - tail])
        after_caret = new.encode("utf-16-le", "surrogatepass")[2 * new_caret :].decode("utf-16-le", "ignore")
        tail = _shared_start(old[::-1], after_caret[::-1])
        head = _shared_start(old[: len(old) - tail], new[: len(new) - tail])
        start = self.start + len(text[:head].encode())
        return start, self.end - len(text[len(old) - tail :].encode()), to_utf8(new[head : len(new) - tail])

    def _before(self, position: int) -> str:
        return self.data[: max(0, position - self.start)].decode(errors="ignore")
