"""Draws chips. Each distinct chip is drawn once into Qt's pixmap cache, which is bounded in bytes."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPixmapCache

from tokstudio.analysis.text.chips import ChipKind
from tokstudio.gui.theme import Colours, fill_rounded, set_text_style, smooth_painter
from tokstudio.gui.tokens.label_metrics import LABEL_PADDING, RunStyle, fonts
from tokstudio.gui.tokens.token_rects import CHIP_HEIGHT, ROW_HEIGHT, TokenRect

_RADIUS = 5
_BASELINE = 17


def picture_of(rect: TokenRect, colours: Colours, pixel_ratio: float) -> QPixmap:
    fill = colours.chip(rect.colour)
    count = rect.chip.tokens if rect.is_first_part else 0
    key = f"{rect.chip.kind.name} {count} {rect.width} {fill} {pixel_ratio} {rect.metrics.key}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(math.ceil(rect.width * pixel_ratio), math.ceil(ROW_HEIGHT * pixel_ratio))
        picture.setDevicePixelRatio(pixel_ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with smooth_painter(picture) as painter:
            _draw_body(painter, rect, colours, fill)
            _draw_label(painter, rect, colours)
            if count > 1:
                set_text_style(painter, fonts().small, colours.secondary)
                under = QRectF(-10, CHIP_HEIGHT - 1, rect.width + 20, ROW_HEIGHT - CHIP_HEIGHT + 1)
                painter.drawText(under, Qt.AlignmentFlag.AlignCenter, f"×{count}")
        QPixmapCache.insert(key, picture)
    return picture


def outline(painter: QPainter, left: float, right: float, top: float, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(
        QRectF(left - 1, top - 1, right - left + 2, CHIP_HEIGHT + 2), _RADIUS + 1, _RADIUS + 1
    )


def _draw_body(painter: QPainter, rect: TokenRect, colours: Colours, fill: str) -> None:
    kind, body = rect.chip.kind, QRectF(0, 0, rect.width, CHIP_HEIGHT)
    radius = min(_RADIUS, rect.width / 2)
    if kind is ChipKind.TOKENS:
        fill_rounded(painter, body, radius, fill)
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


def _draw_label(painter: QPainter, rect: TokenRect, colours: Colours) -> None:
    is_lost = rect.chip.kind in (ChipKind.UNKNOWN, ChipKind.DROPPED)
    x = (rect.width - rect.metrics.width) / 2
    for text, style, width in rect.metrics.runs:
        colour = colours.secondary if style is not RunStyle.TEXT else colours.bad if is_lost else colours.text
        painter.setPen(QColor(colour))
        painter.setFont(fonts().small if style is RunStyle.LABEL else fonts().text)
        if style is RunStyle.LABEL:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(round(x) + 0.5, 5.5, round(width) - 1, 13), 3, 3)
            painter.drawText(QPointF(x + LABEL_PADDING, _BASELINE - 1), text)
        else:
            painter.drawText(QPointF(x, _BASELINE), text)
        x += width
