"""Compression against size, with a marker that can be dragged."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from tokstudio.gui.charts.line_chart import LineChart, value_at
from tokstudio.gui.theme import fill_rounded, font, set_text_style, text_width


class SizeChart(LineChart):
    dragged = Signal(int)

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._marker: int | None = None
        self.canvas.setCursor(Qt.CursorShape.SizeHorCursor)

    def set_marker(self, size: int) -> None:
        self._marker = size
        self.canvas.viewport().update()

    def drag_to(self, pointer: QPointF) -> None:
        size = max(1, round(self.plot.vb.mapSceneToView(pointer).x()))
        self.dragged.emit(round(size, 3 - len(str(size))))

    def draw_marks(self, painter: QPainter) -> None:
        super().draw_marks(painter)
        if self._marker is None:
            return
        area, colours, x = self.area, self._theme.colours, self.at(self._marker, 0).x()
        painter.setPen(QColor(colours.accent))
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        for each in self.series:
            if (y := value_at(each.solid, self._marker)) is not None:
                self.draw_dot(painter, self.at(self._marker, y), each.colour)
        label = f"‹ {self._marker:,} ›"
        width = text_width(label, 11, bold=True) + 14
        pill = QRectF(x - width / 2, area.bottom() - 24, width, 18)
        fill_rounded(painter, pill, 9, colours.accent)
        set_text_style(painter, font(11, bold=True), colours.on_accent)
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, label)
        painter.setFont(font(11))
