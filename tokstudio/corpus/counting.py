"""Counts the words of a corpus."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.sources import Source, check_total
from tokstudio.kernels.text.words import Words, WordTable
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.arrays import ByteArray, Int64Array, as_array, with_room
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.text_files import CHUNK_SIZE
from tokstudio.utils.threads import ahead
from tokstudio.utils.utf8 import SEPARATOR_BYTE, chunks_of

_BYTES_TO_TRAIN = 32
"""The memory that training takes for each byte of the distinct words, and twice more for each word."""
_SAMPLE_BLOCK = 4096
_FEWEST_BLOCKS = 200


def count_corpus(corpus: Corpus, preprocessor: Preprocessor) -> Work[WordCounts]:
    counter, text_bytes = WordCounter(preprocessor), 0.0
    for found in ahead(words_of(corpus, preprocessor)):
        counter.weigh_as(found.source)
        counter.add(found.words, found.times)
        counter.check_budget(corpus, found.progress)
        text_bytes += found.text_bytes
        yield found.progress
    return counter.result(round(text_bytes))


def count_text(text: bytes, preprocessor: Preprocessor) -> Work[WordCounts]:
    """Counts one text just as it is."""
    counter = WordCounter(preprocessor)
    for words in preprocessor.words(chunks_of(text, CHUNK_SIZE)):
        counter.add(words, 1)
        yield Progress(Stage.READING)
    return counter.result(len(text))


class WordCounter:
    def __init__(self, preprocessor: Preprocessor) -> None:
        self._pretokenizer = preprocessor
        self._table = WordTable()
        self._counts, self._unweighed = np.zeros((2, 0), np.int64)
        self._weighing: tuple[float, Hashable] = (1.0, None)

    def weigh_as(self, source: Source | None) -> None:
        """What is added from now on. A weight multiplies the counts of its group, rounded to at least 1."""
        weighing = (source.weight, source.group) if source and source.weight != 1 else (1.0, None)
        if weighing != self._weighing:
            seen = np.flatnonzero(self._unweighed)
            weighed = np.maximum(1, self._unweighed[seen] * self._weighing[0] + 0.5)
            check_total(float(weighed @ self._table.words.lengths[seen]))
            self._counts[seen] += weighed.astype(np.int64)
            self._unweighed[seen], self._weighing = 0, weighing

    def add(self, words: Words, times: Int64Array | int) -> None:
        if not isinstance(times, int):
            occurring = np.flatnonzero(times)
            words, times = words.select(occurring), times[occurring]
        indexes = self._table.add(words)
        self._counts = counts = with_room(self._counts, self._table.size)
        if self._weighing[0] != 1:
            self._unweighed = counts = with_room(self._unweighed, self._table.size)
        np.add.at(counts, indexes, times)

    def check_budget(self, corpus: Corpus, progress: Progress) -> None:
        needed = _BYTES_TO_TRAIN * (self._table.text_size + 2 * self._table.size) / 10**6
        if needed > corpus.memory_budget:
            fitting = corpus.sample * progress.share * corpus.memory_budget / needed
            raise TokstudioError(
                "The corpus has too many distinct words for a memory budget of {budget:,} MB. Train on a "
                "sample of {sample:g} of it, or raise the budget.",
                budget=corpus.memory_budget,
                sample=float(f"{max(1e-4, 0.6 * fitting):.1g}"),
            )

    def result(self, text_bytes: int) -> WordCounts:
        self.weigh_as(None)
        return WordCounts(self._pretokenizer, self._table.words, self._counts[: self._table.size], text_bytes)


class Occurrences(NamedTuple):
    source: Source
    words: Words
    times: Int64Array | int
    places: Int64Array | None
    """Of the words in the whole corpus. Those that come with counts have none."""
    text_bytes: float
    """Read since the last of these, as weighed and sampled."""
    progress: Progress

    @property
    def widths(self) -> Int64Array:
        """A word stands for the white space after it too."""
        widths: Int64Array = np.diff(self.words.spans[:, 0], append=len(self.words.text)).astype(np.int64)
        return widths


def words_of(corpus: Corpus, preprocessor: Preprocessor) -> Iterator[Occurrences]:
    done, total, offset, draws = 0, corpus.size, 0, np.random.default_rng(0)
    block = min(max(1, total // _FEWEST_BLOCKS), _SAMPLE_BLOCK)
    for source in corpus.parts():
        reader = _Reader(corpus, source)
        for words in preprocessor.words(reader.chunks()):
            text_bytes, reader.text_bytes = reader.text_bytes * source.weight, 0
            progress, times = (
                Progress(Stage.READING, done + reader.bytes_read, total),
                reader.of_words.for_each(words),
            )
            places = words.spans[:, 0] + np.int64(offset) if isinstance(times, int) else None
            if corpus.sample < 1:
                text_bytes *= corpus.sample
                # Multiples of the golden ratio spread evenly, whatever the share.
                times = (
                    draws.binomial(times, corpus.sample)
                    if places is None
                    else 1 * (places // block * 0.6180339887498949 % 1 < corpus.sample)
                )
            yield Occurrences(source, words, times, places, text_bytes, progress)
            offset += len(words.text)
        done += source.size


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
    """Follows a source's text, chunk by chunk, and knows how many times the document at hand occurs."""

    def __init__(self) -> None:
        self._ahead = np.zeros(0, np.int64)

    def extend(self, times: list[int]) -> None:
        self._ahead = np.append(self._ahead, np.array(times, np.int64))

    def size_of(self, chunk: bytes) -> int:
        ends, counts = self._pass(as_array(chunk))
        return int(counts @ (np.diff(ends, prepend=-1, append=len(chunk)) - 1)[: len(counts)])

    def for_each(self, words: Words) -> Int64Array | int:
        ends, counts = self._pass(words.text)
        return 1 if (counts == 1).all() else counts[np.searchsorted(ends, words.spans[:, 0])]

    def _pass(self, text: ByteArray) -> tuple[Int64Array, Int64Array]:
        """Where documents end in this text, and the counts of those that it touches."""
        ends = np.flatnonzero(text == SEPARATOR_BYTE)
        counts, self._ahead = self._ahead[: len(ends) + 1], self._ahead[len(ends) :]
        return ends, counts
