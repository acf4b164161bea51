"""A horizontal bar for each tokenizer."""

from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from tokstudio.gui.charts.plot import Chart, starred_name
from tokstudio.gui.theme import font, set_text_style, text_width

_WIDEST_NAME = 96


class Bar(NamedTuple):
    name: str
    colour: str
    value: float
    label: str
    remark: str
    is_flagged: bool = False
    """Draws the bar hollow, with a red label."""
    is_outdated: bool = False

    @property
    def shown_name(self) -> str:
        return starred_name(self.name, self.is_outdated, _WIDEST_NAME)


class BarChart(Chart):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.bars: list[Bar] = []
        self._item = pg.BarGraphItem(x0=[0], y=[0], width=[0], height=0)
        self.plot.addItem(self._item)
        self.plot.invertY(True)
        self.plot.getAxis("left").setTicks([[]])

    def show_bars(self, bars: list[Bar]) -> None:
        self.bars, self.has_outdated = bars, any(bar.is_outdated for bar in bars)
        colours = [QColor(bar.colour) for bar in bars]
        for colour, bar in zip(colours, bars, strict=True):
            colour.setAlphaF(self.opacity(bar.is_outdated))
        self._item.setVisible(bool(bars))
        if bars:
            self._item.setOpts(
                x0=[0] * len(bars),
                y=list(range(len(bars))),
                width=[bar.value for bar in bars],
                height=min(0.55, 0.16 * len(bars)),
                brushes=[
                    pg.mkBrush(None if bar.is_flagged else colour)
                    for bar, colour in zip(bars, colours, strict=True)
                ],
                pens=[pg.mkPen(bar.colour if bar.is_flagged else None) for bar in bars],
            )
        names = max((text_width(bar.shown_name, 11) for bar in bars), default=0)
        labels = max((text_width(bar.label, 12, True) for bar in bars), default=0)
        self.plot.getAxis("left").setWidth(names + 10)
        self.plot.layout.setContentsMargins(0, 10, labels + 10, 0)
        longest = max([1, *(bar.value for bar in bars)])
        self.plot.setRange(xRange=(0, longest), yRange=(-0.5, max(1, len(bars)) - 0.5), padding=0)
        self.canvas.viewport().update()

    def stops(self) -> list[QPointF]:
        return [QPointF(0, index) for index in range(len(self.bars))]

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
            painter.drawText(
                QRectF(0, end.y() - 9, self.area.left() - 8, 18),
                align.AlignVCenter | align.AlignRight,
                bar.shown_name,
            )
