"""Divides a corpus into nine tenths to train on, and a tenth to measure on.

It divides the text and not the words, so that every algorithm and split is measured on the same tenth.
"""

import dataclasses
import itertools
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import MIN_BLOCKS
from tokstudio.corpus.mixing import weighted
from tokstudio.corpus.sources import Chunk, Source
from tokstudio.utils.progress import Work

_SMALLEST_BLOCK = 200
_LARGEST_BLOCK = 1 << 16
_BEFORE_SPACE = re.compile(r"(?<=[^\W_])\s")
_BEFORE_SPACE_OR_PUNCTUATION = re.compile(r"(?<=[^\W_])[\s,;.，。、；！？]")


def training_part(corpus: Corpus) -> Corpus:
    return dataclasses.replace(corpus, sources=tuple(_parts(corpus, 10, is_held_out=False)))


def held_out_part(corpus: Corpus) -> Work[Corpus]:
    """It has the weights of the whole corpus. A sample thins it by whole blocks."""
    corpus = yield from weighted(corpus)
    parts = _parts(corpus, 10 * round(1 / corpus.sample), is_held_out=True)
    return dataclasses.replace(corpus, sources=tuple(parts), sample=1.0)


def _parts(corpus: Corpus, period: int, is_held_out: bool) -> Iterator["Part"]:
    """Each file, folder or text gives a tenth of itself. Those too short for that are taken together."""
    short_bytes = 0
    for _, group in itertools.groupby(corpus.sources, lambda each: each.group):
        sources, start = list(group), 0
        size = sum(source.size for source in sources)
        block = min(max(_SMALLEST_BLOCK, size // MIN_BLOCKS), _LARGEST_BLOCK)
        if size < 10 * block and sources[0].share is None:
            start, short_bytes = short_bytes, short_bytes + size
        for source in sources:
            yield Part(source, source.weight, source.share, start, block, period, is_held_out)
            start += source.size


@dataclass(frozen=True)
class Part:
    """One block in every `period` of a source, or all the others."""

    source: Source
    weight: float
    share: float | None
    start: int
    """The source's position in its group, so that files shorter than ten blocks are held out too."""
    block: int
    period: int
    is_held_out: bool

    @property
    def size(self) -> int:
        return self.source.size

    @property
    def group(self) -> Hashable:
        return self.source.group

    def chunks(self) -> Iterator[Chunk]:
        rng, position = np.random.default_rng(self.start), self.start
        starts_document, has_text, is_inside, kept = True, False, False, 1
        for text, ends_document, bytes_read, times in self.source.chunks():
            if starts_document:
                is_inside, has_text, kept = self._holds(position), False, self._share_of(times, rng)
            if times == 1:
                own, is_inside = self._own_text(text, position, is_inside)
                position += len(text)
            else:
                own = text if kept else ""
            if own or (has_text and ends_document):
                has_text = True
                yield Chunk(own, ends_document, bytes_read, kept)
            starts_document = ends_document

    def _share_of(self, times: int, rng: np.random.Generator) -> int:
        """The repeats of a document have no positions, so a seeded draw divides them."""
        if times == 1:
            return 1
        held = int(rng.binomial(times, 0.1))
        return held if self.is_held_out else times - held

    def _holds(self, position: int) -> bool:
        return (position // self.block % self.period == 9) == self.is_held_out

    def _own_text(self, text: str, position: int, is_inside: bool) -> tuple[str, bool]:
        """This part's stretches of a chunk, and whether the chunk ends in one. Each ends with a word."""
        stretches, start, at = [], 0, 0
        while at < len(text):
            if self._holds(position + at) != is_inside:
                end = _BEFORE_SPACE.search(text, at, at + self.block)
                if not (end := end or _BEFORE_SPACE_OR_PUNCTUATION.search(text, at)):
                    break
                if is_inside:
                    stretches.append(text[start : end.start()])
                start = at = end.start()
                is_inside = not is_inside
            at += self.block - (position + at) % self.block
        return "".join([*stretches, text[start:] if is_inside else ""]), is_inside
