"""All that training needs of a corpus: its distinct words, and how often each occurs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from tokstudio.core.arrays import Longs, as_array, with_room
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
    counter = _Counter(pretokenizer)
    done, total = 0, corpus.size
    for source in corpus.sources:
        for bytes_read in counter.add_source(corpus, source):
            yield Progress(Stage.READING, done + bytes_read, total)
        done += source.size
    return counter.result(counter.text_bytes)


def count_text(text: bytes, pretokenizer: Pretokenizer) -> Work[WordCounts]:
    """Counts one text just as it is."""
    counter = _Counter(pretokenizer)
    for words in pretokenizer.words(chunks_of(text, CHUNK_SIZE)):
        counter.add(words, 1)
        yield Progress(Stage.READING)
    return counter.result(len(text))


class _Counter:
    def __init__(self, pretokenizer: Pretokenizer) -> None:
        self._pretokenizer = pretokenizer
        self._table = WordTable()
        self._counts = np.zeros(0, np.int64)
        self.text_bytes = 0

    def add(self, words: Words, times: Longs | int) -> None:
        indexes = self._table.add(words)
        self._counts = with_room(self._counts, self._table.size)
        np.add.at(self._counts, indexes, times)
        if self._table.text_size > MOST_DISTINCT_BYTES:
            raise TokstudioError(
                "The corpus has more than {megabytes} MB of distinct words. Train on a part of it.",
                megabytes=MOST_DISTINCT_BYTES // 10**6,
            )

    def add_source(self, corpus: Corpus, source: Source) -> Iterator[int]:
        """Yields the number of bytes read."""
        of_bytes, of_words = _DocumentCounts(source), _DocumentCounts(source)
        bytes_read = 0

        def chunks() -> Iterator[bytes]:
            nonlocal bytes_read
            for chunk, bytes_read in corpus.encoded(source):  # noqa: B007
                self.text_bytes += of_bytes.size_of(chunk)
                yield chunk

        for words in self._pretokenizer.words(chunks()):
            self.add(words, of_words.for_each(words))
            yield bytes_read

    def result(self, text_bytes: int) -> WordCounts:
        return WordCounts(self._pretokenizer, self._table.words, self._counts[: self._table.size], text_bytes)


class _DocumentCounts:
    """Follows a source's text, chunk by chunk, and knows how many times the document at hand occurs."""

    def __init__(self, source: Source) -> None:
        counts = source.document_counts
        self._ahead = None if counts is None else np.append(counts, 0)

    def size_of(self, chunk: bytes) -> int:
        ends = np.flatnonzero(as_array(chunk) == SEPARATOR_BYTE)
        if self._ahead is None:
            return len(chunk) - len(ends)
        lengths = np.diff(ends, prepend=-1, append=len(chunk)) - 1
        counts, self._ahead = self._ahead[: len(lengths)], self._ahead[len(ends) :]
        return int(counts @ lengths)

    def for_each(self, words: Words) -> Longs | int:
        if self._ahead is None:
            return 1
        ends = np.flatnonzero(words.text == SEPARATOR_BYTE)
        counts: Longs = self._ahead[np.searchsorted(ends, words.spans[:, 0])]
        self._ahead = self._ahead[len(ends) :]
        return counts
