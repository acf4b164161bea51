"""Pieces drawn as chips, outside the token views."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from tokstudio.gui.theme import Colours, font

CHIP_HEIGHT = 22
GAP = 3
_PADDING = 5
_MOST_CHIPS = 80


def chip_width(label: str) -> float:
    return round(QFontMetricsF(font(13)).horizontalAdvance(label)) + 2 * _PADDING


def chips_width(labels: Sequence[str]) -> float:
    return sum(chip_width(label) + GAP for label in labels[:_MOST_CHIPS])


def draw_chip(painter: QPainter, box: QRectF, label: str, fill: str, ink: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, 5, 5)
    painter.setFont(font(13))
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, label)


def draw_chips(
    painter: QPainter, colours: Colours, area: QRectF, labels: Sequence[str], lit: Collection[int] = ()
) -> None:
    """In one row, which ends in an ellipsis where there is no more room."""
    left, top = area.left(), round(area.center().y() - CHIP_HEIGHT / 2)
    for place, label in enumerate(labels):
        box = QRectF(left, top, chip_width(label), CHIP_HEIGHT)
        if place and box.right() > area.right() - 12 * (place + 1 < len(labels)):
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, "…")
            return
        if place in lit:
            draw_chip(painter, box, label, colours.accent, colours.on_accent)
        else:
            draw_chip(painter, box, label, colours.chips[place % len(colours.chips)], colours.text)
        left = box.right() + GAP
