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
from tokstudio.corpus.sources import Chunk, Source

_LARGEST_BLOCK = 1 << 16
_BEFORE_SPACE = re.compile(r"(?<=[^\W_])\s")
_BEFORE_SPACE_OR_PUNCTUATION = re.compile(r"(?<=[^\W_])[\s,;.，。、；！？]")


def divided(corpus: Corpus) -> tuple[Corpus, Corpus]:
    """The corpus to train on, and the held-out corpus. A sample thins the latter by whole blocks."""
    block = min(max(1, corpus.size // MIN_BLOCKS), _LARGEST_BLOCK)
    starts = list(itertools.accumulate((source.size for source in corpus.sources), initial=0))

    def parts(is_held_out: bool, period: int) -> tuple[Source, ...]:
        return tuple(
            _Part(source, source.weight, start, block, period, is_held_out)
            for source, start in zip(corpus.sources, starts, strict=False)
        )

    return (
        dataclasses.replace(corpus, sources=parts(False, 10)),
        dataclasses.replace(corpus, sources=parts(True, 10 * round(1 / corpus.sample)), sample=1.0),
    )


@dataclass(frozen=True)
class _Part:
    """One block in every `period` of a source, or all the others."""

    source: Source
    weight: float
    start: int
    """The source's position in the corpus, so that files shorter than ten blocks are held out too."""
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
