"""A row of measures for each tokenizer, on the text or on files."""

import functools
from pathlib import Path

from tokstudio.analysis.comparing import MEASURES, ComparisonRow, comparing, comparison_summary
from tokstudio.analysis.tables import round_trip_of, shown_value
from tokstudio.corpus.corpus import Corpus
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import file_size, tr, translate, trn
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import Button, Label, add_checkable, column
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.fields import choice_field
from tokstudio.gui.widgets.panel_names import name_cell
from tokstudio.gui.widgets.table import DENSE_ROW_HEIGHT, Cell, Column, Table
from tokstudio.gui.workers.query import Query
from tokstudio.project.panel import Panel


class TableTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._asked: list[Panel] = []
        self._outdated: list[Panel] = []
        self._rows: Query[list[ComparisonRow]] = self.new_query(self._show)
        self.source = choice_field(tr("What is measured"))
        self.source.activated.connect(self._choose_source)
        self.table = Table(session.theme, tr("Table"), sorts=True, row_height=DENSE_ROW_HEIGHT)
        self.verdict = Label(wraps=True)
        self.verdict.setIndent(8)
        self.columns_button = Button(session.theme, tr("Columns"), "open")
        menu = self.columns_button.add_menu()
        for key, measure in MEASURES.items():
            if measure.is_optional:
                toggle = functools.partial(self._toggle_column, key)
                add_checkable(menu, tr(measure.title), key in session.settings.columns, toggle)
        copy = Button(session.theme, tr("Copy")).on_click(self.table.copy)
        self.arrange((self.source, self.columns_button, copy, (self.verdict, 1)), column(self.table))
        self.watch(session.panels.members_changed, session.panels.tokenizer_changed)
        self.watch(session.analysis.options_changed, session.table_files_changed)
        session.text.changed.connect(self._follow_text)
        session.panels.panel_changed.connect(self._follow_names)

    def refresh(self) -> None:
        session, files = self._session, self._session.table_files
        self.source.clear()
        self.source.addItems([tr("On this text"), tr("On files…")])
        if files:
            count, size = len(files.sources), file_size(files.size)
            self.source.addItem(
                trn("On {count} file, {size}", "On {count:,} files, {size}", count, size=size)
            )
            self.source.setCurrentIndex(2)
        self._asked = list(session.panels.usable)
        self._names = [panel.name for panel in self._asked]
        if not self._asked:
            self._rows.clear()
            return
        if files:
            self._rows.clear()
            self.set_notice(tr("Measuring the files…"))
        named = list(zip(self._names, session.panels.usable.values(), strict=True))
        with_words = bool(files) or "fertility" in session.settings.columns
        self._rows.ask(comparing(named, session.compared_texts, session.analysis.options.special, with_words))

    def _follow_text(self) -> None:
        if not self._session.table_files:
            self.mark_stale()

    def _follow_names(self) -> None:
        if self._asked and self._names != [panel.name for panel in self._asked]:
            self.mark_stale()
        elif self._outdated != [panel for panel in self._asked if panel.is_outdated] and self._rows.result:
            # Only the mark has changed, and measuring files again could take long.
            self._show()

    def _choose_source(self, index: int) -> None:
        def use(paths: list[Path]) -> None:
            session.open_files(paths, lambda files: session.set_table_files(Corpus(tuple(files))))

        session = self._session
        if index == 0:
            session.set_table_files(None)
        elif index == 1:
            self.source.setCurrentIndex(2 if session.table_files else 0)
            dialogs.choose_to_open(
                self, session.settings, tr("Files to Measure"), FileMode.ExistingFiles, use
            )

    def _toggle_column(self, key: str) -> None:
        settings = self._session.settings
        settings.columns = sorted(set(settings.columns) ^ {key})
        if self._rows.result and (key != "fertility" or self._session.table_files):
            self._show()
        else:
            self.refresh()

    def _show(self) -> None:
        self.show_outcome(self._rows, tr("Add a tokenizer to see its measures."))
        self._outdated = [panel for panel in self._asked if panel.is_outdated]
        rows, chosen = self._rows.result or [], self._session.settings.columns
        keys = [key for key, measure in MEASURES.items() if not measure.is_optional or key in chosen]
        columns = [
            Column(tr("Tokenizer"), shrinks=True, narrowest=140),
            Column(
                tr("Best"),
                tr("The fewest tokens among the exact; with none exact, among those that lose nothing."),
            ),
            Column(
                tr("Round trip"),
                tr("Whether decoding the tokens gives the text back."),
                shrinks=True,
                narrowest=150,
            ),
            *map(_column, keys),
        ]
        self.table.show_rows(columns, [_cells(*each, keys) for each in zip(self._asked, rows, strict=False)])
        starred = (index for index, cells in enumerate(self.table.rows) if cells[1].text)
        self.table.scrollTo(self.table.model().index(next(starred, 0), 0))
        verdict = comparison_summary(rows)
        self.verdict.setText(translate(verdict))


def _column(key: str) -> Column:
    """A narrow table can do without the characters lost, which Round trip gives too."""
    measure = MEASURES[key]
    return Column(tr(measure.title), tr(measure.help), is_number=True, is_optional=key == "characters_lost")


def _cells(panel: Panel, row: ComparisonRow, keys: list[str]) -> list[Cell]:
    colour = "bad" if row.loses_text or row.problem else "good" if row.exact and row.tokens else "secondary"
    return [
        name_cell(panel, row.best),
        Cell("★" * row.best, colour="good"),
        Cell(round_trip_of(row, translate), colour=colour),
        *(Cell(shown_value(row, key), row.measures[key], bold=row.best) for key in keys),
    ]
