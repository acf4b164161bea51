"""All that training needs of a corpus: its distinct words, and how often each occurs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tokstudio.core.arrays import Bytes, Longs, as_array, with_room
from tokstudio.core.corpus import Corpus, Source
from tokstudio.core.encoders.cuts import Cuts
from tokstudio.core.errors import TokstudioError
from tokstudio.core.pretokenizer import Pretokenizer
from tokstudio.core.text_files import CHUNK_SIZE
from tokstudio.core.utf8 import SEPARATOR_BYTE, chunks_of
from tokstudio.core.words import Words, WordTable
from tokstudio.core.work import Progress, Stage, Work

MOST_DISTINCT_BYTES = 500_000_000
"""The trainers index three positions for each byte, in 32 bits."""


@dataclass(frozen=True, eq=False)
class WordCounts:
    pretokenizer: Pretokenizer
    words: Words
    """In order of first appearance, which breaks ties."""
    counts: Longs
    text_bytes: int
    """The size of the text before normalisation, white space included."""

    def tokens_under(self, cut: Callable[[Words], Cuts]) -> Work[int]:
        """The number of tokens in the text, if its words are cut like this."""
        tokens = 0
        for part in self.words.slices(CHUNK_SIZE):
            tokens += int(cut(self.words.select(part)).sizes @ self.counts[part])
            yield Progress(Stage.ENCODING, part.stop, len(self.counts))
        return tokens


def count_corpus(corpus: Corpus, pretokenizer: Pretokenizer) -> Work[WordCounts]:
    counter, text_bytes = WordCounter(pretokenizer), 0
    for found in words_of(corpus, pretokenizer):
        counter.add(found.words, found.times)
        text_bytes += found.text_bytes
        yield found.progress
    return counter.result(text_bytes)


def count_text(text: bytes, pretokenizer: Pretokenizer) -> Work[WordCounts]:
    """Counts one text just as it is."""
    counter = WordCounter(pretokenizer)
    for words in pretokenizer.words(chunks_of(text, CHUNK_SIZE)):
        counter.add(words, 1)
        yield Progress(Stage.READING)
    return counter.result(len(text))


class WordCounter:
    def __init__(self, pretokenizer: Pretokenizer) -> None:
        self._pretokenizer = pretokenizer
        self._table = WordTable()
        self._counts = np.zeros(0, np.int64)

    def add(self, words: Words, times: Longs | int) -> None:
        indexes = self._table.add(words)
        self._counts = with_room(self._counts, self._table.size)
        np.add.at(self._counts, indexes, times)
        if self._table.text_size > MOST_DISTINCT_BYTES:
            raise TokstudioError(
                "The corpus has more than {megabytes} MB of distinct words. Train on a part of it.",
                megabytes=MOST_DISTINCT_BYTES // 10**6,
            )

    def result(self, text_bytes: int) -> WordCounts:
        return WordCounts(self._pretokenizer, self._table.words, self._counts[: self._table.size], text_bytes)


class Occurrences(NamedTuple):
    words: Words
    times: Longs | int
    text_bytes: int
    """Read since the last of these."""
    progress: Progress


def words_of(corpus: Corpus, pretokenizer: Pretokenizer) -> Iterator[Occurrences]:
    done, total = 0, corpus.size
    for source in corpus.sources:
        reader = _Reader(corpus, source)
        for words in pretokenizer.words(reader.chunks()):
            text_bytes, reader.text_bytes = reader.text_bytes, 0
            progress = Progress(Stage.READING, done + reader.bytes_read, total)
            yield Occurrences(words, reader.of_words.for_each(words), text_bytes, progress)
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

    def for_each(self, words: Words) -> Longs | int:
        ends, counts = self._pass(words.text)
        return 1 if (counts == 1).all() else counts[np.searchsorted(ends, words.spans[:, 0])]

    def _pass(self, text: Bytes) -> tuple[Longs, Longs]:
        """Where documents end in this text, and the counts of those that it touches."""
        ends = np.flatnonzero(text == SEPARATOR_BYTE)
        counts, self._ahead = self._ahead[: len(ends) + 1], self._ahead[len(ends) :]
        return ends, counts
