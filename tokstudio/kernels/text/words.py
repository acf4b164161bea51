"""Lists of words without an object for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tokstudio.kernels.jit import kernel
from tokstudio.utils.arrays import (
    ByteArray,
    Int32Array,
    Int64Array,
    as_array,
    bounds_of,
    unsigned,
)
from tokstudio.utils.utf8 import SEPARATOR_BYTE


class Words(NamedTuple):
    """Word i is `text[spans[i, 0]:spans[i, 1]]`."""

    text: ByteArray
    spans: Int32Array

    @classmethod
    def of(cls, words: Iterable[bytes]) -> "Words":
        listed = list(words)
        return cls.between(b"".join(listed), bounds_of(np.fromiter(map(len, listed), np.int64, len(listed))))

    @classmethod
    def of_strings(cls, words: Sequence[str], old: str = "", new: str = "") -> "Words":
        """Encodes them all at once, with `old` replaced by `new`."""
        text = "\udcff".join([*words, ""]).encode(errors="surrogateescape")
        text = text.replace(old.encode(), new.encode()) if old else text
        ends = np.flatnonzero(as_array(text) == SEPARATOR_BYTE).astype(np.int32)
        return cls(as_array(text), np.column_stack((np.append(np.int32(0), ends + 1)[:-1], ends)))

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
        joined = np.empty(_joined_length(self, indexes), np.uint8)
        _join(self, indexes, joined)
        return joined.tobytes()


@kernel
def _join(words: Words, indexes: Int32Array, joined: ByteArray) -> None:
    free = 0
    for word in range(len(indexes)):
        index = unsigned(indexes[word])
        for position in range(words.spans[index, 0], words.spans[index, 1]):
            joined[unsigned(free)] = words.text[unsigned(position)]
            free += 1


@kernel
def _joined_length(words: Words, indexes: Int32Array) -> int:
    length = 0
    for word in range(len(indexes)):
        length += words.spans[indexes[word], 1] - words.spans[indexes[word], 0]
    return length
