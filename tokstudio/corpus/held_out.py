"""Counts a corpus in two parts: nine tenths to train on, and a tenth to measure on."""

import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import WordCounter, words_of
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.progress import Work

_FEWEST_BLOCKS = 200
_LARGEST_BLOCK = 1 << 16


def count_in_two(corpus: Corpus, preprocessor: Preprocessor) -> Work[tuple[WordCounts, WordCounts]]:
    """Every tenth block is held out. Counted words have no places, so a seeded draw divides each count."""
    block = min(max(1, corpus.size // _FEWEST_BLOCKS), _LARGEST_BLOCK)
    counters, sizes = (WordCounter(preprocessor), WordCounter(preprocessor)), [0.0, 0.0]
    draws, text_bytes = np.random.default_rng(0), 0.0
    for found in words_of(corpus, preprocessor):
        if found.places is None:
            held = np.asarray(draws.binomial(found.times, 0.1))
        else:
            held = found.times * (found.places // block % 10 == 9)
        for part, counts in enumerate((found.times - held, held)):
            counters[part].weigh_as(found.source)
            counters[part].add(found.words, counts)
            counters[part].check_budget(corpus, found.progress)
            sizes[part] += found.source.weight * int(found.widths @ counts)
        text_bytes += found.text_bytes
        yield found.progress
    held_bytes = int(text_bytes * sizes[1] / (sum(sizes) or 1))
    return counters[0].result(round(text_bytes) - held_bytes), counters[1].result(held_bytes)
