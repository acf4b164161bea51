"""Vertical bars in named groups: a histogram, or one bar for each tokenizer in each group."""

from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from tokstudio.gui.charts.plot import Chart

_GROUP_WIDTH = 0.8


class ColumnBar(NamedTuple):
    value: float
    colour: str
    description: str
    is_hollow: bool = False


class ColumnChart(Chart):
    def __init__(self, *arguments: Any, whole_numbers: bool = True) -> None:
        super().__init__(*arguments)
        self.groups: dict[str, list[ColumnBar]] = {}
        self._level: float | None = None
        self._item = pg.BarGraphItem(x=[0], height=[0], width=0)
        self.plot.addItem(self._item)
        self.plot.getAxis("bottom").setTicks([[]])
        self.plot.layout.setContentsMargins(0, 10, 0, 0)
        self.show_grid(whole_numbers)

    def show_groups(self, groups: dict[str, list[ColumnBar]], level: float | None = None) -> None:
        """`level` is a value that is marked by a line."""
        self.groups, self._level = groups, level
        width = _GROUP_WIDTH / max([1, *map(len, groups.values())])
        placed = [
            (index - _GROUP_WIDTH / 2 + width * (number + 0.5), bar)
            for index, group in enumerate(groups.values())
            for number, bar in enumerate(group)
        ]
        self._item.setVisible(bool(placed))
        if placed:
            self._item.setOpts(
                x=[x for x, _ in placed],
                height=[bar.value for _, bar in placed],
                width=0.82 * width,
                brushes=[pg.mkBrush(None if bar.is_hollow else bar.colour) for _, bar in placed],
                pens=[pg.mkPen(bar.colour) for _, bar in placed],
            )
        top = max([1, *(bar.value for _, bar in placed)])
        self.plot.setRange(
            xRange=(-0.5, max(1, len(groups)) - 0.5), yRange=(-0.002 * top, 1.06 * top), padding=0
        )
        self.canvas.viewport().update()

    def stops(self) -> list[QPointF]:
        return [QPointF(index, 0) for index in range(len(self.groups))]

    def tooltip_lines(self, point: QPointF) -> list[tuple[str, str | None]]:
        index = round(point.x())
        if not 0 <= index < len(self.groups):
            return []
        name, group = list(self.groups.items())[index]
        return [(name, None), *((bar.description, bar.colour) for bar in group)]

    def draw_marks(self, painter: QPainter) -> None:
        area, colours = self.area, self._theme.colours
        room = area.width() / max(1, len(self.groups))
        painter.setPen(QColor(colours.secondary))
        for index, name in enumerate(self.groups):
            shown = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, max(30, int(room)))
            box = QRectF(self.at(index, 0).x() - 100, area.bottom() + 3, 200, 16)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shown)
        if self._level is not None:
            y = self.at(0, self._level).y()
            painter.setPen(QPen(QColor(colours.secondary), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
