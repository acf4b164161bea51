"""The base class of the charts: a pyqtgraph plot with a title, series names and a tooltip."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from tokstudio.analysis.curves import compact, round_step
from tokstudio.gui.theme import Theme, font
from tokstudio.gui.widgets.basics import STRETCH, ElidedLabel, Label, column, row

_LINE_HEIGHT = 17


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [compact(value) for value in values]

    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        """One level of round steps, far enough apart to read."""
        if self.is_blank:
            return []
        least = max(1e-3, (high - low) * (52 if self.orientation == "bottom" else 24) / max(pixels, 1))
        return [(round_step(least, self.least_power), 0)]

    least_power = 0
    is_blank = False


class _Canvas(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, chart: "Chart") -> None:
        super().__init__(axisItems={side: _Axis(side) for side in ("left", "bottom")}, enableMenu=False)
        self._chart = chart

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(11))
        self._chart.draw_over(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._chart.point_at(None if event.buttons() else event.position())
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._chart.drag_to(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._chart.point_at(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._chart.point_at(None)


class Chart(QWidget):
    """Names and tooltips are painted as plain text. pyqtgraph's own labels would read them as markup."""

    def __init__(self, theme: Theme, title: str, y_label: str, x_label: str, key: str = "") -> None:
        super().__init__()
        self.title, self._theme, self._x_label = title, theme, x_label
        self.pointer: QPointF | None = None
        self.notice = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.canvas: Any = _Canvas(self)
        self.canvas.setAccessibleName(title)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.canvas.setViewportUpdateMode(self.canvas.ViewportUpdateMode.FullViewportUpdate)
        self.plot = self.canvas.getPlotItem()
        self.plot.hideButtons()
        self.plot.setMouseEnabled(False, False)
        self.plot.disableAutoRange()
        self.plot.getAxis("left").setWidth(34)
        self.plot.getAxis("bottom").setHeight(38 if x_label else 22)
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setStyle(
                tickFont=font(11), tickLength=0, tickAlpha=0, hideOverlappingLabels=False
            )
        self.subtitle = ElidedLabel(y_label, "secondary")
        subtitle = row(self.subtitle, STRETCH, Label(key, "secondary"))
        self.setLayout(column(ElidedLabel(title, "title"), subtitle, self.canvas, spacing=0))
        theme.changed.connect(self._colour)
        self._colour()

    @property
    def area(self) -> QRectF:
        area: QRectF = self.plot.vb.sceneBoundingRect()
        return area

    def at(self, x: float, y: float) -> QPointF:
        point: QPointF = self.plot.vb.mapViewToScene(QPointF(x, y))
        return point

    def show_grid(self, whole_numbers: bool) -> None:
        self.plot.getAxis("left").least_power = 0 if whole_numbers else -2
        self.plot.getAxis("left").setGrid(255)
        self.plot.getAxis("left").setStyle(tickAlpha=255)
        self.plot.getAxis("left").setZValue(-1000)

    def scale_pens(self, factor: float) -> None:
        """A curve's width is in device pixels, so it does not grow with a picture's scale by itself."""

    def drag_to(self, pointer: QPointF) -> None:
        """Called while the pointer is dragged."""

    def set_notice(self, notice: str) -> None:
        """Shows a message instead of the data, and hides the axis labels."""
        self.notice = notice
        for side in ("left", "bottom"):
            axis = self.plot.getAxis(side)
            if axis.is_blank != bool(notice):
                axis.is_blank, axis.picture = bool(notice), None

    def point_at(self, pointer: QPointF | None) -> None:
        self.pointer = pointer if pointer and self.area.adjusted(-4, -4, 4, 4).contains(pointer) else None
        self.canvas.viewport().update()

    def tooltip_lines(self, point: QPointF) -> list[tuple[str, str | None]]:
        """The tooltip for a point in data coordinates: each line's text, and the colour of its dot."""
        return []

    def draw_marks(self, painter: QPainter) -> None:
        """Paints labels and markers over the plot."""

    def draw_over(self, painter: QPainter) -> None:
        area = self.area
        painter.setPen(QColor(self._theme.colours.secondary))
        under = QRectF(area.left() - 40, area.bottom() + 21, area.width() + 80, 16)
        painter.drawText(under, Qt.AlignmentFlag.AlignCenter, self._x_label)
        if self.notice:
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.notice)
            return
        self.draw_marks(painter)
        if self.pointer and (lines := self.tooltip_lines(self.plot.vb.mapSceneToView(self.pointer))):
            self._draw_tooltip(painter, self.pointer, lines)

    def _draw_tooltip(self, painter: QPainter, pointer: QPointF, lines: list[tuple[str, str | None]]) -> None:
        colours, metrics = self._theme.colours, QFontMetricsF(painter.font())
        width = max(metrics.horizontalAdvance(text) + 12 * bool(dot) for text, dot in lines) + 16
        box = QRectF(pointer.x() + 12, pointer.y() + 10, width, len(lines) * _LINE_HEIGHT + 8)
        if box.right() > self.canvas.width():
            box.moveLeft(max(1, pointer.x() - 12 - width))
        box.moveTop(max(1, min(box.top(), self.canvas.height() - box.height() - 1)))
        painter.setPen(QColor(colours.control_line))
        painter.setBrush(QColor(colours.card))
        painter.drawRoundedRect(box, 6, 6)
        for number, (text, dot) in enumerate(lines):
            line = QRectF(box.left() + 8, box.top() + 4 + number * _LINE_HEIGHT, width, _LINE_HEIGHT)
            if dot:
                self.draw_dot(painter, QPointF(line.left() + 4, line.center().y()), dot)
            painter.setPen(QColor(colours.text if dot else colours.secondary))
            painter.drawText(line.translated(12 * bool(dot), 0), Qt.AlignmentFlag.AlignVCenter, text)

    def draw_dot(self, painter: QPainter, centre: QPointF, colour: str) -> None:
        painter.setPen(QColor(self._theme.colours.card))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(centre, 4, 4)

    def _colour(self) -> None:
        colours = self._theme.colours
        self.canvas.setBackground(colours.card)
        for side, line in (("left", colours.card), ("bottom", colours.control_line)):
            self.plot.getAxis(side).setPen(line)
            self.plot.getAxis(side).setTextPen(colours.secondary)
            self.plot.getAxis(side).setTickPen(colours.grid)
