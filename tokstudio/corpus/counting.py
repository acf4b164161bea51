"""Counts the words of a corpus."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.mixing import weighted
from tokstudio.corpus.sources import Source, check_total
from tokstudio.kernels.text.word_table import WordTable
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.arrays import ByteArray, Int64Array, as_array, with_capacity
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.text_files import CHUNK_SIZE
from tokstudio.utils.threads import ahead
from tokstudio.utils.utf8 import SEPARATOR_BYTE, chunks_of

_SAMPLE_BLOCK = 4096
MIN_BLOCKS = 200
"""Sampling and holding out choose whole blocks, so even a small corpus needs this many."""


def count_corpus(corpus: Corpus, preprocessor: Preprocessor) -> Work[WordCounts]:
    corpus = yield from weighted(corpus)
    counter, text_bytes = WordCounter(preprocessor), Fraction()
    for found in ahead(words_of(corpus, preprocessor)):
        counter.set_weight(found.source)
        counter.add(found.words, found.times)
        counter.check_budget(corpus, found.progress)
        text_bytes += found.text_bytes
        yield found.progress
    return counter.result(round(text_bytes))


def count_text(text: bytes, preprocessor: Preprocessor) -> Work[WordCounts]:
    """Counts the words of one text, leaving its line ends unchanged."""
    counter = WordCounter(preprocessor)
    for words in preprocessor.words(chunks_of(text, CHUNK_SIZE)):
        counter.add(words, 1)
        yield Progress(Stage.READING)
    return counter.result(len(text))


def megabytes_to_train(corpus: Corpus, text_size: int, words: int) -> float:
    return corpus.bytes_to_train * (text_size + 2 * words) / 10**6


def too_many_words(corpus: Corpus, needed: float, progress: Progress) -> TokstudioError:
    fitting = corpus.sample * progress.share * corpus.memory_budget / needed
    return TokstudioError(
        "The corpus has too many distinct words for a memory budget of {budget:,} MB. Train on a "
        "sample of {sample:g} of it, or raise the budget.",
        budget=corpus.memory_budget,
        sample=float(f"{max(1e-4, 0.6 * fitting):.1g}"),
    )


def weighting_of(source: Source | None) -> tuple[float, Hashable]:
    """Adjacent sources with the same weighting have their counts rounded together."""
    return (source.weight, source.group) if source and source.weight != 1 else (1.0, None)


class WordCounter:
    def __init__(self, preprocessor: Preprocessor) -> None:
        self._preprocessor = preprocessor
        self._table = WordTable()
        self._counts, self._unweighted = np.zeros((2, 0), np.int64)
        self._weighting: tuple[float, Hashable] = (1.0, None)

    def set_weight(self, source: Source | None) -> None:
        """Sets the weight of the words added next. It is at least 1."""
        weighting = weighting_of(source)
        if weighting != self._weighting:
            seen = np.flatnonzero(self._unweighted)
            exact = self._unweighted[seen] * self._weighting[0]
            check_total(float(exact @ self._table.words.lengths[seen]))
            # Fractions carry over to the next word, or a weight of 1.4 would not change rare words.
            carried = np.diff(np.floor(np.cumsum(exact % 1) + 0.5), prepend=0)
            self._counts[seen] += exact.astype(np.int64) + carried.astype(np.int64)
            self._unweighted[seen], self._weighting = 0, weighting

    def add(self, words: Words, times: Int64Array | int) -> None:
        if not isinstance(times, int):
            occurring = np.flatnonzero(times)
            words, times = words.select(occurring), times[occurring]
        indexes = self._table.add(words)
        self._counts = counts = with_capacity(self._counts, self._table.size)
        if self._weighting[0] != 1:
            self._unweighted = counts = with_capacity(self._unweighted, self._table.size)
        np.add.at(counts, indexes.astype(np.intp), times)  # NumPy's own conversion is slower.

    def megabytes(self, corpus: Corpus) -> float:
        return megabytes_to_train(corpus, self._table.text_size, self._table.size)

    def check_budget(self, corpus: Corpus, progress: Progress) -> None:
        needed = self.megabytes(corpus)
        if needed > corpus.memory_budget:
            longest = int(self._table.words.lengths.max()) / 10**6
            if corpus.bytes_to_train * longest > corpus.memory_budget:
                raise TokstudioError(
                    "A single word of {size:.3g} MB is too long for a memory budget of {budget:,} MB. Split "
                    "the text in another way, or raise the budget.",
                    size=longest,
                    budget=corpus.memory_budget,
                )
            raise too_many_words(corpus, needed, progress)

    def result(self, text_bytes: int) -> WordCounts:
        self.set_weight(None)
        return WordCounts(self._preprocessor, self._table.words, self._counts[: self._table.size], text_bytes)


class WordBatch(NamedTuple):
    source: Source
    words: Words
    times: Int64Array | int
    offsets: Int64Array | None
    """The byte offset of each word in the corpus; None for words that come with counts."""
    text_bytes: Fraction
    """The bytes read since the previous batch, after weighting and sampling. Sums of these are exact."""
    progress: Progress

    @property
    def widths(self) -> Int64Array:
        """The length of each word in bytes, including the white space after it."""
        widths: Int64Array = np.diff(self.words.spans[:, 0], append=len(self.words.text)).astype(np.int64)
        return widths


@dataclass
class Sampler:
    """Chooses blocks of the normalized text, and draws from the counts of words that come with counts."""

    block: int
    rng: np.random.Generator
    offset: int = 0

    @classmethod
    def of(cls, corpus: Corpus) -> "Sampler":
        return cls(min(max(1, corpus.size // MIN_BLOCKS), _SAMPLE_BLOCK), np.random.default_rng(0))


def words_of(
    corpus: Corpus, preprocessor: Preprocessor, sampler: Sampler | None = None, continues: bool = False
) -> Iterator[WordBatch]:
    """For a part of a larger corpus, pass that corpus's `sampler`, and whether it `continues` a document."""
    sampler = sampler or Sampler.of(corpus)
    done, total, offset = 0, corpus.size, sampler.offset
    for source in corpus.parts():
        reader = _Reader(corpus, source)
        factor = Fraction(float(source.weight)) * Fraction(float(corpus.sample))
        for words in preprocessor.pre_tokenize(preprocessor.normalize(reader.chunks()), continues=continues):
            text_bytes, reader.text_bytes = reader.text_bytes * factor, 0
            progress = Progress(Stage.READING, done + reader.bytes_read, total)
            times = reader.of_words.for_each(words)
            offsets = words.spans[:, 0] + np.int64(offset) if isinstance(times, int) else None
            if corpus.sample < 1:
                # Multiples of the golden ratio spread evenly, whatever the share.
                times = (
                    sampler.rng.binomial(times, corpus.sample)
                    if offsets is None
                    else 1 * (offsets // sampler.block * 0.6180339887498949 % 1 < corpus.sample)
                )
            yield WordBatch(source, words, times, offsets, text_bytes, progress)
            offset += len(words.text)
        done, continues = done + source.size, False


class _Reader:
    def __init__(self, corpus: Corpus, source: Source) -> None:
        self._batches = corpus.encoded(source)
        self._of_bytes, self.of_words = _DocumentCounts(), _DocumentCounts()
        self.bytes_read = self.text_bytes = 0

    def chunks(self) -> Iterator[bytes]:
        for text, bytes_read, times in self._batches:
            self.bytes_read = bytes_read
            self._of_bytes.extend(times)
            self.of_words.extend(times)
            self.text_bytes += self._of_bytes.size_of(text)
            yield text


class _DocumentCounts:
    """Tracks how often the current document occurs while a source is read chunk by chunk."""

    def __init__(self) -> None:
        self._upcoming = np.zeros(0, np.int64)

    def extend(self, times: list[int]) -> None:
        self._upcoming = np.append(self._upcoming, np.array(times, np.int64))

    def size_of(self, chunk: bytes) -> int:
        ends, counts = self._advance(as_array(chunk))
        return int(counts @ (np.diff(ends, prepend=-1, append=len(chunk)) - 1)[: len(counts)])

    def for_each(self, words: Words) -> Int64Array | int:
        ends, counts = self._advance(words.text)
        return 1 if (counts == 1).all() else counts[np.searchsorted(ends, words.spans[:, 0])]

    def _advance(self, text: ByteArray) -> tuple[Int64Array, Int64Array]:
        """Advances over `text`. Returns where documents end in it, and the count of each one it overlaps."""
        ends = np.flatnonzero(text == SEPARATOR_BYTE)
        counts, self._upcoming = self._upcoming[: len(ends) + 1], self._upcoming[len(ends) :]
        return ends, counts
