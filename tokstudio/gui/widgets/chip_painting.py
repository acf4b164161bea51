"""Pieces drawn as chips, outside the token views."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from tokstudio.gui.theme import Colours, fill_rounded, font, set_text_style, text_width

CHIP_HEIGHT = 22
GAP = 3
_PADDING = 5
_MOST_CHIPS = 80


def chip_width(label: str) -> float:
    return round(text_width(label, 13)) + 2 * _PADDING


def chips_width(labels: Sequence[str]) -> float:
    return sum(chip_width(label) + GAP for label in labels[:_MOST_CHIPS])


def draw_chip(
    painter: QPainter, colours: Colours, box: QRectF, label: str, fill: str, faint: bool = False
) -> None:
    fill_rounded(painter, box, 5, fill)
    on_fill = colours.on_accent if fill == colours.accent else colours.text
    set_text_style(painter, font(13), colours.secondary if faint else on_fill)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, label)


def draw_chips(
    painter: QPainter,
    colours: Colours,
    area: QRectF,
    labels: Sequence[str],
    highlighted: Collection[int] = (),
) -> None:
    """In one row, which ends in an ellipsis where there is no more room."""
    left, top = area.left(), round(area.center().y() - CHIP_HEIGHT / 2)
    for index, label in enumerate(labels):
        box = QRectF(left, top, chip_width(label), CHIP_HEIGHT)
        if index and box.right() > area.right() - 12 * (index + 1 < len(labels)):
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, "…")
            return
        draw_chip(
            painter, colours, box, label, colours.accent if index in highlighted else colours.chip(index)
        )
        left = box.right() + GAP
