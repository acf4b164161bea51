"""Lists of words without an object for each, and the table that finds the distinct ones."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from tokstudio.core.arrays import Bytes, Ints, Longs, as_array, bounds_of, read_only, table_size, with_room
from tokstudio.core.jit import helper, kernel

_LOW_HALF = 0xFFFFFFFF
_FNV_PRIME = 0x100000001B3
_MIXER = 0x2545F4914F6CDD1D


class Words(NamedTuple):
    """Word i is `text[spans[i, 0]:spans[i, 1]]`."""

    text: Bytes
    spans: Ints

    @classmethod
    def of(cls, words: Iterable[bytes]) -> "Words":
        listed = list(words)
        return cls.between(b"".join(listed), bounds_of(np.fromiter(map(len, listed), np.int64, len(listed))))

    @classmethod
    def between(cls, text: bytes, bounds: Longs) -> "Words":
        return cls(as_array(text), np.column_stack((bounds[:-1], bounds[1:])).astype(np.int32))

    @property
    def lengths(self) -> Ints:
        return self.spans[:, 1] - self.spans[:, 0]

    def tolist(self) -> list[bytes]:
        view = self.text.data
        return [bytes(view[start:end]) for start, end in self.spans.tolist()]

    def select(self, which: slice | Ints | Longs) -> "Words":
        return Words(self.text, self.spans[which])

    def slices(self, size: int) -> Iterator[slice]:
        """Runs of words that hold about `size` bytes each."""
        ends = np.cumsum(self.lengths)
        start = 0
        while start < len(ends):
            end = int(np.searchsorted(ends, ends[start] + size, "right"))
            yield slice(start, end)
            start = end

    def joined(self, indexes: Ints) -> bytes:
        """The words at these indexes, one after the other."""
        joined = np.empty(int(self.lengths[indexes].sum()), np.uint8)
        _join(self, indexes, joined)
        return joined.tobytes()


class WordTable:
    """Numbers distinct words in order of first appearance.

    A slot is 0 when free, or else holds a word's hash in its high half and its index + 1 in the low.
    """

    def __init__(self) -> None:
        self._slots = np.zeros(16, np.int64)
        self._text = np.zeros(0, np.uint8)
        self._spans = np.zeros((0, 2), np.int32)
        self.size = 0
        self.text_size = 0

    @property
    def words(self) -> Words:
        return Words(read_only(self._text[: self.text_size]), self._spans[: self.size])

    def add(self, words: Words) -> Ints:
        """The index of each of these words, new or not."""
        self._text = with_room(self._text, self.text_size + int(words.lengths.sum()))
        self._spans = with_room(self._spans, self.size + len(words.spans))
        if len(self._slots) < (needed := table_size(self.size + len(words.spans))):
            crowded, self._slots = self._slots, np.zeros(needed, np.int64)
            _rehash(crowded, self._slots)
        indexes = np.empty(len(words.spans), np.int32)
        self.size = _add(self._slots, self._text, self._spans, self.size, words, indexes)
        self.text_size = int(self._spans[self.size - 1, 1]) if self.size else 0
        return indexes

    def find(self, words: Words) -> Ints:
        """The index of each of these words, or -1."""
        indexes = np.empty(len(words.spans), np.int32)
        _find(self._slots, self._text, self._spans, words, indexes)
        return indexes


@helper
def _slot_for(slots: Longs, known: Bytes, spans: Ints, text: Bytes, start: int, end: int) -> tuple[int, int]:
    """The slot that holds this word or is free for it, and the word's hash."""
    mixed = end - start
    for position in range(start, end):
        mixed = (mixed ^ text[position]) * _FNV_PRIME
    # Plain FNV clusters in a table, so it is mixed once more.
    hashed = ((mixed ^ mixed >> 29) * _MIXER) >> 32
    slot = hashed & (len(slots) - 1)
    while slots[slot]:
        if slots[slot] >> 32 == hashed:
            index = (slots[slot] & _LOW_HALF) - 1
            shift = spans[index, 0] - start
            if spans[index, 1] - shift == end:
                position = start
                while position < end and known[position + shift] == text[position]:
                    position += 1
                if position == end:
                    break
        slot = (slot + 1) & (len(slots) - 1)
    return slot, hashed


@kernel
def _add(slots: Longs, known: Bytes, spans: Ints, size: int, words: Words, indexes: Ints) -> int:
    for word in range(len(indexes)):
        start, end = words.spans[word, 0], words.spans[word, 1]
        slot, hashed = _slot_for(slots, known, spans, words.text, start, end)
        if not slots[slot]:
            free = spans[size - 1, 1] if size else 0
            for offset in range(end - start):
                known[free + offset] = words.text[start + offset]
            spans[size, 0] = free
            spans[size, 1] = free + end - start
            size += 1
            slots[slot] = hashed << 32 | size
        indexes[word] = (slots[slot] & _LOW_HALF) - 1
    return size


@kernel
def _find(slots: Longs, known: Bytes, spans: Ints, words: Words, indexes: Ints) -> None:
    for word in range(len(indexes)):
        slot, _ = _slot_for(slots, known, spans, words.text, words.spans[word, 0], words.spans[word, 1])
        indexes[word] = (slots[slot] & _LOW_HALF) - 1


@kernel
def _rehash(crowded: Longs, slots: Longs) -> None:
    for old_slot in range(len(crowded)):
        entry = crowded[old_slot]
        if entry:
            slot = (entry >> 32) & (len(slots) - 1)
            while slots[slot]:
                slot = (slot + 1) & (len(slots) - 1)
            slots[slot] = entry


@kernel
def _join(words: Words, indexes: Ints, joined: Bytes) -> None:
    free = 0
    for place in range(len(indexes)):
        for position in range(words.spans[indexes[place], 0], words.spans[indexes[place], 1]):
            joined[free] = words.text[position]
            free += 1
