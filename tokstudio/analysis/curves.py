"""Vocabulary growth and compression curves of a training run, for the charts."""

import math
from typing import NamedTuple

import numpy as np

from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import count_text
from tokstudio.corpus.languages import Name
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import Curve, History
from tokstudio.trainers.parity_bpe.history import ParityHistory
from tokstudio.trainers.ranking import RankingHistory
from tokstudio.trainers.wordpiece import WordPieceHistory
from tokstudio.utils.arrays import Float64Array, Int64Array
from tokstudio.utils.progress import Work

_POINTS = 48


class Points(NamedTuple):
    x: Int64Array
    y: Float64Array


class Compression(NamedTuple):
    points: Points
    """Bytes per token against vocabulary size."""
    lossless_from: float
    """Below this size some text becomes the unknown token. Infinite if that is so at every size."""

    @classmethod
    def at_one_size(cls, size: int, bytes_per_token: float, is_lossy: bool) -> "Compression":
        return cls(Points(np.array([size]), np.array([bytes_per_token])), math.inf if is_lossy else 0)

    def is_lossy_at(self, size: int) -> bool:
        return size < self.lossless_from


class RunCurves(NamedTuple):
    growth: Points
    corpus_compression: Compression
    text_compression: Compression | None
    """None for a text without tokens."""
    transition: int | None = None
    """The size beyond which pieces may cross spaces."""
    languages: tuple[tuple[Name, Points], ...] = ()
    """For parity-aware BPE, each language's name, and its tokens against vocabulary size."""

    def step_at(self, size: int) -> float:
        """The training step at which the vocabulary had this size, whether it grows or shrinks."""
        order = np.argsort(self.growth.y, kind="stable")
        return float(np.interp(size, self.growth.y[order], self.growth.x[order]))


def run_curves(history: History, text: bytes) -> Work[RunCurves]:
    points = compression_points((yield from history.corpus_curve()), history.words.text_bytes)
    on_corpus, on_text = Compression(points, (yield from _lossless_from(history, history.words))), None
    words = yield from count_text(text, history.words.preprocessor)
    if len(words.counts):
        points = compression_points((yield from history.token_curve(words)), len(text))
        on_text = Compression(points, (yield from _lossless_from(history, words)))
    languages: tuple[tuple[Name, Points], ...] = ()
    if isinstance(history, ParityHistory):
        names, curves = [each.name for each in history.languages], (yield from history.language_curves())
        languages = tuple(zip(names, map(as_points, curves), strict=True))
    return RunCurves(as_points(history.growth()), on_corpus, on_text, history.transition, languages)


def corpus_point(tokenizer: Tokenizer, corpus: Corpus) -> Work[Compression | None]:
    """The compression of a tokenizer whose size is fixed. None for a corpus without tokens."""
    totals = yield from token_statistics(tokenizer, corpus)
    if not totals.tokens:
        return None
    is_lossy = totals.fidelity.characters_lost > 0
    return Compression.at_one_size(tokenizer.vocab_size, totals.bytes / totals.tokens, is_lossy)


def _lossless_from(history: History, words: WordCounts) -> Work[float]:
    """The size from which no text is unknown. Only word and character models lose less as they grow."""
    is_list = isinstance(history, RankingHistory)
    model = history.model_at(history.largest if is_list else history.smallest)
    vocabulary = model.vocabulary
    if vocabulary.notation is Notation.BYTES or vocabulary.has_byte_pieces:
        return 0
    if words is history.words and history.characters_left_out:
        return math.inf
    # WordPiece also gives up on very long words, so a complete alphabet can still lose text.
    if words is history.words and not is_list and not isinstance(history, WordPieceHistory):
        return 0
    uses = yield from words.frequencies(model)
    if vocabulary.unknown_id is not None and uses[vocabulary.unknown_id]:
        return math.inf
    return int(np.flatnonzero(uses).max(initial=0)) + 1 if is_list else 0


def as_points(curve: Curve) -> Points:
    x, y = _downsampled(curve)
    return Points(x, y.astype(np.float64))


def compression_points(tokens: Curve, text_bytes: int) -> Points:
    sizes, counts = _downsampled(tokens)
    return Points(sizes, text_bytes / counts)


def _downsampled(curve: Curve) -> Curve:
    """Downsamples a curve, keeping more points at the start, where compression rises fastest."""
    length = len(curve.x)
    if length <= 2 * _POINTS:
        return curve
    indexes = np.concatenate([np.linspace(1, length, _POINTS), np.geomspace(1, length, _POINTS)])
    kept = np.unique(indexes.round().astype(np.int64)) - 1
    return Curve(curve.x[kept], curve.y[kept])


def compact(value: float) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:.4g}{suffix}"
    return f"{value:.4g}"


def round_step(least: float, least_power: int = -2) -> float:
    """The smallest axis step of 1, 2 or 5 times a power of ten that is at least `least`."""
    steps = (digit * 10.0**power for power in range(least_power, 20) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
