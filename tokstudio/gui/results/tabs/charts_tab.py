"""Vocabulary growth, compression, and the token counts of the text."""

import numpy as np
from PySide6.QtGui import QShowEvent

from tokstudio.analysis.curves import Points, as_points
from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.gui.charts.bar_chart import Bar, BarChart
from tokstudio.gui.charts.line_chart import LineChart, Series, value_at
from tokstudio.gui.charts.plot import Chart
from tokstudio.gui.results.tab import Tab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import row
from tokstudio.gui.widgets.status_text import badge_text
from tokstudio.gui.workers.threads import debouncer
from tokstudio.project.panel import Status, TrainingPanel
from tokstudio.trainers.history import TrainingProgress

_REDRAW_MS = 70
_DEBOUNCE_MS = 400


def _size_at(series: Series, step: float) -> str:
    size = value_at(series.solid, step)
    return "" if size is None else tr("{size:,.0f} pieces", size=size)


def _compression_at(series: Series, size: float) -> str:
    text, corpus = value_at(series.solid, size), value_at(series.dashed, size)
    if corpus is None:
        return "" if text is None else tr("{text:.2f} on this text, at its own size", text=text)
    if text is None:
        return tr("{corpus:.2f} on the corpus", corpus=corpus)
    return tr("{text:.2f} on this text, {corpus:.2f} on the corpus", text=text, corpus=corpus)


class ChartsTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme = session.theme
        growth = (tr("Vocabulary growth"), tr("Pieces in the vocabulary"), tr("Training step"))
        self.growth = LineChart(theme, *growth, describe=_size_at, whole_numbers=True)
        ratio = (tr("Compression ratio"), tr("Bytes per token"), tr("Vocabulary size"))
        key = tr("━ this text   ╌ corpus")
        self.compression = LineChart(theme, *ratio, key, describe=_compression_at, whole_numbers=False)
        self.counts = BarChart(theme, tr("Tokens for this text"), tr("Fewer is cheaper"), tr("Tokens"))
        self.charts = [self.growth, self.compression, self.counts]
        self.setLayout(row(*zip(self.charts, (33, 39, 28), strict=True), spacing=28, margins=(16, 10, 16, 6)))
        self._due: list[Chart] = []
        self._redraw = debouncer(session.view_workers, _REDRAW_MS, self._draw_next)
        # As with the curves, a loaded model's line is redrawn after a pause in typing.
        self._debounce = debouncer(session.view_workers, _DEBOUNCE_MS, self._want_curves)
        for signal in (session.panels.panel_changed, session.panels.members_changed, theme.changed):
            signal.connect(self._want_curves)
            signal.connect(self._want_bars)
        session.chart_data.changed.connect(self._want_curves)
        session.analysis.totals_changed.connect(self._want_levels)
        session.analysis.totals_changed.connect(self._want_bars)

    def showEvent(self, event: QShowEvent) -> None:
        for chart in self.charts:
            self._draw(chart)

    def _want(self, *charts: Chart) -> None:
        if self.isVisible():
            self._due += [chart for chart in charts if chart not in self._due]
            if not self._redraw.isActive():
                self._redraw.start()

    def _want_curves(self) -> None:
        self._want(self.growth, self.compression)

    def _want_bars(self) -> None:
        self._want(self.counts)

    def _want_levels(self) -> None:
        if not all(panel.chart_history for panel in self._session.panels.shown):
            self._debounce.start()

    def _draw_next(self) -> None:
        """Draws one chart at a time. Drawing all at once would stall the window during training."""
        self._draw(self._due.pop(0))
        if self._due:
            self._redraw.start()

    def _draw(self, chart: Chart) -> None:
        if not isinstance(chart, LineChart):
            self._draw_bars()
            return
        growth, compression, goals = [], [], [0]
        for panel in self._session.panels.shown:
            curves = self._session.chart_data.curves.get(panel)
            colour = self._session.theme.colours.identity(panel.colour)
            if isinstance(panel.progress, TrainingProgress) and (falling := panel.progress.growth):
                growth.append(Series(panel.name, colour, as_points(falling), None, int(falling.x[-1])))
                continue
            result = self._session.analysis.result(panel)
            if not panel.chart_history and isinstance(result, MeasuredEncoding) and result.bytes_per_token:
                level = Points(np.array([0, 1]), np.full(2, result.bytes_per_token))
                compression.append(Series(panel.name, colour, level, None, None, is_level=True))
            if curves is None:
                continue
            size = panel.tokenizer.vocab_size if panel.tokenizer else None
            if isinstance(panel, TrainingPanel) and panel.status is Status.WORKING and panel.partial_run:
                size = int(curves.growth.y[-1])
                goals.append(panel.size)
            growth.append(Series(panel.name, colour, curves.growth, None, size and curves.step_at(size)))
            compression.append(
                Series(panel.name, colour, curves.text_compression, curves.corpus_compression, size)
            )
        series = growth if chart is self.growth else compression
        chart.set_notice("" if series else tr("Curves appear here as a tokenizer trains."))
        chart.show_series(series, max(goals))

    def _draw_bars(self) -> None:
        bars = []
        for panel in self._session.panels.shown:
            result = self._session.analysis.result(panel)
            if isinstance(result, MeasuredEncoding) and result.tokens.text:
                count, colour = len(result.tokens), self._session.theme.colours.identity(panel.colour)
                loses = result.fidelity.characters_lost > 0
                label = tr("{count:,} · lossy", count=count) if loses else f"{count:,}"
                bar = Bar(panel.name, colour, count, label, badge_text(result.fidelity), loses)
                if self._session.analysis.looks_stale(panel):
                    bar = Bar(panel.name, self._session.theme.colours.track, count, "…", tr("Counting…"))
                bars.append(bar)
        self.counts.set_notice("" if bars else tr("Counts appear here for the text above."))
        if bars != self.counts.bars or not bars:
            self.counts.show_bars(bars)
