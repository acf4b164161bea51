"""Encodes a document of any length a window at a time, with the tokens that encoding it whole would give."""

import bisect
import re
from collections.abc import Callable

import numpy as np

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.utils.arrays import Int32Array, as_array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Work
from tokstudio.utils.utf8 import character_start

LONGEST_TEXT = 100_000_000
"""In bytes. Spans have 32 bits, and normalization can make a text eleven times as long."""
_CONTEXT = 1024
"""Encoded before a window's new text and then left out, as the start of a text is encoded differently."""
_WORD_END = re.compile(rb"\S(?=[ \n])")


class WindowedEncoder:
    """Starts a new window only where it agrees with the last one. Until then, the last one grows."""

    def __init__(
        self,
        encode: Callable[[bytes], Work[Encoding]],
        size: int,
        take: Callable[[Encoding, Encoding], None],
        open_number_start: Callable[[bytes], int] = len,
        known: int = 0,
    ) -> None:
        """`take` gets the tokens of each window, and those of its part that is new.

        `open_number_start` is that of the tokenizer's scanner. `known` resumes from an earlier `overlap`.
        """
        self._open_number_start = open_number_start
        self._encode, self._size, self._take = encode, size, take
        self._pending, self._known, self._needed = b"", known, size

    @property
    def overlap(self) -> tuple[int, int]:
        """How many of the last bytes the next window starts with, and how many of those are encoded."""
        return len(self._pending), self._known

    def feed(self, text: bytes, ends_document: bool) -> Work[None]:
        self._pending += text
        if not ends_document and len(self._pending) < self._needed:
            return
        check_text_size(len(self._pending))
        # White space at a window's edge would not come back from a tokenizer that splits at it.
        tokens = yield from self._encode(self._pending if ends_document else self._pending.rstrip())
        if ends_document:
            self._take(tokens, _between(tokens, self._known, len(tokens.text) + 1))
            self._pending, self._known, self._needed = b"", 0, self._size
        elif resumption := (yield from _resumption(self._encode, tokens, self._open_number_start)):
            start, end = resumption
            self._take(tokens, _between(tokens, self._known, end))
            self._pending, self._known, self._needed = self._pending[start:], end - start, self._size
        else:
            self._needed = 2 * len(self._pending)


class WindowedCounter:
    """Counts each window whole, which needs no offsets, and subtracts its overlap with the next."""

    def __init__(
        self,
        encode: Callable[[bytes], Work[Encoding]],
        count: Callable[[bytes], Work[int]],
        size: int,
        open_number_start: Callable[[bytes], int] = len,
    ) -> None:
        self._open_number_start = open_number_start
        self._encode, self._count, self._size = encode, count, size
        self._pending: list[bytes] = []
        self._length, self._needed, self._tokens = 0, size, 0

    def feed(self, text: bytes) -> Work[None]:
        self._pending.append(text)
        self._length += len(text)
        if self._length <= self._needed:
            return
        window = b"".join(self._pending)
        # Inside a long run of digits or spaces, only the whole window tells where the tokens start.
        word_end = _WORD_END.search(window, max(0, len(window) - 32 * _CONTEXT), len(window) - 16 * _CONTEXT)
        tail = window[word_end.end() :] if word_end else window
        tokens = yield from self._encode(tail)
        if resumption := (yield from _resumption(self._encode, tokens, self._open_number_start)):
            overlap = tail[resumption[0] :]
            self._tokens += (yield from self._count(window)) - (yield from self._count(overlap))
            self._pending, self._length, self._needed = [overlap], len(overlap), self._size
        else:
            check_text_size(len(window))
            self._pending, self._needed = [window], min(2 * len(window), LONGEST_TEXT)

    def total(self) -> Work[int]:
        """Ends the document."""
        window, self._pending = b"".join(self._pending), []
        return self._tokens + (yield from self._count(window))


def _resumption(
    encode: Callable[[bytes], Work[Encoding]], tokens: Encoding, open_number_start: Callable[[bytes], int]
) -> Work[tuple[int, int] | None]:
    """Where the next window can start, and the position from which its tokens are the right ones."""
    text = tokens.text
    if len(text) < 8 * _CONTEXT or open_number_start(text) < len(text) - _CONTEXT:
        return None
    starts = _starting_within(tokens, len(text) - 4 * _CONTEXT, len(text) - 3 * _CONTEXT)[:, 1]
    starts = starts[as_array(text)[starts] & 0xC0 != 0x80]
    if not len(starts):
        return None
    end = int(starts[0])
    space = text.find(b" ", end - _CONTEXT, end - _CONTEXT // 2)
    start = space + 1 if space >= 0 else character_start(text, end - _CONTEXT)
    probe = _starting_within((yield from encode(text[start:])), end - start, end - start + _CONTEXT)
    probe[:, 1:] += start
    agrees = len(probe) > 1 and np.array_equal(probe, _starting_within(tokens, end, end + _CONTEXT))
    return (start, end) if agrees else None


def check_text_size(size: int, limit: int = LONGEST_TEXT) -> None:
    if size > limit:
        raise TokstudioError(
            "The text is over the limit of {limit} MB. Take a part of it.", limit=limit // 10**6
        )


def _starting_within(tokens: Encoding, low: int, high: int) -> Int32Array:
    """A row of id, start and end for each token."""
    first, last = (bisect.bisect_left(tokens.byte_spans[:, 0], edge) for edge in (low, high))
    return np.column_stack((tokens.id_array[first:last], tokens.byte_spans[first:last]))


def _between(tokens: Encoding, low: int, high: int) -> Encoding:
    part = tokens.part(slice(*(bisect.bisect_left(tokens.byte_spans[:, 0], edge) for edge in (low, high))))
    return Encoding(tokens.text[low:high], tokens.vocabulary, part.id_array, part.byte_spans - np.int32(low))
