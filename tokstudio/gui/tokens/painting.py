"""Draws chips. Each distinct chip is drawn once and kept as a pixmap."""

import functools
import math

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from tokstudio.analysis.text.chips import ChipKind
from tokstudio.gui.theme import Colours, fill_rounded, set_text_style, smooth_painter
from tokstudio.gui.tokens.label_metrics import LABEL_PADDING, RunStyle, fonts
from tokstudio.gui.tokens.token_rects import CHIP_HEIGHT, ROW_HEIGHT, TokenRect

_RADIUS = 5
_BASELINE = 17
_MOST_PIXELS = 4_000_000


class ChipPictures:
    """The chips of one theme and scale. A dictionary answers several times as fast as QPixmapCache."""

    def __init__(self, colours: Colours, pixel_ratio: float) -> None:
        self._colours, self._pixel_ratio = colours, pixel_ratio
        self._pictures: dict[tuple[object, ...], QPixmap] = {}
        self._pixels = 0

    def of(self, rect: TokenRect, is_overhead: bool = False) -> QPixmap:
        chip, _, metrics, _, width, colour, is_first_part = rect
        fill, count = None if is_overhead else self._colours.chip(colour), chip.tokens if is_first_part else 0
        key = (chip.kind, count, width, fill, metrics.key)
        if (picture := self._pictures.get(key)) is None:
            if self._pixels > _MOST_PIXELS:
                self._pictures, self._pixels = {}, 0
            picture = self._pictures[key] = self._draw(rect, fill, count)
            self._pixels += picture.width() * picture.height()
        return picture

    def _draw(self, rect: TokenRect, fill: str | None, count: int) -> QPixmap:
        colours, ratio = self._colours, self._pixel_ratio
        picture = QPixmap(math.ceil(rect.width * ratio), math.ceil(ROW_HEIGHT * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with smooth_painter(picture) as painter:
            _draw_body(painter, rect, colours, fill)
            _draw_label(painter, rect, colours, colours.text if fill else colours.secondary)
            if count > 1:
                set_text_style(painter, fonts().small, colours.secondary)
                under = QRectF(-10, CHIP_HEIGHT - 1, rect.width + 20, ROW_HEIGHT - CHIP_HEIGHT + 1)
                painter.drawText(under, Qt.AlignmentFlag.AlignCenter, f"×{count}")
        return picture


@functools.lru_cache(maxsize=1)
def chip_pictures(colours: Colours, pixel_ratio: float) -> ChipPictures:
    """Shared by all token views."""
    return ChipPictures(colours, pixel_ratio)


def outline(painter: QPainter, left: float, right: float, top: float, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(
        QRectF(left - 1, top - 1, right - left + 2, CHIP_HEIGHT + 2), _RADIUS + 1, _RADIUS + 1
    )


def focus_ring(painter: QPainter, box: QRect, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 8, 8)


def draw_token_box(painter: QPainter, box: QRectF, radius: float, colours: Colours, fill: str | None) -> None:
    """A chat template's overhead has no fill, and a dashed outline instead."""
    if fill:
        fill_rounded(painter, box, radius, fill)
    else:
        painter.setPen(QPen(QColor(colours.secondary), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def _draw_body(painter: QPainter, rect: TokenRect, colours: Colours, fill: str | None) -> None:
    kind, body = rect.chip.kind, QRectF(0, 0, rect.width, CHIP_HEIGHT)
    radius = min(_RADIUS, rect.width / 2)
    if kind is ChipKind.TOKENS:
        draw_token_box(painter, body, radius, colours, fill)
    elif kind is not ChipKind.GAP:
        is_dropped = kind is ChipKind.DROPPED
        painter.setPen(
            QPen(QColor(colours.bad), 1, Qt.PenStyle.DashLine if is_dropped else Qt.PenStyle.SolidLine)
        )
        painter.drawRoundedRect(body.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
        if is_dropped:
            painter.setPen(QColor(colours.bad))
            painter.drawLine(
                QPointF(3, CHIP_HEIGHT / 2 + 0.5), QPointF(rect.width - 3, CHIP_HEIGHT / 2 + 0.5)
            )


def _draw_label(painter: QPainter, rect: TokenRect, colours: Colours, ink: str) -> None:
    is_lost = rect.chip.kind in (ChipKind.UNKNOWN, ChipKind.DROPPED)
    x = (rect.width - rect.metrics.width) / 2
    for text, style, width in rect.metrics.runs:
        colour = colours.secondary if style is not RunStyle.TEXT else colours.bad if is_lost else ink
        painter.setPen(QColor(colour))
        painter.setFont(fonts().small if style is RunStyle.LABEL else fonts().text)
        if style is RunStyle.LABEL:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(round(x) + 0.5, 5.5, round(width) - 1, 13), 3, 3)
            painter.drawText(QPointF(x + LABEL_PADDING, _BASELINE - 1), text)
        else:
            painter.drawText(QPointF(x, _BASELINE), text)
        x += width
