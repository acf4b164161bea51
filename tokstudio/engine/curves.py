"""The curves that the charts show of a run."""

from typing import NamedTuple

import numpy as np

from tokstudio.core.arrays import Floats, Longs
from tokstudio.core.history import Curve, History
from tokstudio.core.word_counts import count_text
from tokstudio.core.work import Work

_POINTS = 48


class Points(NamedTuple):
    x: Longs
    y: Floats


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
    words = yield from count_text(text, history.words.pretokenizer)
    on_text = None
    if len(words.counts):
        on_text = _compression((yield from history.token_curve(words)), len(text))
    return RunCurves(
        as_points(history.growth()), _compression(corpus_tokens, history.words.text_bytes), on_text
    )


def as_points(curve: Curve) -> Points:
    x, y = _thinned(curve)
    return Points(x, y.astype(np.float64))


def _compression(tokens: Curve, text_bytes: int) -> Points:
    sizes, counts = _thinned(tokens)
    return Points(sizes, text_bytes / counts)


def _thinned(curve: Curve) -> Curve:
    """Evenly spaced points, and more of them at the start, where compression rises fastest."""
    length = len(curve.x)
    if length <= 2 * _POINTS:
        return curve
    places = np.concatenate([np.linspace(1, length, _POINTS), np.geomspace(1, length, _POINTS)])
    kept = np.unique(places.round().astype(np.int64)) - 1
    return Curve(curve.x[kept], curve.y[kept])
