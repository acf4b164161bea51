"""Vocabulary growth and compression curves of a training run, for the charts."""

from typing import NamedTuple

import numpy as np

from tokstudio.corpus.counting import count_text
from tokstudio.trainers.history import Curve, History
from tokstudio.utils.arrays import Float64Array, Int64Array
from tokstudio.utils.progress import Work

_POINTS = 48


class Points(NamedTuple):
    x: Int64Array
    y: Float64Array


class RunCurves(NamedTuple):
    growth: Points
    corpus_compression: Points
    text_compression: Points | None
    """Bytes per token against vocabulary size. None for a text without tokens."""

    def step_at(self, size: int) -> float:
        """The training step at which the vocabulary had this size, whether it grows or shrinks."""
        order = np.argsort(self.growth.y, kind="stable")
        return float(np.interp(size, self.growth.y[order], self.growth.x[order]))


def run_curves(history: History, text: bytes) -> Work[RunCurves]:
    corpus_tokens = yield from history.corpus_curve()
    words = yield from count_text(text, history.words.preprocessor)
    on_text = None
    if len(words.counts):
        on_text = compression_points((yield from history.token_curve(words)), len(text))
    return RunCurves(
        as_points(history.growth()), compression_points(corpus_tokens, history.words.text_bytes), on_text
    )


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
