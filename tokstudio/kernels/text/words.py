"""Lists of words without an object for each, and the table that finds the distinct ones."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from tokstudio.kernels.jit import eight_bytes, helper, kernel, prefetch
from tokstudio.utils.arrays import (
    ByteArray,
    Int32Array,
    Int64Array,
    as_array,
    bounds_of,
    read_only,
    table_size,
    with_capacity,
)

_SIGN = -(1 << 63)
_AHEAD = 16
_MIXER = 0x2545F4914F6CDD1D


class Words(NamedTuple):
    """Word i is `text[spans[i, 0]:spans[i, 1]]`."""

    text: ByteArray
    spans: Int32Array

    @classmethod
    def of(cls, words: Iterable[bytes]) -> "Words":
        listed = list(words)
        return cls.between(b"".join(listed), bounds_of(np.fromiter(map(len, listed), np.int64, len(listed))))

    @classmethod
    def between(cls, text: bytes, bounds: Int64Array) -> "Words":
        return cls(as_array(text), np.column_stack((bounds[:-1], bounds[1:])).astype(np.int32))

    @property
    def lengths(self) -> Int32Array:
        return self.spans[:, 1] - self.spans[:, 0]

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled array would come back writeable."""
        return Words._of_text, (self.text.tobytes(), self.spans)

    @classmethod
    def _of_text(cls, text: bytes, spans: Int32Array) -> "Words":
        return cls(as_array(text), spans)

    def replacing(self, words: Mapping[int, bytes]) -> "Words":
        """With these words at these indexes."""
        new, spans = Words.of(words.values()), self.spans.copy()
        spans[list(words)] = new.spans + len(self.text)
        return Words._of_text(self.text.tobytes() + new.text.tobytes(), spans)

    def tolist(self) -> list[bytes]:
        view = self.text.data
        return [bytes(view[start:end]) for start, end in zip(*self.spans.T.tolist(), strict=True)]

    def select(self, which: slice | Int32Array | Int64Array) -> "Words":
        return Words(self.text, self.spans[which])

    def slices(self, size: int) -> Iterator[slice]:
        """Runs of words that hold about `size` bytes each."""
        ends = np.cumsum(self.lengths)
        start = 0
        while start < len(ends):
            end = int(np.searchsorted(ends, ends[start] + size, "right"))
            yield slice(start, end)
            start = end

    def joined(self, indexes: Int32Array) -> bytes:
        """The words at these indexes, one after the other."""
        starts, ends = self.spans.take(indexes, axis=0).T
        joined = np.empty(int((ends - starts).sum()), np.uint8)
        _join(self, indexes, joined)
        return joined.tobytes()


class WordTable:
    """Numbers distinct words in order of first appearance.

    A slot holds a word's key and its index, or is all 0. A short word is its own key, so finding it takes
    no look at the known text. A longer one has a negative hash.
    """

    def __init__(self) -> None:
        self._slots = np.zeros((16, 2), np.int64)
        self._text = np.zeros(0, np.uint8)
        self._spans = np.zeros((0, 2), np.int32)
        self.size = 0
        self.text_size = 0

    @property
    def words(self) -> Words:
        return Words(read_only(self._text[: self.text_size]), self._spans[: self.size])

    def add(self, words: Words) -> Int32Array:
        """The index of each of these words, new or not."""
        keys, indexes = np.empty(len(words.spans), np.int64), np.empty(len(words.spans), np.int32)
        self._text = with_capacity(self._text, self.text_size + _fill_keys(words, keys))
        self._spans = with_capacity(self._spans, self.size + len(keys))
        if len(self._slots) < (needed := table_size(self.size + len(keys))):
            crowded, self._slots = self._slots, np.zeros((needed, 2), np.int64)
            _rehash(crowded, self._slots)
        self.size = _look_up(self._slots, self._text, self._spans, self.size, words, keys, indexes, True)
        self.text_size = int(self._spans[self.size - 1, 1]) if self.size else 0
        return indexes

    def find(self, words: Words) -> Int32Array:
        """The index of each of these words, or -1."""
        keys, indexes = np.empty(len(words.spans), np.int64), np.empty(len(words.spans), np.int32)
        _fill_keys(words, keys)
        _look_up(self._slots, self._text, self._spans, self.size, words, keys, indexes, False)
        return indexes


@helper
def _key_of(text: ByteArray, start: int, end: int) -> int:
    key = length = end - start
    if length >= 8:
        for position in range(start, end - 8, 8):
            key = (key ^ key >> 29 ^ eight_bytes(text, position)) * _MIXER
        return (key ^ key >> 29 ^ eight_bytes(text, end - 8)) * _MIXER | _SIGN
    key = (length + 1) << 56
    if start + 8 <= len(text):
        return key | eight_bytes(text, start) & ((1 << 8 * length) - 1)
    for offset in range(length):
        key |= int(text[start + offset]) << 8 * offset
    return key


@kernel
def _fill_keys(words: Words, keys: Int64Array) -> int:
    """Returns the length of all the words."""
    total = 0
    for word in range(len(keys)):
        start, end = int(words.spans[word, 0]), int(words.spans[word, 1])
        keys[word] = _key_of(words.text, start, end)
        total += end - start
    return total


@helper
def _home(slots: Int64Array, key: int) -> int:
    return ((key ^ key >> 29) * _MIXER >> 32) & (len(slots) - 1)


@helper
def _is_same_long_word(known: ByteArray, known_start: int, text: ByteArray, start: int, end: int) -> bool:
    for offset in range(0, end - start - 8, 8):
        if eight_bytes(known, known_start + offset) != eight_bytes(text, start + offset):
            return False
    return eight_bytes(known, known_start + end - start - 8) == eight_bytes(text, end - 8)


@kernel
def _look_up(
    slots: Int64Array,
    known: ByteArray,
    spans: Int32Array,
    size: int,
    words: Words,
    keys: Int64Array,
    indexes: Int32Array,
    adds: bool,
) -> int:
    """Returns the new number of known words."""
    for word in range(len(keys)):
        prefetch(slots, 2 * _home(slots, keys[min(word + _AHEAD, len(keys) - 1)]))
        key, start, end = keys[word], int(words.spans[word, 0]), int(words.spans[word, 1])
        slot = _home(slots, key)
        while slots[slot, 0]:
            if slots[slot, 0] == key:
                if key > 0:
                    break
                known_start, stop = spans[slots[slot, 1], 0], spans[slots[slot, 1], 1]
                if stop - known_start == end - start and _is_same_long_word(
                    known, known_start, words.text, start, end
                ):
                    break
            slot = (slot + 1) & (len(slots) - 1)
        if adds and not slots[slot, 0]:
            free = spans[size - 1, 1] if size else 0
            for offset in range(end - start):
                known[free + offset] = words.text[start + offset]
            spans[size, 0], spans[size, 1] = free, free + end - start
            slots[slot, 0], slots[slot, 1] = key, size
            size += 1
        indexes[word] = slots[slot, 1] if slots[slot, 0] else -1
    return size


@kernel
def _rehash(crowded: Int64Array, slots: Int64Array) -> None:
    for old in range(len(crowded)):
        if crowded[old, 0]:
            slot = _home(slots, crowded[old, 0])
            while slots[slot, 0]:
                slot = (slot + 1) & (len(slots) - 1)
            slots[slot, 0], slots[slot, 1] = crowded[old, 0], crowded[old, 1]


@kernel
def _join(words: Words, indexes: Int32Array, joined: ByteArray) -> None:
    free = 0
    for word in range(len(indexes)):
        for position in range(words.spans[indexes[word], 0], words.spans[indexes[word], 1]):
            joined[free] = words.text[position]
            free += 1
