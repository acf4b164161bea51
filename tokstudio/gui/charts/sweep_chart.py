"""A sweep's bytes per token at each size that was measured, on a logarithmic axis."""

import itertools
import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from tokstudio.analysis.curves import compact
from tokstudio.gui.charts.plot import Chart, LegendEntry
from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr

_MOST_TICKS = 4
"""More sizes than this would overlap as labels, so the axis then shows round ones."""
_LEAST_TICK_GAP = 0.15
"""So would sizes that are closer than this, in powers of ten."""


class SweepPoint(NamedTuple):
    size: int
    bytes_per_token: float
    is_exact: bool
    is_best: bool
    note: str


class SweepSeries(NamedTuple):
    name: str
    colour: str
    points: list[SweepPoint]


class SweepChart(Chart):
    widest_name = 160

    def __init__(self, theme: Theme) -> None:
        titles = (tr("Compression on unseen text"), tr("Bytes per token"), tr("Vocabulary size"))
        super().__init__(theme, *titles, tr("◉ best   ○ not exact"))
        self.series: list[SweepSeries] = []
        self.plot.getAxis("bottom").is_logarithmic = True
        self.plot.getAxis("left").setWidth(28)
        self.show_grid(whole_numbers=False)

    def show_series(self, series: list[SweepSeries], sizes: set[int], is_outdated: bool) -> None:
        """The x axis spans all `sizes`, so that it stays still while the points arrive."""
        self.series = sorted(
            (each for each in series if each.points), key=lambda each: -max(each.points).bytes_per_token
        )
        self.set_notice("" if self.series else tr("No results yet."))
        if ratios := [point.bytes_per_token for each in self.series for point in each.points]:
            left, right = math.log10(min(sizes)), math.log10(max(sizes))
            across = max(0.08 * (right - left), (0.7 - right + left) / 2)
            up = max(0.1, 0.08 * (max(ratios) - min(ratios)))
            self.plot.setRange(
                xRange=(left - across, right + across), yRange=(min(ratios) - up, max(ratios) + up), padding=0
            )
        ticks = [(math.log10(size), compact(size)) for size in self._sizes]
        are_apart = all(after[0] - before[0] > _LEAST_TICK_GAP for before, after in itertools.pairwise(ticks))
        self.plot.getAxis("bottom").setTicks([ticks] if len(ticks) <= _MOST_TICKS and are_apart else None)
        self.show_legend(
            [LegendEntry(each.name, each.colour, is_outdated=is_outdated) for each in self.series]
        )

    @property
    def _sizes(self) -> list[int]:
        return sorted({point.size for each in self.series for point in each.points})

    def stops(self) -> list[QPointF]:
        return [QPointF(math.log10(size), 0) for size in self._sizes]

    def tooltip_lines(self, point: QPointF) -> list[tuple[str, str | None]]:
        if not self.series:
            return []
        size = min(self._sizes, key=lambda size: abs(math.log10(size) - point.x()))
        found = [(each, own) for each in self.series for own in each.points if own.size == size]
        found.sort(key=lambda pair: -pair[1].bytes_per_token)
        return [
            (tr("{size:,.0f} pieces", size=size), None),
            *((f"{each.name}: {own.bytes_per_token:.2f} · {own.note}", each.colour) for each, own in found),
        ]

    def draw_marks(self, painter: QPainter) -> None:
        self.draw_pointer_line(painter)
        painter.save()
        painter.setOpacity(self.opacity(self.has_outdated))
        for each in reversed(self.series):
            colour = QColor(each.colour)
            centres = [self.at(math.log10(point.size), point.bytes_per_token) for point in each.points]
            if all(point.is_exact for point in each.points):
                painter.setPen(QPen(colour, 2))
            else:
                painter.setPen(QPen(colour, 1.5, Qt.PenStyle.DotLine))
            painter.drawPolyline(QPolygonF(centres))
            painter.setPen(QPen(colour, 1.5))
            for point, centre in zip(each.points, centres, strict=True):
                if point.is_best:
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawEllipse(centre, 6.5, 6.5)
                painter.setBrush(colour if point.is_exact else QColor(self._theme.colours.card))
                painter.drawEllipse(centre, 3, 3)
        painter.restore()
