"""What is written on a chip, measured once."""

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


class Ink(Enum):
    TEXT = auto()
    FAINT = auto()
    LABEL = auto()
    """The name of an invisible character."""


class Run(NamedTuple):
    text: str
    ink: Ink
    width: float


class Face(NamedTuple):
    runs: tuple[Run, ...]
    width: float
    key: str
    """Equal for faces that look the same."""


class Fonts(NamedTuple):
    text: QFont
    small: QFont


@functools.cache
def fonts() -> Fonts:
    return Fonts(font(13), font(10))


@functools.lru_cache(maxsize=20_000)
def face_of(text: str, show_spaces: bool) -> Face:
    runs = []
    for part, invisible in visible_parts(text):
        if not invisible:
            runs.append(_run(part, Ink.TEXT))
        elif part not in _SPACE_MARKS:
            runs.append(_run(name_of(part), Ink.LABEL))
        elif show_spaces:
            runs.append(_run(_SPACE_MARKS[part], Ink.FAINT))
        else:
            runs.append(Run("", Ink.FAINT, _BLANK_WIDTHS[part]))
    return _face(runs)


def joined(face: Face, to_previous: bool, to_next: bool) -> Face:
    """Arabic letters keep the shapes that they have in the whole word."""
    runs = list(face.runs)
    if to_previous:
        runs[0] = _run(_JOINER + runs[0].text, runs[0].ink)
    if to_next:
        runs[-1] = _run(runs[-1].text + _JOINER, runs[-1].ink)
    return _face(runs)


def mirrored(face: Face) -> Face:
    """The face as it reads from right to left."""
    marked = (
        run._replace(text=f"{_RIGHT_TO_LEFT_MARK}{run.text}{_RIGHT_TO_LEFT_MARK}")
        if run.ink is Ink.TEXT
        else run
        for run in reversed(face.runs)
    )
    return _face(list(marked))


def fitting_parts(text: str, show_spaces: bool, width: float, is_hex: bool) -> list[str]:
    """Cuts a text that is wider than a row between graphemes, or between the bytes of hex."""
    parts, used = [""], 0.0
    for unit in (_HEX_BYTE if is_hex else _GRAPHEME).findall(text):
        needed = face_of(unit, show_spaces).width
        if used + needed > width and parts[-1]:
            parts.append("")
            used = 0.0
        parts[-1] += unit
        used += needed
    return parts


def _face(runs: list[Run]) -> Face:
    return Face(tuple(runs), sum(run.width for run in runs), ascii([run[:2] for run in runs]))


def _run(text: str, ink: Ink) -> Run:
    if ink is Ink.LABEL:
        return Run(text, ink, QFontMetricsF(fonts().small).horizontalAdvance(text) + 2 * LABEL_PADDING)
    return Run(text, ink, QFontMetricsF(fonts().text).horizontalAdvance(text))
