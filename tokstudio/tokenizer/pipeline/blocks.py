"""Divides a text into blocks that encode independently, so that each core can take some."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tokstudio.utils.utf8 import SEPARATOR, SEPARATOR_BYTE, character_start

BLOCK_SIZE = 3 << 16
LONGEST_PARALLEL_BLOCK = 1 << 21
"""A longer one could not be stopped in time."""
_REACH = 1 << 16
_TRIES = 8
_BOUNDARY = re.compile(rb"\xff|[A-Za-z\x80-\xbf](?=[ \n]|\xef\xbc\x8c|\xe3\x80\x82)")
"""After a document, or after what may be a letter and before a space, a line end, ， or 。."""


class Block(NamedTuple):
    text: bytes
    start: int
    continues: bool
    """Whether its first document began in the block before."""


def blocks_of(text: bytes, words_of: Callable[[bytes, bool], list[bytes]] | None) -> Iterator[Block]:
    """`words_of` gives the words of a text that does or does not continue another.

    Without it, documents stay whole.
    """
    start, continues = 0, False
    for target in range(BLOCK_SIZE, len(text) - BLOCK_SIZE // 4, BLOCK_SIZE):
        if target > start and (end := _boundary_after(text, target, words_of)):
            yield Block(text[start:end], start, continues)
            start, continues = end, text[end - 1] != SEPARATOR_BYTE
    yield Block(text[start:], start, continues)


def _boundary_after(text: bytes, target: int, words_of: Callable[[bytes, bool], list[bytes]] | None) -> int:
    """0 if there is none within reach."""
    tries = 0
    for found in _BOUNDARY.finditer(text, target, target + _REACH) if words_of else ():
        end = found.end()
        if found[0] == SEPARATOR:
            return end
        letter = text[character_start(text, end - 1) : end]
        if words_of and letter.decode().isalpha():
            # A compiled scanner ends a word of letters by the next character alone, so one probe is enough.
            rest = text[end : end + (1 if text[end] < 0x80 else 3)] + letter
            first = words_of(letter, False)
            if first and first + words_of(rest, True) == words_of(letter + rest, False):
                return end
            if (tries := tries + 1) == _TRIES:
                break
    return text.find(SEPARATOR, target, target + _REACH) + 1
