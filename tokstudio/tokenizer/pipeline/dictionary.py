"""Chinese has no spaces, so its words come from a dictionary."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from tokstudio.kernels.text.character_classes import character_classes
from tokstudio.kernels.text.ideographs import scan_ideographs
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.pipeline.scanners import CompiledScanner
from tokstudio.utils.arrays import ByteArray, as_array
from tokstudio.utils.libraries import load_library


@dataclass(frozen=True)
class DictionaryScanner(CompiledScanner):
    """Splits at white space and punctuation, and then splits each run of ideographs with jieba."""

    chunk_size = 1 << 14  # The dictionary holds the GIL.
    is_local = False

    name: str = "punctuation"

    def stream(self, chunks: Iterable[bytes]) -> Iterator[Words]:
        return map(_split_further, super().stream(chunks))


def _ideograph_runs(text: ByteArray) -> tuple[Words, int]:
    """Also returns the number of other words."""
    spans = np.empty((len(text) // 3, 2), np.int32)
    runs, other_words = scan_ideographs(text, character_classes(), spans)
    return Words(text, spans[:runs]), other_words


def _split_further(words: Words) -> Words:
    runs, split = _ideograph_runs(words.text)[0], load_library("rjieba").cut
    boundaries: list[int] = []
    for start, run in zip(runs.spans[:, 0].tolist(), runs.tolist(), strict=True):
        boundaries += itertools.accumulate((3 * len(word) for word in split(run.decode())), initial=start)
    inside = np.setdiff1d(np.array(boundaries, np.int32), words.spans)
    starts, ends = (np.sort(np.concatenate([edges, inside])) for edges in words.spans.T)
    return Words(words.text, np.column_stack((starts, ends)))


def count_words(text: bytes) -> int:
    """A word stands between white space and has a letter or digit. jieba splits runs of ideographs."""
    runs, other_words = _ideograph_runs(as_array(text))
    if not len(runs.spans):
        return other_words
    split = load_library("rjieba").cut
    return other_words + sum(
        len(split(run.decode())) * times for run, times in Counter(runs.tolist()).items()
    )
