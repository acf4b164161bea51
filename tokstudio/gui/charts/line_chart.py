"""Curves, with the tokenizers' names beside them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from tokstudio.analysis.curves import Points
from tokstudio.gui.charts.plot import Chart, LegendEntry


class Series(NamedTuple):
    name: str
    colour: str
    solid: Points | None
    dashed: Points | None
    marked_x: float | None
    """The x of the dot that marks the tokenizer's current size."""
    is_outdated: bool = False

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
        right = max([x_reach, 1, *(each.main.x[-1] for each in series)])
        self.series = series
        lines = [(points, each, points is each.solid) for each in series for points in each[2:4] if points]
        while len(self._curves) < len(lines):
            self._curves.append(pg.PlotCurveItem(antialias=True))
            self.plot.addItem(self._curves[-1])
        while len(self._curves) > len(lines):
            self.plot.removeItem(self._curves.pop())
        for curve, (points, each, is_solid) in zip(self._curves, lines, strict=True):
            curve.setOpacity(self.opacity(each.is_outdated))
            colour = each.colour
            pen = pg.mkPen(colour, width=2) if is_solid else pg.mkPen(colour, width=1.3, dash=[4, 3])
            curve.setData(points.x, points.y, pen=pen)
        top = max((points.y.max() for points, _, _ in lines), default=1)
        self.plot.setRange(
            xRange=(0, 1.02 * right), yRange=(floor - 0.002 * top, top + 0.06 * (top - floor)), padding=0
        )
        highest_first = sorted(series, key=lambda each: -each.main.y[-1])
        self.show_legend(
            [LegendEntry(each.name, each.colour, is_outdated=each.is_outdated) for each in highest_first]
        )

    def scale_pens(self, factor: float) -> None:
        for curve in self._curves:
            pen = pg.mkPen(curve.opts["pen"])
            pen.setWidthF(factor * pen.widthF())
            curve.setPen(pen)

    def tooltip_lines(self, point: QPointF) -> list[tuple[str, str | None]]:
        x = max(0, round(point.x()))
        lines = [(each, self._describe(each, x)) for each in self.series]
        return [
            (f"{self.x_label}: {x:,}", None),
            *((f"{each.name}: {text}", each.colour) for each, text in lines if text),
        ]

    def draw_marks(self, painter: QPainter) -> None:
        self.draw_pointer_line(painter)
        for each in self.series:
            if each.marked_x is not None and (y := value_at(each.main, each.marked_x)) is not None:
                self.draw_dot(painter, self.at(each.marked_x, y), each.colour)
