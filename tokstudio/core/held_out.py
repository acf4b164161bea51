"""Counts a corpus in two parts: nine tenths to train on, and a tenth to measure on."""

import numpy as np

from tokstudio.core.corpus import Corpus
from tokstudio.core.pretokenizer import Pretokenizer
from tokstudio.core.word_counts import WordCounter, WordCounts, words_of
from tokstudio.core.work import Work

_FEWEST_BLOCKS = 200
_LARGEST_BLOCK = 1 << 16


def count_in_two(corpus: Corpus, pretokenizer: Pretokenizer) -> Work[tuple[WordCounts, WordCounts]]:
    """Every tenth block is held out. Counted words have no places, so a seeded draw divides each count."""
    block = min(max(1, corpus.size // _FEWEST_BLOCKS), _LARGEST_BLOCK)
    counters, sizes = (WordCounter(pretokenizer), WordCounter(pretokenizer)), [0, 0]
    draws, offset, text_bytes = np.random.default_rng(0), 0, 0
    for words, times, read, progress in words_of(corpus, pretokenizer):
        starts = words.spans[:, 0].astype(np.int64)
        if isinstance(times, int):
            held = times * ((offset + starts) // block % 10 == 9)
        else:
            held = draws.binomial(times, 0.1)
        # A word stands for the white space after it too.
        widths = np.diff(starts, append=len(words.text))
        for part, counts in enumerate((times - held, held)):
            occurring = np.flatnonzero(counts)
            counters[part].add(words.select(occurring), counts[occurring])
            sizes[part] += int(widths @ counts)
        offset += len(words.text)
        text_bytes += read
        yield progress
    held_bytes = text_bytes * sizes[1] // max(1, sum(sizes))
    return counters[0].result(text_bytes - held_bytes), counters[1].result(held_bytes)
