"""Counts a corpus in two parts: nine tenths to train on, and a tenth to measure on."""

import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import MIN_BLOCKS, WordCounter, words_of
from tokstudio.corpus.mixing import weighted
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.progress import Work

_LARGEST_BLOCK = 1 << 16


def count_with_held_out(corpus: Corpus, preprocessor: Preprocessor) -> Work[tuple[WordCounts, WordCounts]]:
    """Holds out every tenth block. Word counts have no positions, so a seeded draw splits each count."""
    corpus = yield from weighted(corpus)
    block = min(max(1, corpus.size // MIN_BLOCKS), _LARGEST_BLOCK)
    counters, sizes = (WordCounter(preprocessor), WordCounter(preprocessor)), [0.0, 0.0]
    rng, text_bytes = np.random.default_rng(0), 0.0
    for found in words_of(corpus, preprocessor):
        if found.offsets is None:
            held = np.asarray(rng.binomial(found.times, 0.1))
        else:
            held = found.times * (found.offsets // block % 10 == 9)
        for part, counts in enumerate((found.times - held, held)):
            counters[part].set_weight(found.source)
            counters[part].add(found.words, counts)
            counters[part].check_budget(corpus, found.progress)
            sizes[part] += found.source.weight * int(found.widths @ counts)
        text_bytes += found.text_bytes
        yield found.progress
    held_bytes = int(text_bytes * sizes[1] / (sum(sizes) or 1))
    return counters[0].result(round(text_bytes) - held_bytes), counters[1].result(held_bytes)
