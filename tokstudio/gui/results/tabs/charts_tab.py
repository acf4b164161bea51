"""Vocabulary growth, compression, and the token counts of the text."""

from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from tokstudio.analysis.curves import Compression, RunCurves, as_points
from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.gui.charts.bar_chart import Bar, BarChart
from tokstudio.gui.charts.compression_chart import CompressionChart, CompressionSeries
from tokstudio.gui.charts.growth_chart import GrowthChart
from tokstudio.gui.charts.line_chart import Series, value_at
from tokstudio.gui.charts.plot import Chart
from tokstudio.gui.results.tab import Tab
from tokstudio.gui.state.chart_data import ChosenComposition, CorpusPoints
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import row
from tokstudio.gui.widgets.fields import choice_field
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.segmented import SegmentedControl
from tokstudio.gui.widgets.status_text import badge_text
from tokstudio.gui.workers.threads import debouncer
from tokstudio.project.panel import Panel, Status, TrainingPanel
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.trainers.history import TrainingProgress
from tokstudio.utils.errors import phrase

_REDRAW_MS = 70
_DEBOUNCE_MS = 400
_ROOM_FOR_THREE = 760
_NARROWEST_PICKER = 120


class GrowthView(Enum):
    KIND = phrase("By kind")
    SCRIPT = phrase("By script")
    STEP = phrase("By step")
    LANGUAGE = phrase("By language")


def _goal_of(panel: Panel) -> int:
    """The target size of a run in progress, or 0."""
    if isinstance(panel, TrainingPanel) and panel.status is Status.WORKING and panel.partial_run:
        return panel.size
    return 0


def _size_of(panel: Panel, curves: RunCurves) -> int:
    """The panel's size, or the size that its run has reached."""
    sizes = curves.corpus_compression.points.x
    chosen = panel.tokenizer.vocab_size if panel.tokenizer and not _goal_of(panel) else sizes[-1]
    return int(min(max(chosen, sizes[0]), sizes[-1]))


def _drops_spacing(panel: Panel) -> bool:
    """Whether the tokenizer marks only word boundaries, and so cannot restore the white space."""
    unspaced = (Notation.WORDS, Notation.END_MARK, Notation.CONTINUATION)
    return panel.tokenizer is not None and panel.tokenizer.vocabulary.notation in unspaced


class ChartsTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme = session.theme
        growth = (tr("Vocabulary growth"), tr("Pieces"), tr("Vocabulary size"))
        self.growth = GrowthChart(theme, *growth, describe=self._describe_growth, whole_numbers=True)
        ratio = (tr("Compression ratio"), tr("Bytes per token"), tr("Vocabulary size (log scale)"))
        self.compression = CompressionChart(theme, *ratio)
        self.counts = BarChart(theme, tr("Tokens for this text"), tr("Fewer is cheaper"), tr("Tokens"))
        self.charts = [self.growth, self.compression, self.counts]
        self._add_controls()
        self.setLayout(row(*zip(self.charts, (44, 34, 22), strict=True), spacing=20, margins=(16, 8, 16, 4)))
        self._composition = ChosenComposition(session.view_workers)
        self._corpus_points = CorpusPoints(session.view_workers)
        self._due: list[Chart] = []
        self._redraw = debouncer(session.view_workers, _REDRAW_MS, self._draw_next)
        # As with the curves, a loaded model's point is redrawn after a pause in typing.
        self._debounce = debouncer(session.view_workers, _DEBOUNCE_MS, self._want_compression)
        for signal in (session.panels.panel_changed, session.panels.members_changed, theme.changed):
            signal.connect(self._want_curves)
            signal.connect(self._want_bars)
        session.chart_data.changed.connect(self._want_curves)
        self._composition.changed.connect(self._want_growth)
        self._corpus_points.changed.connect(self._want_compression)
        session.corpus.changed.connect(self._want_points)
        session.analysis.totals_changed.connect(self._want_points)
        session.analysis.totals_changed.connect(self._want_bars)

    def _add_controls(self) -> None:
        self.picker = PanelPicker(self._session, tr("Tokenizer"), lambda panel: True).share_choice()
        self.picker.changed.connect(self._want_growth)
        self.growth_view = choice_field(
            tr("Vocabulary growth"), [(tr(view.value), view) for view in GrowthView]
        )
        self.growth_view.currentIndexChanged.connect(self._want_growth)
        titles = {True: tr("Corpus"), False: tr("Text")}
        self.on_corpus = SegmentedControl(self._session.theme, titles, lambda _: self._want_compression())
        self.on_corpus.buttons[True].setChecked(True)
        # A long name must not crowd out the title, so the picker grows only into spare room.
        self.picker.setMinimumWidth(_NARROWEST_PICKER)
        self.picker.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.growth.heading.setStretch(0, 0)
        self.growth.heading.addStretch(1)
        self.growth.heading.addWidget(self.picker, 100)
        self.growth.heading.addWidget(self.growth_view)
        self.compression.heading.addWidget(self.on_corpus, alignment=Qt.AlignmentFlag.AlignVCenter)

    def showEvent(self, event: QShowEvent) -> None:
        for chart in self.charts:
            self._draw(chart)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A narrow tab, as beside a lesson, does without the counts, which the token cards show too."""
        self.counts.setVisible(self.width() >= _ROOM_FOR_THREE)

    def _want(self, *charts: Chart) -> None:
        if self.isVisible():
            self._due += [chart for chart in charts if chart not in self._due]
            if not self._redraw.isActive():
                self._redraw.start()

    def _want_curves(self) -> None:
        self._want(self.growth, self.compression)

    def _want_growth(self) -> None:
        self._want(self.growth)

    def _want_compression(self) -> None:
        self._want(self.compression)

    def _want_bars(self) -> None:
        self._want(self.counts)

    def _want_points(self) -> None:
        if not all(panel.chart_history for panel in self._session.panels.shown):
            self._debounce.start()

    def _draw_next(self) -> None:
        """Draws one chart at a time. Drawing all at once would stall the window during training."""
        self._draw(self._due.pop(0))
        if self._due:
            self._redraw.start()

    def _draw(self, chart: Chart) -> None:
        if chart is self.counts:
            self._draw_bars()
        elif chart is self.compression:
            self._draw_compression()
        else:
            view = self.growth_view.currentData()
            self.picker.setVisible(view is not GrowthView.STEP and self.picker.panel is not None)
            if view is GrowthView.STEP:
                self._draw_steps()
            elif view is GrowthView.LANGUAGE:
                self._draw_languages()
                return
            else:
                self._draw_composition(by_script=view is GrowthView.SCRIPT)
            self.growth.subtitle.setText(
                tr("Pieces") + " *" * bool(self.growth.bands and self.growth.has_outdated)
            )

    def _describe_growth(self, series: Series, x: float) -> str:
        if (value := value_at(series.solid, x)) is None:
            return ""
        is_tokens = self.growth_view.currentData() is GrowthView.LANGUAGE
        return tr("{count:,.0f} tokens", count=value) if is_tokens else tr("{size:,.0f} pieces", size=value)

    def _draw_languages(self) -> None:
        chart, panel, series = self.growth, self.picker.panel, []
        if panel and (curves := self._session.chart_data.curves.get(panel)):
            colours, size = self._session.theme.colours, _size_of(panel, curves)
            series = [
                Series(
                    name if isinstance(name, str) else translate(name),
                    colours.identity(index),
                    points,
                    None,
                    size,
                    panel.is_outdated,
                )
                for index, (name, points) in enumerate(curves.languages)
            ]
        chart.x_label = tr("Vocabulary size")
        chart.subtitle.setText(tr("Tokens"))
        chart.set_notice(
            "" if series else tr("Choose a parity-aware tokenizer to see each language's tokens.")
        )
        chart.show_series(series, _goal_of(panel) if panel else 0)

    def _draw_composition(self, by_script: bool) -> None:
        chart, panel = self.growth, self.picker.panel
        composition = self._composition.of(panel)
        is_fixed = panel and panel.tokenizer and not panel.chart_history
        chart.x_label = tr("Pieces in the order of their ids") if is_fixed else tr("Vocabulary size")
        if panel and composition:
            goal = _goal_of(panel)
            size = panel.tokenizer.vocab_size if panel.tokenizer and not goal else None
            chart.show_bands(composition, by_script, size, goal, panel.is_outdated)
            chart.transition = panel.chart_history.transition if panel.chart_history else None
            chart.set_notice("")
        else:
            is_coming = panel and (panel.tokenizer or panel.is_busy)
            chart.show_series([], 0)
            chart.set_notice(
                tr("Counting…") if is_coming else tr("Curves appear here as a tokenizer trains.")
            )

    def _draw_steps(self) -> None:
        series, shown = [], self._session.panels.shown
        for panel in shown:
            colour = self._session.theme.colours.identity(panel.colour)
            if isinstance(panel.progress, TrainingProgress) and (falling := panel.progress.growth):
                series.append(Series(panel.name, colour, as_points(falling), None, int(falling.x[-1])))
            elif curves := self._session.chart_data.curves.get(panel):
                step = curves.step_at(_size_of(panel, curves))
                series.append(Series(panel.name, colour, curves.growth, None, step, panel.is_outdated))
        self.growth.x_label = tr("Training step")
        self.growth.set_notice("" if series else tr("Curves appear here as a tokenizer trains."))
        self.growth.show_series(series, max(map(_goal_of, shown), default=0))

    def _draw_compression(self) -> None:
        session, on_corpus = self._session, self.on_corpus.buttons[True].isChecked()
        series, shown = [], session.panels.shown
        fixed = [panel.tokenizer for panel in shown if panel.tokenizer and not panel.chart_history]
        # Encoding the corpus would slow training down.
        may_start = on_corpus and not any(panel.is_busy for panel in shown)
        points = self._corpus_points.of(fixed, session.corpus.corpus, may_start)
        for panel in shown:
            if curves := session.chart_data.curves.get(panel):
                curve = curves.corpus_compression if on_corpus else curves.text_compression
                size = _size_of(panel, curves)
            elif panel.tokenizer and panel.tokenizer in fixed:
                curve = points.get(panel.tokenizer) if on_corpus else self._text_point(panel)
                size = panel.tokenizer.vocab_size
            else:
                continue
            if curve:
                colour = session.theme.colours.identity(panel.colour)
                transition = curves.transition if curves else None
                series.append(
                    CompressionSeries(
                        panel.name, colour, curve, size, panel.is_outdated, _drops_spacing(panel), transition
                    )
                )
        subtitle = tr("Bytes per token")
        if on_corpus and self._corpus_points.problem:
            subtitle = translate(self._corpus_points.problem)
        elif on_corpus and self._corpus_points.is_busy:
            subtitle = tr("Counting…")
        self.compression.subtitle.setText(subtitle)
        self.compression.set_notice("" if series else self._why_no_compression(on_corpus))
        self.compression.show_series(series, max(map(_goal_of, shown), default=0))

    def _why_no_compression(self, on_corpus: bool) -> str:
        if on_corpus and self._corpus_points.is_busy:
            return tr("Counting…")
        if on_corpus and self._session.panels.usable and not self._session.corpus.corpus.size:
            return tr("The corpus is empty. Choose Text to compare on the text.")
        if not on_corpus and not self._session.text.data.strip():
            return tr("Counts appear here for the text above.")
        return tr("Curves appear here as a tokenizer trains.")

    def _text_point(self, panel: Panel) -> Compression | None:
        result = self._session.analysis.result(panel)
        if not (panel.tokenizer and isinstance(result, MeasuredEncoding) and result.bytes_per_token):
            return None
        is_lossy = result.fidelity.characters_lost > 0
        return Compression.at_one_size(panel.tokenizer.vocab_size, result.bytes_per_token, is_lossy)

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
                bars.append(bar._replace(is_outdated=panel.is_outdated))
        # Dropping text saves tokens, so lossy tokenizers stand apart, after the others.
        bars.sort(key=lambda bar: bar.is_flagged)
        has_lossy = any(bar.is_flagged for bar in bars)
        self.counts.subtitle.setText(
            tr("Fewer is cheaper, unless lossy") if has_lossy else tr("Fewer is cheaper")
        )
        self.counts.set_notice("" if bars else tr("Counts appear here for the text above."))
        if bars != self.counts.bars or not bars:
            self.counts.show_bars(bars)
