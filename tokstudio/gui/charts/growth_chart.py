"""What a vocabulary is made of, as stacked areas. It can show curves instead."""

from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from tokstudio.analysis.composition import OTHER, Breakdown, Composition
from tokstudio.gui.charts.line_chart import LineChart, Series
from tokstudio.gui.charts.plot import LegendEntry
from tokstudio.gui.theme import text_width
from tokstudio.gui.translation import tr
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.display import one_line

_MOST_BANDS = 6
_LISTED_PIECES = 12


class Band(NamedTuple):
    name: str
    colour: str
    group: int
    counts: Int64Array


class GrowthChart(LineChart):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.bands: list[Band] = []
        self.overtaken_at: int | None = None
        """The size at which Chinese words overtake single characters, while the bands are scripts."""
        self.transition: int | None = None
        """The size beyond which pieces may cross spaces."""
        self._shown: tuple[Composition, Breakdown] | None = None
        self._sizes = np.zeros(0, np.int64)
        self._size: int | None = None

    def show_series(self, series: list[Series], x_reach: float, floor: float = 0) -> None:
        self.bands, self._shown, self.overtaken_at = [], None, None
        super().show_series(series, x_reach, floor)

    def show_bands(
        self, composition: Composition, by_script: bool, size: int | None, reach: int, is_outdated: bool
    ) -> None:
        """A line marks `size`. The axes span at least `reach`, so that they stay still while a run grows."""
        self.show_series([], 0)
        breakdown = (composition.by_script if by_script else composition.by_kind).limited_to(_MOST_BANDS)
        self._shown, self._size, self._sizes = (composition, breakdown), size, composition.sizes
        self.overtaken_at = composition.chinese_words_overtake_at() if by_script else None
        colours = self._theme.colours
        for group, name in enumerate(breakdown.names):
            if len(places := np.flatnonzero(breakdown.groups == group)):
                # A kind keeps its colour from one tokenizer to the next. There are too many scripts for that.
                number = len(self.bands) if by_script else group
                colour = colours.control_line if name == OTHER else colours.bands[number]
                self.bands.append(
                    Band(tr(breakdown.names[group]), colour, group, np.searchsorted(places, self._sizes))
                )
        right = max(reach, len(composition.order), 1)
        left = min(composition.smallest, right - 1)
        if len(self._sizes) == 1:
            self._sizes = np.array([left, len(composition.order)])
        self.plot.setRange(xRange=(left, right), yRange=(0, 1.02 * right), padding=0)
        self.show_legend([LegendEntry(band.name, band.colour, is_area=True) for band in reversed(self.bands)])
        self.has_outdated = is_outdated

    def stops(self) -> list[QPointF]:
        marked = [
            QPointF(size, 0)
            for size in (self.overtaken_at, self.transition, self._size)
            if size and self._shown
        ]
        return sorted([*super().stops(), *marked], key=QPointF.x)

    def tooltip_lines(self, point: QPointF) -> list[tuple[str, str | None]]:
        if self._shown is None:
            return super().tooltip_lines(point)
        composition, breakdown = self._shown
        size = _size_at(composition, point)
        counts = breakdown.counts_at(size)
        return [
            (tr("{size:,.0f} pieces", size=size), None),
            *((f"{band.name}: {counts[band.group]:,}", band.colour) for band in reversed(self.bands)),
        ]

    def pointed_lines(self) -> list[str]:
        return [*super().pointed_lines(), *filter(None, [self._pointed_pieces()])]

    def _pointed_pieces(self) -> str:
        if not (self._shown and self.pointer):
            return ""
        composition = self._shown[0]
        size = _size_at(composition, self.plot.vb.mapSceneToView(self.pointer))
        pieces = (
            one_line(piece, 14).replace(" ", "␣") for piece in composition.last_pieces(size, _LISTED_PIECES)
        )
        return tr("Added here: {pieces}", pieces="   ".join(pieces))

    def draw_footer(self, painter: QPainter, line: QRectF) -> None:
        """The pieces stand under the plot, since a tooltip with them would cover it."""
        if pieces := self._pointed_pieces():
            painter.setPen(QColor(self._theme.colours.text))
            painter.drawText(
                line, painter.fontMetrics().elidedText(pieces, Qt.TextElideMode.ElideRight, int(line.width()))
            )
        else:
            super().draw_footer(painter, line)

    def draw_marks(self, painter: QPainter) -> None:
        if self._shown is None:
            super().draw_marks(painter)
            return
        area, colours = self.area, self._theme.colours
        tops = np.cumsum([np.broadcast_to(band.counts, self._sizes.shape) for band in self.bands], axis=0)
        corners = [self.at(self._sizes[-1], 0), self.at(self._sizes[0], 0)]
        painter.setPen(Qt.PenStyle.NoPen)
        for band, top in zip(reversed(self.bands), tops[::-1], strict=True):
            painter.setBrush(QColor(band.colour))
            painter.drawPolygon(QPolygonF([*self.all_at(self._sizes, top), *corners]))
        if self.has_outdated:
            veil = QColor(colours.card)
            veil.setAlphaF(1 - self.opacity(True))
            painter.fillRect(area, veil)
        if self._size and self._size < self._sizes[-1]:
            painter.setPen(QColor(colours.text))
            painter.drawLine(self.at(self._size, 0), self.at(self._size, self._size))
            self.draw_dot(painter, self.at(self._size, self._size), colours.text)
        if self.overtaken_at:
            label = tr("Chinese words lead from {size:,}", size=self.overtaken_at)
            self._draw_threshold(painter, self.overtaken_at, label)
        elif self.transition:
            self._draw_threshold(painter, self.transition, tr("Transition at {size:,}", size=self.transition))
        self.draw_pointer_line(painter)

    def _draw_threshold(self, painter: QPainter, size: int, label: str) -> None:
        area, x, width = self.area, self.at(size, 0).x(), text_width(label, 11)
        painter.setPen(QPen(QColor(self._theme.colours.text), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(x, area.top() + 9), QPointF(x, area.bottom()))
        left = max(area.left(), min(x - width / 2, area.right() - width))
        painter.drawText(QRectF(left, area.top() - 7, width + 2, 15), Qt.AlignmentFlag.AlignVCenter, label)


def _size_at(composition: Composition, point: QPointF) -> int:
    return min(max(round(point.x()), composition.smallest), len(composition.order))
