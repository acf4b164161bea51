"""Puts chips in reading order where the text runs from right to left."""

import itertools

import regex
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLayout, QTextOption

from tokstudio.gui.tokens.label_metrics import LabelMetrics, fonts, joined, mirrored
from tokstudio.gui.tokens.token_rects import GAP, Row, TokenRect
from tokstudio.gui.widgets.text_page import utf16_length

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_STRONG = regex.compile(r"[\p{Bidi_Class=L}\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_JOINS_NEXT = regex.compile(r"\p{Joining_Type=D}\p{M}*\Z")
_JOINS_PREVIOUS = regex.compile(r"[\p{Joining_Type=D}\p{Joining_Type=R}]")
_WITHOUT_WIDTH = regex.compile(r"[\s\p{Cc}\p{Cf}]")


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def joined_labels(all_metrics: list[LabelMetrics], texts: list[str]) -> list[LabelMetrics]:
    joins = [bool(_JOINS_NEXT.search(a) and _JOINS_PREVIOUS.match(b)) for a, b in itertools.pairwise(texts)]
    return [joined(*each) for each in zip(all_metrics, [False, *joins], [*joins, False], strict=True)]


def reordered(rows: list[Row], width: int) -> list[Row]:
    first_strong = _STRONG.search("".join(rect.label for row in rows for rect in row))
    from_right = bool(first_strong and _RIGHT_TO_LEFT.match(first_strong[0]))
    return [_reordered(row, width, from_right) for row in rows]


def _reordered(row: Row, width: int, from_right: bool) -> Row:
    """Sorts a row's rectangles by where Qt's bidirectional layout puts their text."""
    # A neutral dot replaces characters that Qt would give no width.
    labels = [_WITHOUT_WIDTH.sub("·", rect.label) or "·" for rect in row]
    option = QTextOption()
    option.setTextDirection(Qt.LayoutDirection.RightToLeft if from_right else Qt.LayoutDirection.LeftToRight)
    layout = QTextLayout("".join(labels), fonts().text)
    layout.setTextOption(option)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    placed: list[tuple[float, TokenRect]] = []
    position = 0
    for rect, label in zip(row, labels, strict=True):
        length = utf16_length(label)
        runs = line.glyphRuns(position, length)
        # A letter that Qt has merged into a ligature has no glyph, and stays beside its predecessor.
        left = min((point.x() for run in runs for point in run.positions()), default=None)
        if left is None:
            left = placed[-1][0] - 0.01 if placed else 0.0
        is_mirrored = any(run.isRightToLeft() for run in runs)
        placed.append((left, rect._replace(metrics=mirrored(rect.metrics)) if is_mirrored else rect))
        position += length
    x = width - sum(rect.width + GAP for rect in row) + GAP if from_right else 0
    ordered = []
    for _, rect in sorted(placed, key=lambda each: each[0]):
        ordered.append(rect._replace(x=x))
        x += rect.width + GAP
    return ordered
