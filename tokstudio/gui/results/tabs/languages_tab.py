"""Each tokenizer's premium over English, on one passage in many languages."""

from pathlib import Path

from tokstudio.analysis.languages import BUNDLED, Premium, bundled_passage, find_english_file, ginis, premiums
from tokstudio.gui.charts.column_chart import ColumnBar, ColumnChart
from tokstudio.gui.charts.plot import LegendEntry
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Label, column, in_frame, row
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.fields import choice_field
from tokstudio.gui.widgets.panel_names import marked_name, name_cell
from tokstudio.gui.widgets.table import Cell, Column, TableContent, number
from tokstudio.gui.workers.query import Query
from tokstudio.project.panel import Panel
from tokstudio.utils.display import one_line


class LanguagesTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._files: list[Path] = []
        self._asked: list[Panel] = []
        self._premiums: Query[dict[str, list[Premium]]] = self.new_query(self._show)
        sources = [tr("A sample passage, model-written"), tr("Your own parallel files…")]
        self.source = choice_field(tr("What is measured"), [(title, None) for title in sources])
        self.base = choice_field(tr("The file in English"))
        self.source.activated.connect(self._choose_source)
        self.base.activated.connect(self.refresh)
        self._base_row = in_frame(row(Label(tr("against"), "secondary"), self.base))
        self._base_row.hide()
        self.chart = ColumnChart(
            session.theme, tr("Language premium"), "", "", tr("A hollow bar loses text"), whole_numbers=False
        )
        self.charts = [self.chart]
        self.arrange((self.source, self._base_row, STRETCH), column(self.chart))
        self.watch(session.panels.members_changed, session.panels.tokenizer_changed)
        for signal in (session.theme.changed, session.panels.panel_changed):
            signal.connect(self._show_again)

    def use_files(self, files: list[Path]) -> None:
        self._files = files
        self.source.setCurrentIndex(bool(files))
        self._base_row.setVisible(bool(files))
        self.base.clear()
        self.base.addItems([one_line(path.name) for path in files])
        if english := find_english_file(files):
            self.base.setCurrentIndex(files.index(english))
        self.refresh()

    def refresh(self) -> None:
        files = {tr(BUNDLED[language]): bundled_passage(language) for language in BUNDLED}
        if self._files:
            base = self._files[self.base.currentIndex()]
            files = {one_line(path.name, 200): path for path in (base, *self._files)}
        usable = self._session.panels.usable
        self._asked = list(usable)
        if usable:
            self._premiums.ask(premiums(list(usable.values()), files))
        else:
            self._premiums.clear()

    def saved_tables(self) -> dict[str, TableContent]:
        if self._premiums.is_busy or not (found := self._premiums.result):
            return {}
        columns = [
            Column(tr("File") if self._files else tr("Language")),
            Column(tr("Tokenizer")),
            Column(tr("Tokens"), is_number=True),
            Column(tr("Language premium"), is_number=True),
            Column(tr("Characters lost"), is_number=True),
            Column(tr("Gini coefficient"), is_number=True),
        ]
        coefficients = ginis(found)
        rows = [
            [
                Cell(name),
                name_cell(panel),
                number(each.tokens),
                number(each.ratio, ".2f"),
                number(each.characters_lost),
                number(coefficient, ".3f"),
            ]
            for name, of_language in found.items()
            for panel, each, coefficient in zip(self._asked, of_language, coefficients, strict=False)
        ]
        return {tr("Languages"): TableContent(columns, rows)}

    def _choose_source(self, index: int) -> None:
        self.source.setCurrentIndex(bool(self._files))
        if index:
            title, mode = tr("One Text in Several Languages"), FileMode.ExistingFiles
            dialogs.choose_to_open(self, self._session.settings, title, mode, self.use_files)
        else:
            self.use_files([])

    def _show_again(self) -> None:
        if not self.isVisible():
            self.mark_stale()
        elif not self._premiums.is_busy and set(self._asked) <= set(self._session.panels):
            self._show()

    def _show(self) -> None:
        self.show_outcome(self._premiums, tr("Add a tokenizer to see what other languages cost."))
        colours, found = self._session.theme.colours, self._premiums.result or {}
        self.chart.subtitle.setText(
            tr(
                "Tokens, as a multiple of those for {name}. Gini is 0 if all languages cost the same.",
                name=next(iter(found), ""),
            )
        )

        def bar(panel: Panel, premium: Premium) -> ColumnBar:
            colour, is_lossy = colours.identity(panel.colour), premium.characters_lost > 0
            return ColumnBar(premium.ratio or 0, colour, _described(panel, premium), is_lossy)

        groups = {name: list(map(bar, self._asked, of_language)) for name, of_language in found.items()}
        self.chart.show_groups(groups, level=1)
        legend = []
        for index, (panel, value) in enumerate(zip(self._asked, ginis(found), strict=False)):
            # A tokenizer that loses text seems fairer than it is.
            is_lossy = any(each[index].characters_lost for each in found.values())
            note = "" if value is None else tr("Gini {value:.3f}", value=value)
            colour = colours.identity(panel.colour)
            legend.append(LegendEntry(marked_name(panel), colour, is_lossy, is_area=True, note=note))
        self.chart.show_legend(legend)


def _described(panel: Panel, premium: Premium) -> str:
    ratio = "–" if premium.ratio is None else f"{premium.ratio:.2f}×"
    if premium.characters_lost:
        return tr(
            "{name}: {ratio}, but it loses {count:,} characters",
            name=marked_name(panel),
            ratio=ratio,
            count=premium.characters_lost,
        )
    return tr("{name}: {ratio}, {count:,} tokens", name=marked_name(panel), ratio=ratio, count=premium.tokens)
