"""The tokens of a text."""

import bisect
import functools
from dataclasses import dataclass

import numpy as np

from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.utf8 import character_offsets


@dataclass(frozen=True, eq=False, repr=False)
class Encoding:
    """What `encode` returns: two arrays, and plain lists that are built from them on demand."""

    text: bytes
    vocabulary: Vocabulary
    id_array: Int32Array
    byte_spans: Int32Array
    """UTF-8 offsets into the original text, n x 2: ordered, and never overlapping.

    A token that covers no text has an empty span.
    """

    def __len__(self) -> int:
        return len(self.id_array)

    def __repr__(self) -> str:
        return f"<Encoding of {len(self.text):,} bytes into {len(self):,} tokens>"

    @functools.cached_property
    def ids(self) -> list[int]:
        ids: list[int] = self.id_array.tolist()
        return ids

    @functools.cached_property
    def pieces(self) -> list[str]:
        return [self.vocabulary.pieces[token_id] for token_id in self.ids]

    @functools.cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Indexes into the Python string. The tokens of a split character share its span."""
        offsets = character_offsets(self.text)
        starts = np.searchsorted(offsets, self.byte_spans[:, 0], "right") - 1
        ends = np.searchsorted(offsets, self.byte_spans[:, 1], "left")
        return list(zip(starts.tolist(), ends.tolist(), strict=True))

    def overlapping(self, start: int, end: int) -> slice:
        """The tokens that cover some of these bytes, and the empty ones among or beside them."""
        starts, ends = self.byte_spans[:, 0], self.byte_spans[:, 1]
        # bisect, as searchsorted would copy a whole column first.
        first = bisect.bisect_left(ends, start)
        if first < len(self) and starts[first] < ends[first] == start:
            first += 1
        last = bisect.bisect_right(starts, end)
        if last > first and end == starts[last - 1] < ends[last - 1]:
            last -= 1
        return slice(first, max(first, last))

    def part(self, which: slice) -> "Encoding":
        return Encoding(self.text, self.vocabulary, self.id_array[which], self.byte_spans[which])
