"""Splits a text into lines, and long lines into parts. Finding a segment reads only its own line."""

import functools
import re
from collections.abc import Iterator

import regex

from tokstudio.utils.utf8 import character_start

SEGMENT_BYTES = 512
_SEARCH_BYTES = 64
_GRAPHEME = regex.compile(r"\X")
_FLAG_BYTES = 8
_MOST_FLAGS = 1000
_FLAG_LETTERS_BACKWARDS = re.compile(rb"(?:[\xa6-\xbf]\x87\x9f\xf0)+")


def segment_at(text: bytes, position: int) -> tuple[int, int]:
    """The start and end of the segment that holds a position. The end of the text is in the last one."""
    position = max(0, min(position, len(text) - 1))
    return _segment_of_line(text, text.rfind(b"\n", 0, position) + 1, position)


def _segment_of_line(text: bytes, line_start: int, position: int) -> tuple[int, int]:
    part = (position - line_start) // SEGMENT_BYTES
    if part and _break_position(text, line_start + part * SEGMENT_BYTES) > position:
        part -= 1
    start = _break_position(text, line_start + part * SEGMENT_BYTES) if part else line_start
    end = _break_position(text, line_start + (part + 1) * SEGMENT_BYTES)
    return start, text.find(b"\n", start, end) + 1 or end


def segments_from(text: bytes, position: int) -> Iterator[tuple[int, int]]:
    """Keeps the line's start, as searching back for it each time takes quadratic time on a huge line."""
    start, end = segment_at(text, position)
    line_start = text.rfind(b"\n", 0, start) + 1
    yield start, end
    while end < len(text):
        line_start = end if text[end - 1] == ord("\n") else line_start
        start, end = _segment_of_line(text, line_start, end)
        yield start, end


def _break_position(text: bytes, near: int) -> int:
    """Where to break a line soon after `near`: at its end, before a space, or else between graphemes."""
    limit = near + _SEARCH_BYTES
    if limit >= len(text) and b"\n" not in text[near:]:
        return len(text)
    if (line_end := text.find(b"\n", near, limit)) >= 0:
        return line_end + 1
    if (space := text.find(b" ", near, limit)) >= 0:
        return space
    position = character_start(text, near - _SEARCH_BYTES)
    # A flag is two letters, paired from the start of their run.
    if letters := _FLAG_LETTERS_BACKWARDS.match(
        text[max(0, position - _MOST_FLAGS * _FLAG_BYTES) : position][::-1]
    ):
        position -= letters.end() % _FLAG_BYTES
    return position + _first_edge(text[position : character_start(text, limit)], near - position)


@functools.lru_cache(maxsize=256)
def _first_edge(text: bytes, least: int) -> int:
    """The first grapheme boundary from `least` on. Cached, as each keystroke asks for the same ones."""
    edge = 0
    for grapheme in _GRAPHEME.findall(text.decode()):
        if (edge := edge + len(grapheme.encode())) >= least:
            break
    return edge
