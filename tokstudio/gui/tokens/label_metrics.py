"""The text runs and widths of chip labels, cached."""

import functools
from enum import Enum, auto
from typing import NamedTuple

import regex
from PySide6.QtGui import QFont, QFontMetricsF

from tokstudio.gui.theme import font
from tokstudio.utils.display import name_of, visible_parts

_SPACE_MARKS = {" ": "·", "\t": "→", "\n": "↵"}
_BLANK_WIDTHS = {" ": 4.0, "\t": 12.0, "\n": 4.0}
_GRAPHEME = regex.compile(r"\X")
_HEX_BYTE = regex.compile(r"\S+ ?")
_JOINER = "\u200d"
_RIGHT_TO_LEFT_MARK = "\u200f"
LABEL_PADDING = 3.0


class RunStyle(Enum):
    TEXT = auto()
    FAINT = auto()
    LABEL = auto()
    """The name of an invisible character."""


class TextRun(NamedTuple):
    text: str
    style: RunStyle
    width: float


class LabelMetrics(NamedTuple):
    runs: tuple[TextRun, ...]
    width: float
    key: str
    """The pixmap cache key: equal for labels that look the same."""


class Fonts(NamedTuple):
    text: QFont
    small: QFont


@functools.cache
def fonts() -> Fonts:
    return Fonts(font(13), font(10))


@functools.lru_cache(maxsize=20_000)
def measure_label(text: str, show_spaces: bool) -> LabelMetrics:
    runs = []
    for part, invisible in visible_parts(text):
        if not invisible:
            runs.append(_run(part, RunStyle.TEXT))
        elif part not in _SPACE_MARKS:
            runs.append(_run(name_of(part), RunStyle.LABEL))
        elif show_spaces:
            runs.append(_run(_SPACE_MARKS[part], RunStyle.FAINT))
        else:
            runs.append(TextRun("", RunStyle.FAINT, _BLANK_WIDTHS[part]))
    return _metrics(runs)


def joined(metrics: LabelMetrics, to_previous: bool, to_next: bool) -> LabelMetrics:
    """Arabic letters keep the shapes that they have in the whole word."""
    runs = list(metrics.runs)
    if to_previous:
        runs[0] = _run(_JOINER + runs[0].text, runs[0].style)
    if to_next:
        runs[-1] = _run(runs[-1].text + _JOINER, runs[-1].style)
    return _metrics(runs)


def mirrored(metrics: LabelMetrics) -> LabelMetrics:
    """The label in right-to-left order."""
    marked = (
        run._replace(text=f"{_RIGHT_TO_LEFT_MARK}{run.text}{_RIGHT_TO_LEFT_MARK}")
        if run.style is RunStyle.TEXT
        else run
        for run in reversed(metrics.runs)
    )
    return _metrics(list(marked))


def fitting_parts(text: str, show_spaces: bool, width: float, is_hex: bool) -> list[str]:
    """Splits a text that is wider than a row between graphemes, or between the bytes of hex."""
    parts, used = [""], 0.0
    for unit in (_HEX_BYTE if is_hex else _GRAPHEME).findall(text):
        needed = measure_label(unit, show_spaces).width
        if used + needed > width and parts[-1]:
            parts.append("")
            used = 0.0
        parts[-1] += unit
        used += needed
    return parts


def _metrics(runs: list[TextRun]) -> LabelMetrics:
    return LabelMetrics(tuple(runs), sum(run.width for run in runs), ascii([run[:2] for run in runs]))


def _run(text: str, style: RunStyle) -> TextRun:
    if style is RunStyle.LABEL:
        return TextRun(text, style, QFontMetricsF(fonts().small).horizontalAdvance(text) + 2 * LABEL_PADDING)
    return TextRun(text, style, QFontMetricsF(fonts().text).horizontalAdvance(text))
