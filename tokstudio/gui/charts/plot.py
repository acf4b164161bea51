"""The base class of the charts: a pyqtgraph plot with a title, a legend and a tooltip."""

import math
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tokstudio.analysis.curves import compact, round_step
from tokstudio.gui.theme import Theme, elided_name, font, text_width
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import STRETCH, ElidedLabel, Label, column, row

_LINE_HEIGHT = 17
_LEGEND_LINE_HEIGHT = 15
_STOPS = 41
_OUTDATED_MARK = " *"
_KEY_STEPS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_PageUp: -10,
    Qt.Key.Key_PageDown: 10,
    Qt.Key.Key_Home: -1000,
    Qt.Key.Key_End: 1000,
}


class LegendEntry(NamedTuple):
    name: str
    colour: str
    is_lossy: bool = False
    is_outdated: bool = False
    is_area: bool = False
    note: str = ""
    """Follows the name, and is never elided."""

    @property
    def flag(self) -> str:
        return f" · {tr('lossy')}" if self.is_lossy else ""


def starred_name(name: str, is_outdated: bool, width: float) -> str:
    """Elides a name, and adds the asterisk that a chart's footnote explains."""
    mark = _OUTDATED_MARK * is_outdated
    return elided_name(name, width + 1) + mark


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [compact(round(10**value) if self.is_logarithmic else value) for value in values]

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        """A logarithmic axis holds powers of ten, and has as many round sizes as there is room for."""
        if self.is_blank or not self.is_logarithmic:
            return list(super().tickValues(low, high, pixels))
        per_power = pixels / (high - low)
        digits = (1, 2, 5) if per_power > 100 else (1, 3) if per_power > 64 else (1,)
        powers = range(max(0, math.floor(low)), math.ceil(high), 1 if per_power > 30 else 2)
        ticks = (power + math.log10(digit) for power in powers for digit in digits)
        return [(1, [tick for tick in ticks if low <= tick <= high])]

    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        """One level of round steps, far enough apart to read."""
        if self.is_blank:
            return []
        least = max(1e-3, (high - low) * (52 if self.orientation == "bottom" else 24) / max(pixels, 1))
        return [(round_step(least, self.least_power), 0)]

    least_power = 0
    is_blank = False
    is_logarithmic = False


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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEY_STEPS:
            self._chart.move_pointer(_KEY_STEPS[event.key()])
        elif event.key() == Qt.Key.Key_Escape and self._chart.pointer:
            self._chart.point_at(None)
        else:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._chart.point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._chart.point_at(None)


class Chart(QWidget):
    """Names and tooltips are painted as plain text. pyqtgraph's own labels would read them as markup."""

    widest_name = 104
    """In the legend, in pixels."""

    def __init__(self, theme: Theme, title: str, y_label: str, x_label: str, key: str = "") -> None:
        super().__init__()
        self.title, self._theme, self.x_label = title, theme, x_label
        self.pointer: QPointF | None = None
        self.notice = ""
        self.legend: list[LegendEntry] = []
        self.has_outdated = False
        """Whether to show the footnote that explains an asterisk."""
        self.setObjectName("chart")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.canvas: Any = _Canvas(self)
        self.canvas.setAccessibleName(title)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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
        self.heading = row((column(ElidedLabel(title, "title"), subtitle, spacing=0), 1), spacing=4)
        """Controls that are added here stand to the right of the title."""
        self.setLayout(column(self.heading, (self.canvas, 1), spacing=0))
        theme.changed.connect(self._colour)
        self._colour()

    @property
    def area(self) -> QRectF:
        area: QRectF = self.plot.vb.sceneBoundingRect()
        return area

    def at(self, x: float, y: float) -> QPointF:
        point: QPointF = self.plot.vb.mapViewToScene(QPointF(x, y))
        return point

    def all_at(self, xs: npt.ArrayLike, ys: npt.ArrayLike) -> list[QPointF]:
        origin, unit = self.at(0, 0), self.at(1, 1) - self.at(0, 0)
        across, down = origin.x() + unit.x() * np.asarray(xs), origin.y() + unit.y() * np.asarray(ys)
        return list(map(QPointF, across.tolist(), down.tolist()))

    @staticmethod
    def opacity(is_outdated: bool) -> float:
        return 0.4 if is_outdated else 1

    def show_legend(self, legend: list[LegendEntry]) -> None:
        """Lists the entries to the right of the plot."""
        self.legend, self.has_outdated = legend, any(entry.is_outdated for entry in legend)
        widths = [text_width(self._legend_name(entry) + entry.flag, 11) for entry in legend]
        self.plot.layout.setContentsMargins(0, 10, max(widths, default=0) + 27, 0)
        self.canvas.viewport().update()

    def _legend_name(self, entry: LegendEntry) -> str:
        name = starred_name(entry.name, entry.is_outdated, self.widest_name - text_width(entry.flag, 11))
        return f"{name} · {entry.note}" if entry.note else name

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

    def stops(self) -> list[QPointF]:
        """The points, in data coordinates, that the arrow keys visit."""
        view = self.plot.vb.viewRect()
        return [QPointF(x, 0) for x in np.linspace(view.left(), view.right(), _STOPS).tolist()]

    def move_pointer(self, steps: int) -> None:
        if self.notice or not (stops := [self._place_of(stop) for stop in self.stops()]):
            return
        index = -1 if steps > 0 else len(stops)
        if pointer := self.pointer:
            # Of stops that coincide, the last in the direction of travel, or the pointer would stick there.
            order = range(len(stops))[:: -1 if steps > 0 else 1]
            index = min(order, key=lambda each: (stops[each] - pointer).manhattanLength())
        self.point_at(stops[min(max(index + steps, 0), len(stops) - 1)])
        self.canvas.setAccessibleDescription("\n".join(self.pointed_lines()))

    def pointed_lines(self) -> list[str]:
        """All that the chart says about the pointed position."""
        lines = self.tooltip_lines(self.plot.vb.mapSceneToView(self.pointer)) if self.pointer else []
        return [text for text, _ in lines]

    def _place_of(self, stop: QPointF) -> QPointF:
        place, area = self.at(stop.x(), stop.y()), self.area
        return QPointF(place.x(), min(place.y(), area.bottom()))

    def tooltip_lines(self, point: QPointF) -> list[tuple[str, str | None]]:
        """The tooltip for a point in data coordinates: each line's text, and the colour of its dot."""
        return []

    def draw_marks(self, painter: QPainter) -> None:
        """Paints labels and markers over the plot."""

    def draw_footer(self, painter: QPainter, line: QRectF) -> None:
        """Paints the x axis's label, and the footnote."""
        footnote = f"* {tr('Out of date')}" * self.has_outdated
        painter.setPen(QColor(self._theme.colours.caution))
        painter.drawText(line, Qt.AlignmentFlag.AlignRight, footnote)
        width = text_width(self.x_label, 11)
        left = min(self.area.center().x() - width / 2, line.right() - text_width(footnote, 11) - 10 - width)
        painter.setPen(QColor(self._theme.colours.secondary))
        painter.drawText(line.adjusted(max(0, left - line.left()), 0, 0, 0), self.x_label)

    def draw_over(self, painter: QPainter) -> None:
        area = self.area
        self.draw_footer(painter, QRectF(4, area.bottom() + 21, self.canvas.width() - 8, 16))
        if self.canvas.hasFocus():
            painter.save()
            painter.setPen(QPen(QColor(self._theme.colours.accent), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(self.canvas.viewport().rect()).adjusted(1, 1, -1, -1), 6, 6)
            painter.restore()
        if self.notice:
            painter.setPen(QColor(self._theme.colours.secondary))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.notice)
            return
        self.draw_marks(painter)
        self._draw_legend(painter)
        if self.pointer and (lines := self.tooltip_lines(self.plot.vb.mapSceneToView(self.pointer))):
            self._draw_tooltip(painter, self.pointer, lines)

    def draw_pointer_line(self, painter: QPainter) -> None:
        if self.pointer:
            x, area = self.pointer.x(), self.area
            painter.setPen(QColor(self._theme.colours.accent))
            painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))

    def _draw_legend(self, painter: QPainter) -> None:
        area, colours = self.area, self._theme.colours
        height = min(_LEGEND_LINE_HEIGHT, (area.bottom() + 18) / max(1, len(self.legend)))
        top = max(2, min(area.top() - 4, area.bottom() + 20 - height * len(self.legend)))
        for number, entry in enumerate(self.legend):
            middle, name = int(top + (number + 0.5) * height), self._legend_name(entry)
            thickness = 8 if entry.is_area else 3
            painter.fillRect(
                QRectF(area.right() + 10, middle - thickness // 2, 8, thickness), QColor(entry.colour)
            )
            line = QRectF(area.right() + 22, middle - 9, 300, 18)
            painter.setPen(QColor(colours.secondary if entry.is_outdated else colours.text))
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, name)
            painter.setPen(QColor(colours.bad))
            painter.drawText(
                line.translated(text_width(name, 11), 0), Qt.AlignmentFlag.AlignVCenter, entry.flag
            )

    def _draw_tooltip(self, painter: QPainter, pointer: QPointF, lines: list[tuple[str, str | None]]) -> None:
        colours, metrics = self._theme.colours, QFontMetricsF(painter.font())
        width = max(metrics.horizontalAdvance(text) + 12 * bool(dot) for text, dot in lines) + 16
        width, bottom = min(width, self.canvas.width() - 2), self.area.bottom() + 21
        height = max(12, min(_LINE_HEIGHT, (bottom - 10) / len(lines)))
        box = QRectF(pointer.x() + 12, pointer.y() + 10, width, len(lines) * height + 8)
        if box.right() > self.canvas.width():
            left = pointer.x() - 12 - width
            is_left_roomier = pointer.x() > self.canvas.width() / 2
            box.moveLeft(max(1, left) if is_left_roomier else self.canvas.width() - width - 1)
        box.moveTop(max(1, min(box.top(), bottom - box.height() - 1)))
        painter.setPen(QColor(colours.control_line))
        painter.setBrush(QColor(colours.card))
        painter.drawRoundedRect(box, 6, 6)
        for number, (text, dot) in enumerate(lines):
            line = QRectF(box.left() + 8, box.top() + 4 + number * height, width, height)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width - 15 - 12 * bool(dot))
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
