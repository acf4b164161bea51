"""Curves, with each tokenizer's name at its end."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from tokstudio.analysis.curves import Points
from tokstudio.gui.charts.plot import Chart
from tokstudio.gui.theme import elided_name, text_width

_NAME_HEIGHT = 14
_WIDEST_NAME = 92


class Series(NamedTuple):
    name: str
    colour: str
    solid: Points | None
    dashed: Points | None
    marked_x: float | None
    """The x of the dot that marks the tokenizer's current size."""
    is_level: bool = False
    """Draws a horizontal line, for a tokenizer whose size is fixed."""

    @property
    def main(self) -> Points:
        points = self.solid or self.dashed
        assert points
        return points


def value_at(points: Points | None, x: float) -> float | None:
    if points is None or not points.x[0] <= x <= points.x[-1]:
        return None
    return float(np.interp(x, points.x, points.y))


class LineChart(Chart):
    def __init__(
        self, *arguments: Any, describe: Callable[[Series, float], str], whole_numbers: bool
    ) -> None:
        super().__init__(*arguments)
        self.series: list[Series] = []
        self._describe = describe
        self._curves: list[Any] = []
        self.show_grid(whole_numbers)

    def show_series(self, series: list[Series], x_reach: float, floor: float = 0) -> None:
        """The x axis spans at least `x_reach`, so that it stays still while a run grows."""
        right = max([x_reach, 1, *(each.main.x[-1] for each in series if not each.is_level)])
        self.series = series = [
            each._replace(solid=each.main._replace(x=np.array([0, right]))) if each.is_level else each
            for each in series
        ]
        lines = [
            (points, each.colour, points is each.solid) for each in series for points in each[2:4] if points
        ]
        while len(self._curves) < len(lines):
            self._curves.append(pg.PlotCurveItem(antialias=True))
            self.plot.addItem(self._curves[-1])
        while len(self._curves) > len(lines):
            self.plot.removeItem(self._curves.pop())
        for curve, (points, colour, is_solid) in zip(self._curves, lines, strict=True):
            pen = pg.mkPen(colour, width=2) if is_solid else pg.mkPen(colour, width=1.3, dash=[4, 3])
            curve.setData(points.x, points.y, pen=pen)
        top = max((points.y.max() for points, _, _ in lines), default=1)
        self.plot.setRange(
            xRange=(0, 1.02 * right), yRange=(floor - 0.002 * top, top + 0.06 * (top - floor)), padding=0
        )
        widest = max((text_width(each.name, 11) for each in series), default=0)
        self.plot.layout.setContentsMargins(0, 10, min(widest, _WIDEST_NAME) + 20, 0)
        self.canvas.viewport().update()

    def scale_pens(self, factor: float) -> None:
        for curve in self._curves:
            pen = pg.mkPen(curve.opts["pen"])
            pen.setWidthF(factor * pen.widthF())
            curve.setPen(pen)

    def tooltip_lines(self, point: QPointF) -> list[tuple[str, str | None]]:
        x = max(0, round(point.x()))
        lines = [(each, self._describe(each, x)) for each in self.series]
        return [
            (f"{self._x_label}: {x:,}", None),
            *((f"{each.name}: {text}", each.colour) for each, text in lines if text),
        ]

    def draw_marks(self, painter: QPainter) -> None:
        area, colours = self.area, self._theme.colours
        if self.pointer:
            painter.setPen(QColor(colours.accent))
            painter.drawLine(QPointF(self.pointer.x(), area.top()), QPointF(self.pointer.x(), area.bottom()))
        for each in self.series:
            if each.marked_x is not None and (y := value_at(each.main, each.marked_x)) is not None:
                self.draw_dot(painter, self.at(each.marked_x, y), each.colour)
        ends = sorted(
            ((self.at(0, each.main.y[-1]).y(), each) for each in self.series), key=lambda end: end[0]
        )
        for y, (_, each) in zip(_spread([y for y, _ in ends], area.bottom()), ends, strict=True):
            painter.fillRect(QRectF(area.right() + 5, round(y) - 1, 8, 3), QColor(each.colour))
            name = elided_name(each.name, _WIDEST_NAME + 1)
            painter.setPen(QColor(colours.text))
            painter.drawText(QRectF(area.right() + 17, y - 9, 200, 18), Qt.AlignmentFlag.AlignVCenter, name)


def _spread(heights: list[float], bottom: float) -> list[float]:
    """Moves names apart until none covers another."""
    spread: list[float] = []
    for number, y in enumerate(heights):
        room_for_the_rest = bottom - (len(heights) - 1 - number) * _NAME_HEIGHT
        spread.append(
            max(min(y, room_for_the_rest), spread[-1] + _NAME_HEIGHT if spread else _NAME_HEIGHT / 2)
        )
    return spread
