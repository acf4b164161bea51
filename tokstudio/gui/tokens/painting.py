"""Draws chips. Each look is drawn once, into Qt's pixmap cache, which is bounded in bytes."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPixmapCache

from tokstudio.analysis.text.chips import ChipKind
from tokstudio.gui.theme import Colours
from tokstudio.gui.tokens.faces import LABEL_PADDING, Ink, fonts
from tokstudio.gui.tokens.tiles import CHIP_HEIGHT, ROW_HEIGHT, Tile

_RADIUS = 5
_BASELINE = 17


def picture_of(tile: Tile, colours: Colours, pixel_ratio: float) -> QPixmap:
    fill = colours.chips[tile.colour % len(colours.chips)]
    count = tile.chip.tokens if tile.is_first_part else 0
    key = f"{tile.chip.kind.name} {count} {tile.width} {fill} {pixel_ratio} {tile.face.key}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(math.ceil(tile.width * pixel_ratio), math.ceil(ROW_HEIGHT * pixel_ratio))
        picture.setDevicePixelRatio(pixel_ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _draw_body(painter, tile, colours, fill)
            _draw_face(painter, tile, colours)
            if count > 1:
                painter.setFont(fonts().small)
                painter.setPen(QColor(colours.secondary))
                under = QRectF(-10, CHIP_HEIGHT - 1, tile.width + 20, ROW_HEIGHT - CHIP_HEIGHT + 1)
                painter.drawText(under, Qt.AlignmentFlag.AlignCenter, f"×{count}")
        QPixmapCache.insert(key, picture)
    return picture


def outline(painter: QPainter, left: float, right: float, top: float, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(
        QRectF(left - 1, top - 1, right - left + 2, CHIP_HEIGHT + 2), _RADIUS + 1, _RADIUS + 1
    )


def _draw_body(painter: QPainter, tile: Tile, colours: Colours, fill: str) -> None:
    kind, body = tile.chip.kind, QRectF(0, 0, tile.width, CHIP_HEIGHT)
    radius = min(_RADIUS, tile.width / 2)
    if kind is ChipKind.TOKENS:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(body, radius, radius)
    elif kind is not ChipKind.GAP:
        is_dropped = kind is ChipKind.DROPPED
        painter.setPen(
            QPen(QColor(colours.bad), 1, Qt.PenStyle.DashLine if is_dropped else Qt.PenStyle.SolidLine)
        )
        painter.drawRoundedRect(body.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
        if is_dropped:
            painter.setPen(QColor(colours.bad))
            painter.drawLine(
                QPointF(3, CHIP_HEIGHT / 2 + 0.5), QPointF(tile.width - 3, CHIP_HEIGHT / 2 + 0.5)
            )


def _draw_face(painter: QPainter, tile: Tile, colours: Colours) -> None:
    is_lost = tile.chip.kind in (ChipKind.UNKNOWN, ChipKind.DROPPED)
    x = (tile.width - tile.face.width) / 2
    for text, ink, width in tile.face.runs:
        colour = colours.secondary if ink is not Ink.TEXT else colours.bad if is_lost else colours.text
        painter.setPen(QColor(colour))
        painter.setFont(fonts().small if ink is Ink.LABEL else fonts().text)
        if ink is Ink.LABEL:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(round(x) + 0.5, 5.5, round(width) - 1, 13), 3, 3)
            painter.drawText(QPointF(x + LABEL_PADDING, _BASELINE - 1), text)
        else:
            painter.drawText(QPointF(x, _BASELINE), text)
        x += width
