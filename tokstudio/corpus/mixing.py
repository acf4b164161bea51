"""Turns the weights, shares or temperature of a corpus into the factors that multiply its word counts.

Counts are whole numbers, so no factor is below 1: a source is reduced by multiplying the others.
"""

import dataclasses
import itertools
import math
from collections.abc import Callable, Sequence

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.sources import Source
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import to_utf8

LARGEST_FACTOR = 10**8
"""Leaves room for a gigabyte of text in 64-bit counts."""


def groups_of(corpus: Corpus) -> list[Corpus]:
    """Splits a corpus into the pasted text, each folder, and each file that was added by itself."""
    sources = (source for source in corpus.sources if source.size or isinstance(source, SourceFile))
    return [
        Corpus(tuple(group), corpus.keep_crlf, special_tokens=corpus.special_tokens)
        for _, group in itertools.groupby(sources, lambda each: each.group)
    ]


def text_bytes_of(corpus: Corpus) -> Work[int]:
    """The size of the text in UTF-8, after decompressing and decoding, and before weighting."""
    text_bytes, done, total = 0, 0, corpus.size
    for source in corpus.parts():
        for chunk in source.chunks():
            text_bytes += len(to_utf8(chunk.text)) * chunk.times
            yield Progress(Stage.READING, done + chunk.bytes_read, total)
        done += source.size
    return text_bytes


def weighted(corpus: Corpus, measure: Callable[[Corpus], Work[int]] = text_bytes_of) -> Work[Corpus]:
    """The corpus with only weights, none below 1. Sources with a share of 0 are removed."""
    if corpus.is_mixed:
        groups, sizes = groups_of(corpus), []
        for group in groups:
            sizes.append((yield from measure(group)))
        factors = group_factors(groups, sizes, corpus.temperature)
        pairs = [
            (source, factor)
            for group, factor in zip(groups, factors, strict=True)
            for source in group.sources
        ]
    else:
        sources = [source for source in corpus.sources if source.size]
        if all(source.weight >= 1 for source in sources):
            return corpus
        pairs = list(zip(sources, _scaled([source.weight for source in sources]), strict=True))
    kept = tuple(_with_weight(source, factor) for source, factor in pairs if factor)
    return dataclasses.replace(corpus, sources=kept, temperature=None)


def group_factors(groups: Sequence[Corpus], sizes: Sequence[int], temperature: float | None) -> list[float]:
    """The factor that gives each group its share, from the bytes of its text. 0 leaves it out."""
    if temperature is None:
        shares = _shares([group.sources[0] for group in groups], sizes)
    else:
        largest = max(sizes, default=0) or 1
        # A power that underflows must not leave its source out.
        shares = [max((size / largest) ** (1 / temperature), 1e-200) for size in sizes]
    return _scaled([share / size if size else 0 for share, size in zip(shares, sizes, strict=True)])


def _shares(firsts: Sequence[Source], sizes: Sequence[int]) -> list[float]:
    """Groups without a share divide what the others leave of 1, in proportion to their bytes."""
    pairs = list(zip(firsts, sizes, strict=True))
    for source, size in pairs:
        if source.share and not size:
            if isinstance(source, SourceFile):
                raise TokstudioError("{name} has no text, so it cannot have a share.", name=source.group)
            raise TokstudioError("An empty text cannot have a share.")
    rest = 1 - math.fsum(source.share or 0 for source in firsts)
    rest_bytes = sum(size for source, size in pairs if source.share is None)
    if rest_bytes and rest < 1e-9:
        raise TokstudioError(
            "The shares leave nothing for the sources that have none. Lower one, or give each a share."
        )
    shares = [rest * size / (rest_bytes or 1) if each.share is None else each.share for each, size in pairs]
    if any(sizes) and not any(shares):
        raise TokstudioError("At least one share must be above 0.")
    return shares


def _scaled(weights: Sequence[float]) -> list[float]:
    """Divides by the smallest that is not 0."""
    largest = max(weights, default=0)
    raised = [weight and max(weight / largest, 1 / LARGEST_FACTOR) for weight in weights]
    smallest = min(filter(None, raised), default=1)
    return [float(f"{weight / smallest:.12g}") for weight in raised]  # so that 0.3 / 0.1 is 3


def _with_weight(source: Source, weight: float) -> Source:
    return dataclasses.replace(source, weight=weight, share=None)  # type: ignore[type-var]
