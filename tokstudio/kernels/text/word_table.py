"""The hash table that finds the distinct words of a text."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.hashing import mixed
from tokstudio.kernels.jit import eight_bytes, helper, kernel, prefetch
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import (
    ByteArray,
    Int32Array,
    Int64Array,
    read_only,
    table_size,
    unsigned,
    with_capacity,
)

_AHEAD = 16
_FEWEST_SLOTS = 1 << 12
"""Of a table that has had to grow."""
_SIGN = -(1 << 63)
_LONGEST_KEY = 15
_LOW, _HIGH, _INDEX = range(3)


class _Table(NamedTuple):
    slots: Int64Array
    """A slot holds the two halves of a word's key and its index, or is all 0.

    At most half of them are in use.
    """
    text: ByteArray
    spans: Int32Array
    """Of the known words, which lie in `text` one after the other."""


class WordTable:
    """Numbers distinct words in order of first appearance.

    A word of up to 15 bytes is its own key, with its length in the last byte, so finding it takes no look at
    the known text. A longer one has a hash, and a negative high half.
    """

    def __init__(self, expected: int = 0) -> None:
        slots = table_size(expected)
        self._table = _Table(
            np.zeros((slots, 3), np.int64), np.zeros(0, np.uint8), np.empty((slots // 2, 2), np.int32)
        )
        self.size = 0
        self.text_size = 0

    @property
    def words(self) -> Words:
        return Words(read_only(self._table.text[: self.text_size]), self._table.spans[: self.size])

    def add(self, words: Words) -> Int32Array:
        """The index of each of these words, new or not."""
        keys, indexes, done = (
            np.empty((len(words.spans), 2), np.int64),
            np.empty(len(words.spans), np.int32),
            0,
        )
        table = self._table._replace(
            text=with_capacity(self._table.text, self.text_size + _fill_keys(words, keys))
        )
        while True:
            done, self.size = _look_up(table, self.size, words, keys, indexes, done, True)
            if done == len(keys):
                break
            slots = np.zeros((max(_FEWEST_SLOTS, 2 * len(table.slots)), 3), np.int64)
            _rehash(table.slots, slots)
            table = _Table(slots, table.text, with_capacity(table.spans, len(slots) // 2))
        self._table, self.text_size = table, int(table.spans[self.size - 1, 1]) if self.size else 0
        return indexes

    def find(self, words: Words) -> Int32Array:
        """The index of each of these words, or -1."""
        keys, indexes = np.empty((len(words.spans), 2), np.int64), np.empty(len(words.spans), np.int32)
        _fill_keys(words, keys)
        _look_up(self._table, self.size, words, keys, indexes, 0, False)
        return indexes

    def halves(self, words: Words) -> Int32Array:
        """Every way to divide one of these words into two known ones, as the indexes of left, right and
        whole.
        """
        rows = np.empty((int(words.lengths.sum()), 3), np.int32)
        return rows[: _find_halves(self._table, words, rows)]


@helper
def _first_bytes(eight: int, count: int) -> int:
    """In two shifts, as one of 64 bits is undefined."""
    return eight & ~(-1 << 4 * count << 4 * count)


@helper
def _key_of(text: ByteArray, start: int, end: int) -> tuple[int, int]:
    length = end - start
    if length > _LONGEST_KEY:
        digest = length
        for position in range(start, end - 8, 8):
            digest = mixed(digest ^ digest >> 29 ^ eight_bytes(text, position), 0)
        return digest, eight_bytes(text, end - 8) | _SIGN
    low = high = 0
    if start + 16 <= len(text):
        low = _first_bytes(eight_bytes(text, start), min(length, 8))
        high = _first_bytes(eight_bytes(text, start + 8), max(length - 8, 0))
    else:
        for offset in range(length):
            byte = int(text[start + offset]) << 8 * (offset & 7)
            low, high = (low | byte, high) if offset < 8 else (low, high | byte)
    return low, high | (length + 1) << 56


@kernel
def _fill_keys(words: Words, keys: Int64Array) -> int:
    """Returns the length of all the words."""
    total = 0
    for word in range(len(keys)):
        start, end = int(words.spans[word, 0]), int(words.spans[word, 1])
        keys[word, _LOW], keys[word, _HIGH] = _key_of(words.text, start, end)
        total += end - start
    return total


@helper
def _home(slots: Int64Array, low: int, high: int) -> int:
    digest = mixed(low, high)
    return (mixed(digest ^ digest >> 32, 0) >> 32) & (len(slots) - 1)


@helper
def _is_same_long_word(table: _Table, index: int, text: ByteArray, start: int, end: int) -> bool:
    known_start, known_end = table.spans[index, 0], table.spans[index, 1]
    if known_end - known_start != end - start:
        return False
    for offset in range(0, end - start - 8, 8):
        if eight_bytes(table.text, known_start + offset) != eight_bytes(text, start + offset):
            return False
    return eight_bytes(table.text, known_end - 8) == eight_bytes(text, end - 8)


@helper
def _slot_of(table: _Table, low: int, high: int, text: ByteArray, start: int, end: int) -> int:
    """The slot that holds this word, or the free one where it belongs."""
    slots, slot = table.slots, _home(table.slots, low, high)
    while True:
        found = slots[unsigned(slot), _HIGH]
        is_same = (found ^ high) | (slots[unsigned(slot), _LOW] ^ low) == 0
        if is_same and (high > 0 or _is_same_long_word(table, slots[slot, _INDEX], text, start, end)):
            return slot
        if not found:
            return slot
        slot = (slot + 1) & (len(slots) - 1)


@kernel
def _look_up(
    table: _Table, size: int, words: Words, keys: Int64Array, indexes: Int32Array, first: int, adds: bool
) -> tuple[int, int]:
    """Goes on from word `first` until the table is full. Returns where it got to, and the table's size."""
    slots = table.slots
    for word in range(max(0, first), len(keys)):
        later = unsigned(min(word + _AHEAD, len(keys) - 1))
        prefetch(slots, 3 * _home(slots, keys[later, _LOW], keys[later, _HIGH]) + _HIGH)
        low, high, start, end = (
            keys[word, _LOW],
            keys[word, _HIGH],
            words.spans[word, 0],
            words.spans[word, 1],
        )
        slot = unsigned(_slot_of(table, low, high, words.text, start, end))
        if slots[slot, _HIGH] or not adds:
            indexes[word] = slots[slot, _INDEX] if slots[slot, _HIGH] else -1
            continue
        if 2 * size == len(slots):
            return word, size
        free = table.spans[size - 1, 1] if size else 0
        for offset in range(end - start):
            table.text[unsigned(free + offset)] = words.text[unsigned(start + offset)]
        table.spans[size, 0], table.spans[size, 1] = free, free + end - start
        slots[slot, _LOW], slots[slot, _HIGH], slots[slot, _INDEX], indexes[word] = low, high, size, size
        size += 1
    return len(keys), size


@helper
def _index_of(table: _Table, text: ByteArray, start: int, end: int) -> int:
    low, high = _key_of(text, start, end)
    slot = _slot_of(table, low, high, text, start, end)
    return int(table.slots[slot, _INDEX]) if table.slots[slot, _HIGH] else -1


@kernel
def _find_halves(table: _Table, words: Words, rows: Int32Array) -> int:
    count = 0
    for word in range(len(words.spans)):
        start, end = int(words.spans[word, 0]), int(words.spans[word, 1])
        for middle in range(start + 1, end):
            left = _index_of(table, words.text, start, middle)
            right = _index_of(table, words.text, middle, end) if left >= 0 else -1
            rows[count, 0], rows[count, 1], rows[count, 2] = left, right, word
            count += right >= 0
    return count


@kernel
def _rehash(crowded: Int64Array, slots: Int64Array) -> None:
    for old in range(len(crowded)):
        if crowded[old, _HIGH]:
            slot = _home(slots, crowded[old, _LOW], crowded[old, _HIGH])
            while slots[slot, _HIGH]:
                slot = (slot + 1) & (len(slots) - 1)
            for column in range(3):
                slots[slot, column] = crowded[old, column]
