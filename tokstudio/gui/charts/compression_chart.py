"""Bytes per token against the vocabulary size, on a logarithmic axis."""

import math
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from tokstudio.analysis.curves import Compression
from tokstudio.gui.charts.line_chart import value_at
from tokstudio.gui.charts.plot import Chart, LegendEntry
from tokstudio.gui.theme import text_width
from tokstudio.gui.translation import tr

_SNAP_PIXELS = 3


class CompressionSeries(NamedTuple):
    name: str
    colour: str
    curve: Compression
    """A single point for a tokenizer whose size is fixed."""
    size: int
    """The tokenizer's current size."""
    is_outdated: bool = False
    drops_spacing: bool = False
    transition: int | None = None

    def ratio_at(self, size: int) -> float:
        return value_at(self.curve.points, size) or 0

    def rank_at(self, size: int) -> tuple[bool, bool, float]:
        """Sorts the best first. Dropping text or spacing saves tokens, so those that do so come last."""
        return self.curve.is_lossy_at(size), self.drops_spacing, -self.ratio_at(size)


class CompressionChart(Chart):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.series: list[CompressionSeries] = []
        self.plot.getAxis("bottom").is_logarithmic = True
        self.plot.getAxis("left").setWidth(26)
        self.show_grid(whole_numbers=False)

    def show_series(self, series: list[CompressionSeries], reach: int) -> None:
        """The x axis spans at least `reach`, so that it stays still while a run grows."""
        self.series = series = sorted(series, key=lambda each: each.rank_at(each.size))
        if series:
            sizes, ratios = np.concatenate([each.curve.points for each in series], axis=1)
            # A word list starts at one piece, which would leave the other curves a corner of the chart.
            starts = [max(each.curve.points.x[0], min(100, each.size / 10)) for each in series]
            left, right = math.log10(max(1, min(starts))), math.log10(max(reach, sizes.max()))
            margin = max(0.04 * (right - left), (0.7 - right + left) / 2)
            self.plot.setRange(
                xRange=(left - margin, right + margin),
                yRange=(max(0, math.ceil(ratios.min()) - 1), 1.08 * ratios.max()),
                padding=0,
            )
        self.show_legend(
            [
                LegendEntry(each.name, each.colour, each.curve.is_lossy_at(each.size), each.is_outdated)
                for each in series
            ]
        )

    def stops(self) -> list[QPointF]:
        dots = [QPointF(math.log10(size), 0) for size in {each.size for each in self.series}]
        between = [
            stop for stop in super().stops() if self.tooltip_lines(stop) and not self._dots_near(stop.x())
        ]
        return sorted([*between, *dots], key=QPointF.x)

    def _dots_near(self, x: float) -> list[CompressionSeries]:
        near = _SNAP_PIXELS * self.plot.vb.viewRect().width() / max(1, self.area.width())
        return [each for each in self.series if abs(math.log10(each.size) - x) <= near]

    def tooltip_lines(self, point: QPointF) -> list[tuple[str, str | None]]:
        dots = self._dots_near(point.x())
        pointed = round(10 ** point.x())
        size = min((each.size for each in dots), key=lambda size: abs(size - pointed), default=pointed)
        near = {each.size for each in dots}
        sized = [(each, each.size if each.size in near else size) for each in self.series]
        lines: list[tuple[str, str | None]] = [(tr("{size:,.0f} pieces", size=size), None)]
        for each, own_size in sorted(sized, key=lambda pair: pair[0].rank_at(pair[1])):
            if (ratio := value_at(each.curve.points, own_size)) is not None:
                parts = [f"{each.name}: {ratio:.2f}"]
                parts += [tr("{size:,.0f} pieces", size=own_size)] * (own_size != size)
                if each.curve.is_lossy_at(own_size):
                    parts.append(tr("lossy"))
                elif each.drops_spacing:
                    parts.append(tr("≠ Spacing"))
                if each.transition and own_size > each.transition:
                    parts.append(tr("across spaces after {size:,}", size=each.transition))
                lines.append((" · ".join(parts + [tr("Out of date")] * each.is_outdated), each.colour))
        return lines if len(lines) > 1 else []

    def draw_marks(self, painter: QPainter) -> None:
        self.draw_pointer_line(painter)
        painter.save()
        painter.setClipRect(self.area.adjusted(0, -8, 8, 0))
        for each in reversed(self.series):
            painter.setOpacity(self.opacity(each.is_outdated))
            self._draw_curve(painter, each)
            self._draw_transition(painter, each)
        for each in reversed(self.series):
            painter.setOpacity(self.opacity(each.is_outdated))
            self._draw_size(painter, each)
        painter.restore()
        if lossy := next((each for each in self.series if each.curve.is_lossy_at(each.size)), None):
            dot = self.at(math.log10(lossy.size), lossy.ratio_at(lossy.size))
            left = min(dot.x() - 8, self.area.right() - 24)
            painter.setPen(QColor(self._theme.colours.bad))
            painter.drawText(QPointF(left, dot.y() + 16), tr("lossy"))

    def _draw_curve(self, painter: QPainter, series: CompressionSeries) -> None:
        sizes, ratios = series.curve.points
        boundary = min(max(series.curve.lossless_from, sizes[0]), sizes[-1])
        lossy, lossless = (
            np.append(sizes[sizes < boundary], boundary),
            np.append(boundary, sizes[sizes > boundary]),
        )
        for part, width, style in ((lossy, 1.5, Qt.PenStyle.DotLine), (lossless, 2, Qt.PenStyle.SolidLine)):
            painter.setPen(QPen(QColor(series.colour), width, style))
            line = self.all_at(np.log10(np.maximum(part, 1)), np.interp(part, sizes, ratios))
            painter.drawPolyline(QPolygonF(line))

    def _draw_transition(self, painter: QPainter, series: CompressionSeries) -> None:
        if not series.transition:
            return
        x, label = self.at(math.log10(series.transition), 0).x(), tr("Transition")
        painter.setPen(QPen(QColor(series.colour), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(x, self.area.top()), QPointF(x, self.area.bottom()))
        painter.setPen(QColor(self._theme.colours.secondary))
        left = x - text_width(label, 11) - 4
        painter.drawText(QPointF(left if left > self.area.left() else x + 4, self.area.bottom() - 5), label)

    def _draw_size(self, painter: QPainter, series: CompressionSeries) -> None:
        """A dot on a curve, or a diamond for a fixed size. Either is hollow if text is lost."""
        if (ratio := value_at(series.curve.points, series.size)) is None:
            return
        centre, card = self.at(math.log10(series.size), ratio), self._theme.colours.card
        is_lossy = series.curve.is_lossy_at(series.size)
        painter.setPen(QPen(QColor(series.colour), 1.5) if is_lossy else QPen(QColor(card)))
        painter.setBrush(QColor(card if is_lossy else series.colour))
        if len(series.curve.points.x) > 1:
            painter.drawEllipse(centre, 4, 4)
        else:
            corners = ((0, -6), (6, 0), (0, 6), (-6, 0))
            painter.drawPolygon(QPolygonF([centre + QPointF(*corner) for corner in corners]))
