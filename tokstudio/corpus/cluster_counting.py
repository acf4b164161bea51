"""Counts words on a cluster. The counts are merged in the corpus's order, so they equal one machine's.

Workers read the files. Texts in memory and tables of word counts are counted here.
"""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeVar

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import Sampler, WordCounter, weighting_of, words_of
from tokstudio.corpus.file_parts import FilePart, Standalone, divided, files_of
from tokstudio.corpus.files import SourceFile, warn
from tokstudio.corpus.mixing import text_bytes_of, weighted
from tokstudio.corpus.sources import Source, Texts
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pipeline.scanners import LibraryScanner
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.cluster import Cluster, Task
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work, finish

R = TypeVar("R")


@dataclass(frozen=True)
class _Portion:
    """Adjacent sources that are weighted alike, and are counted in one task."""

    corpus: Corpus
    sampler: Sampler
    start: int
    """The bytes of the corpus before it."""

    @property
    def first(self) -> Source:
        return self.corpus.sources[0]

    @property
    def continues(self) -> bool:
        return isinstance(self.first, FilePart) and self.first.continues

    def progress(self, bytes_read: int, total: int) -> Progress:
        return Progress(Stage.READING, self.start + bytes_read, total)


class _Counted(NamedTuple):
    words: Words
    counts: Int64Array
    text_bytes: Fraction
    bytes_read: int
    notes: list[Message]


def count_on_cluster(cluster: Cluster, corpus: Corpus, preprocessor: Preprocessor) -> Work[WordCounts]:
    corpus = yield from weighted(corpus, functools.partial(text_bytes_on_cluster, cluster, preprocessor))
    total, portions = corpus.size, (yield from _portions(cluster, corpus, preprocessor))
    if corpus.sample < 1:
        # The sample is chosen by position in the normalized text, so each portion must know its own.
        offset, measure = 0, functools.partial(_normalized_size, preprocessor)
        for portion, waiting in _results(cluster, measure, portions):
            size = yield from waiting(portion.progress(0, total))
            portion.sampler.offset, offset = offset, offset + size
    counter, text_bytes = WordCounter(preprocessor), Fraction()
    for portion, result in _results(cluster, functools.partial(_count, preprocessor), portions):
        counted = yield from result(portion.progress(0, total))
        for note in counted.notes:
            warn(note)
        counter.set_weight(portion.first)
        counter.add(counted.words, counted.counts)
        counter.check_budget(corpus, progress := portion.progress(counted.bytes_read, total))
        text_bytes += counted.text_bytes
        yield progress
    return counter.result(round(text_bytes))


def text_bytes_on_cluster(cluster: Cluster, preprocessor: Preprocessor, corpus: Corpus) -> Work[int]:
    text_bytes, total = 0, corpus.size
    for portion, result in _results(
        cluster, _text_bytes, (yield from _portions(cluster, corpus, preprocessor))
    ):
        text_bytes += yield from result(portion.progress(0, total))
    return text_bytes


def files_for_workers(sources: Iterable[Source]) -> list[SourceFile]:
    return [file for file in files_of(sources) if file.kind != "counts"]


def _portions(cluster: Cluster, corpus: Corpus, preprocessor: Preprocessor) -> Work[list[_Portion]]:
    total = corpus.size
    size = cluster.task_size(total)
    can_cut = functools.partial(_can_cut, corpus, preprocessor)
    batches: list[list[Source]] = []
    filled, previous = 0, None
    for source in corpus.sources:
        files = files_for_workers([source])
        key = bool(files), weighting_of(source)
        for part in divided(files[0], size, can_cut) if files else [source]:
            if key != previous or filled + part.size > size or isinstance(part, FilePart):
                batches.append([])
                filled = 0
            batches[-1].append(part)
            filled, previous = filled + part.size, None if isinstance(part, FilePart) else key
        yield Progress(Stage.PREPARING)
    # The copies share one random generator, which only the portions counted here draw from.
    sampler = Sampler.of(corpus)
    starts = itertools.accumulate((sum(part.size for part in batch) for batch in batches), initial=0)
    return [
        _Portion(
            dataclasses.replace(corpus, sources=tuple(batch), left_out=()),
            dataclasses.replace(sampler),
            start,
        )
        for batch, start in zip(batches, starts, strict=False)
    ]


def _can_cut(corpus: Corpus, preprocessor: Preprocessor, before: str, after: str) -> bool:
    """Whether the two sides have the words and the normalized size of the whole."""
    if isinstance(preprocessor.plan.scanner, LibraryScanner):
        return False  # What a user's pattern matches can depend on any of the text before.
    for token in corpus.special_tokens:
        if len(token) > len(before) or token in before[-len(token) :] + after[: len(token)]:
            return False

    def split(text: str, continues: bool = False) -> tuple[list[bytes], int]:
        texts = Corpus((Texts((text,)),), corpus.keep_crlf, special_tokens=corpus.special_tokens)
        found = [batch.words for batch in words_of(texts, preprocessor, continues=continues)]
        return [word for words in found for word in words.tolist()], sum(len(words.text) for words in found)

    (left, left_size), (right, right_size) = split(before), split(after, continues=True)
    return split(before + after) == (left + right, left_size - 1 + right_size)


def _results(
    cluster: Cluster, function: Callable[[_Portion], R], portions: list[_Portion]
) -> Iterator[tuple[_Portion, Callable[[Progress], Work[R]]]]:
    def here(portion: _Portion, progress: Progress) -> Work[R]:
        yield progress
        return function(portion)

    files = [[file.shared for file in files_for_workers(portion.corpus.sources)] for portion in portions]
    remote = cluster.map(function, (Task(*pair) for pair in zip(portions, files, strict=True) if pair[1]))
    for portion, is_remote in zip(portions, files, strict=True):
        yield portion, next(remote) if is_remote else functools.partial(here, portion)


def _opened(portion: _Portion, notes: list[Message]) -> Corpus:
    sources = tuple(Standalone(source, notes) for source in portion.corpus.sources)
    return dataclasses.replace(portion.corpus, sources=sources)


def _text_bytes(portion: _Portion) -> int:
    return finish(text_bytes_of(_opened(portion, [])))


def _normalized_size(preprocessor: Preprocessor, portion: _Portion) -> int:
    whole = dataclasses.replace(_opened(portion, []), sample=1.0)
    size = sum(len(found.words.text) for found in words_of(whole, preprocessor, continues=portion.continues))
    # The whole file has no separator where a part of it ends.
    return size - (isinstance(portion.first, FilePart) and portion.first.is_continued)


def _count(preprocessor: Preprocessor, portion: _Portion) -> _Counted:
    notes: list[Message] = []
    counter, text_bytes, bytes_read = WordCounter(preprocessor), Fraction(), 0
    for found in words_of(_opened(portion, notes), preprocessor, portion.sampler, portion.continues):
        counter.add(found.words, found.times)
        text_bytes, bytes_read = text_bytes + found.text_bytes, found.progress.done
        if counter.megabytes(portion.corpus) > portion.corpus.memory_budget:
            break  # Merging these words is enough to refuse the corpus.
    counted = counter.result(0)
    return _Counted(counted.words, counted.counts, text_bytes, bytes_read, notes)
