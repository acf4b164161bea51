"""A horizontal bar for each tokenizer."""

from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from tokstudio.gui.charts.plot import Chart
from tokstudio.gui.theme import elided_name, font, set_text_style, text_width

_WIDEST_NAME = 96


class Bar(NamedTuple):
    name: str
    colour: str
    value: float
    label: str
    remark: str
    is_flagged: bool = False


class BarChart(Chart):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.bars: list[Bar] = []
        self._item = pg.BarGraphItem(x0=[0], y=[0], width=[0], height=0)
        self.plot.addItem(self._item)
        self.plot.invertY(True)
        self.plot.getAxis("left").setTicks([[]])

    def show_bars(self, bars: list[Bar]) -> None:
        self.bars = bars
        self._item.setVisible(bool(bars))
        if bars:
            self._item.setOpts(
                x0=[0] * len(bars),
                y=list(range(len(bars))),
                width=[bar.value for bar in bars],
                height=min(0.55, 0.16 * len(bars)),
                brushes=[pg.mkBrush(bar.colour) for bar in bars],
                pen=pg.mkPen(None),
            )
        names = max((text_width(bar.name, 11) for bar in bars), default=0)
        labels = max((text_width(bar.label, 12, True) for bar in bars), default=0)
        self.plot.getAxis("left").setWidth(min(names, _WIDEST_NAME) + 10)
        self.plot.layout.setContentsMargins(0, 10, labels + 10, 0)
        longest = max([1, *(bar.value for bar in bars)])
        self.plot.setRange(xRange=(0, longest), yRange=(-0.5, max(1, len(bars)) - 0.5), padding=0)
        self.canvas.viewport().update()

    def tooltip_lines(self, point: QPointF) -> list[tuple[str, str | None]]:
        index = round(point.y())
        if not 0 <= index < len(self.bars):
            return []
        bar = self.bars[index]
        return [(f"{bar.name}: {bar.label}", bar.colour), (bar.remark, None)]

    def draw_marks(self, painter: QPainter) -> None:
        colours, align = self._theme.colours, Qt.AlignmentFlag
        for index, bar in enumerate(self.bars):
            end = self.at(bar.value, index)
            set_text_style(painter, font(12, bold=True), colours.bad if bar.is_flagged else colours.text)
            painter.drawText(QRectF(end.x() + 6, end.y() - 9, 200, 18), align.AlignVCenter, bar.label)
            set_text_style(painter, font(11), colours.text)
            name = elided_name(bar.name, _WIDEST_NAME + 1)
            painter.drawText(
                QRectF(0, end.y() - 9, self.area.left() - 8, 18), align.AlignVCenter | align.AlignRight, name
            )
