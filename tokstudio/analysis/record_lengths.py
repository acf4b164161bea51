"""The distribution of a file's records by their number of tokens."""

import bisect
import itertools
import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Bin(NamedTuple):
    low: int
    high: int
    """Included."""
    records: int


class RecordLengths:
    """Exact, yet small: records of n tokens in all have at most about √(2n) different lengths.

    >>> lengths = RecordLengths([3, 1, 2, 10])
    >>> lengths.median, lengths.p95, lengths.histogram(2)
    (2.5, 10, [Bin(low=1, high=5, records=3), Bin(low=6, high=10, records=1)])
    """

    def __init__(self, lengths: Iterable[int] = ()) -> None:
        self.frequencies = Counter(lengths)
        """The number of records of each length."""

    @classmethod
    def merged(cls, parts: Iterable["RecordLengths"]) -> "RecordLengths":
        whole = cls()
        for part in parts:
            whole.frequencies.update(part.frequencies)
        return whole

    @property
    def records(self) -> int:
        return self.frequencies.total()

    @property
    def tokens(self) -> int:
        return sum(length * times for length, times in self.frequencies.items())

    @property
    def largest(self) -> int:
        return max(self.frequencies, default=0)

    @property
    def median(self) -> float:
        twice = self._at_rank((self.records + 1) // 2) + self._at_rank(self.records // 2 + 1)
        return twice / 2 if twice % 2 else twice // 2

    @property
    def p95(self) -> int:
        """The smallest length that at least 95% of the records do not exceed."""
        return self._at_rank(math.ceil(self.records * 95 / 100))

    def over(self, limit: int) -> int:
        """The number of records with more tokens than this."""
        return sum(times for length, times in self.frequencies.items() if length > limit)

    def histogram(self, most_bins: int = 20) -> list[Bin]:
        """Bins of equal width, from the shortest record to the longest."""
        if not self.frequencies:
            return []
        first = min(self.frequencies)
        width = (self.largest - first) // most_bins + 1
        lows = range(first, self.largest + 1, width)
        heights = [0] * len(lows)
        for length, times in self.frequencies.items():
            heights[(length - first) // width] += times
        return [Bin(low, low + width - 1, height) for low, height in zip(lows, heights, strict=True)]

    def _at_rank(self, rank: int) -> int:
        """The shortest record has rank 1."""
        lengths = sorted(self.frequencies)
        ranks = list(itertools.accumulate(self.frequencies[length] for length in lengths))
        return lengths[bisect.bisect_left(ranks, rank)] if lengths else 0
