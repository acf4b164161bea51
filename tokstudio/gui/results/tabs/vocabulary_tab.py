"""A browser for the pieces of one vocabulary."""

import functools

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit

from tokstudio.analysis.vocabulary_browser import (
    SCRIPTS,
    Browser,
    Filter,
    Histogram,
    Selection,
    frequency_histogram,
    length_histogram,
)
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.sources import Utf8Text
from tokstudio.gui.charts.column_chart import ColumnBar, ColumnChart
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import Mark
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.widgets.basics import Button, ElidedLabel, column, row
from tokstudio.gui.widgets.fields import choice_field
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.table import Cell, Column, LazySequence, Table, number
from tokstudio.gui.workers.query import Query
from tokstudio.project.panel import TrainingPanel
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.display import one_line

_ORDERS = {0: "id", 2: "length", 3: "frequency"}


def _cells(selection: Selection, tokenizer_name: str, index: int) -> list[Cell]:
    catalogue, frequencies, _, ids = selection
    token_id = int(ids[index])
    piece = catalogue.vocabulary.readable(token_id)
    return [
        number(token_id, "d", colour="secondary"),
        Cell(one_line(piece, 200), exact=piece),
        number(int(catalogue.lengths[token_id])),
        number(int(frequencies[token_id])),
        Cell(tr(SCRIPTS[catalogue.scripts[token_id]]), colour="secondary"),
        Cell(tokenizer_name),
    ]


class VocabularyTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme, self._browser = session.theme, Browser()
        self._selection: Query[Selection] = self.new_query(self._show)
        self.picker = PanelPicker(session, tr("Tokenizer")).share_choice()
        self.search = QLineEdit(placeholderText=tr("Search for a piece or an id"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search for a piece or an id"))
        self.script = choice_field(
            tr("Script"),
            [(tr("All scripts"), None), *((tr(SCRIPTS[index]), index) for index in range(len(SCRIPTS)))],
        )
        self.counted_in = choice_field(
            tr("Frequency"), [(tr("Counted in the corpus"), True), (tr("Counted in this text"), False)]
        )
        self.unused = QCheckBox(tr("Only unused"))
        self.other = PanelPicker(session, tr("Second tokenizer"), first=1)
        self.sharing = choice_field(
            tr("Shared pieces"),
            [(tr("All, against"), None), (tr("Only those in"), True), (tr("Only those not in"), False)],
        )
        self.table, self.summary = Table(theme, tr("Vocabulary")), ElidedLabel(role="secondary")
        self.finding = Button(theme, image="close", name=tr("List all pieces again"))
        self.finding.on_click(lambda: session.view.browse(None)).hide()
        session.view.pieces_changed.connect(self._reset_filters)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.copy_queue = session.tasks
        self.table.chosen.connect(self._mark)
        header = self.table.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicator(3, Qt.SortOrder.DescendingOrder)
        self.lengths = ColumnChart(theme, tr("Lengths"), tr("Pieces"), tr("Characters"))
        self.frequencies = ColumnChart(theme, tr("Frequencies"), tr("Pieces"), tr("Occurrences"))
        self.charts = [self.lengths, self.frequencies]
        content = row((self.table, 3), (column(self.lengths, self.frequencies, spacing=6), 2), spacing=24)
        controls = (self.picker, self.search, self.script, self.counted_in, self.unused)
        footer = row(self.finding, self.sharing, self.other, (self.summary, 1))
        self.arrange(controls, column(content, footer, spacing=4))
        self.watch(self.picker.changed, self.other.changed, self.search.textChanged, self.unused.toggled)
        self.watch(*(box.currentIndexChanged for box in (self.script, self.counted_in, self.sharing)))
        self.watch(session.panels.tokenizer_changed, session.text.changed, session.corpus.changed)
        self.watch(header.sortIndicatorChanged, theme.changed, session.view.pieces_changed)

    def _reset_filters(self) -> None:
        """An earlier search would hide some of a finding's pieces."""
        self.search.clear()
        self.unused.setChecked(False)
        for box in (self.script, self.sharing):
            box.setCurrentIndex(0)

    def refresh(self) -> None:
        session, panel, other = self._session, self.picker.panel, self.other.panel
        if panel is None or panel.tokenizer is None:
            self._selection.clear()
            return
        asked = session.view.pieces_request
        if asked and asked.completed is not panel.completed:
            asked = None
        self.finding.setVisible(bool(asked))
        self.finding.setText(asked.title if asked else "")
        tokenizer = asked.completed.tokenizer if asked else panel.tokenizer
        texts: Corpus | WordCounts = session.corpus.corpus
        if not self.counted_in.currentData():
            texts = Corpus((Utf8Text(session.text.data),))
        elif isinstance(panel, TrainingPanel) and panel.run:
            texts = panel.run.history.words
        header = self.table.horizontalHeader()
        wanted = Filter(
            self.search.text(),
            self.script.currentData(),
            self.unused.isChecked(),
            self.sharing.currentData(),
            _ORDERS.get(header.sortIndicatorSection(), "id"),
            header.sortIndicatorSection() >= 0
            and header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder,
            asked.ids if asked else None,
        )
        self._selection.ask(
            self._browser.select(tokenizer, texts, other.tokenizer if other else None, wanted)
        )

    def _show(self) -> None:
        self.show_outcome(self._selection, tr("Add a tokenizer to browse its pieces."))
        if (selection := self._selection.result) is None:
            return
        catalogue, frequencies, shared, ids = selection
        columns = [
            Column(tr("ID"), is_number=True),
            Column(
                tr("Piece"),
                tr("Choose one to mark it in the text. Hex stands for a part of a character."),
                stretches=True,
            ),
            Column(tr("Length"), tr("In characters, without marks."), True),
            Column(tr("Frequency"), is_number=True),
            Column(tr("Script"), tr("That of its first letter or digit.")),
            Column(tr("Tokenizer"), is_hidden=True),
        ]
        cells = functools.partial(_cells, selection, self.picker.currentText())
        self.table.show_rows(columns, LazySequence(len(ids), cells))
        self.table.setColumnWidth(0, 72)
        self._draw(self.lengths, length_histogram(catalogue.lengths[ids]))
        self._draw(self.frequencies, frequency_histogram(frequencies[ids]))
        parts = [trn("{count} piece is listed.", "{count:,} pieces are listed.", len(ids))]
        if shared is not None:
            count = int(shared.sum())
            parts.append(
                tr(
                    "The two share {count:,}, which is {share:.0%} of this vocabulary.",
                    count=count,
                    share=count / catalogue.exists.sum(),
                )
            )
        self.summary.setText(" ".join(parts))

    def _draw(self, chart: ColumnChart, histogram: Histogram) -> None:
        colour = self._session.theme.colours.identity(self.picker.panel.colour if self.picker.panel else 0)
        bars = [
            [ColumnBar(count, colour, trn("{count} piece", "{count:,} pieces", count))]
            for count in histogram.counts
        ]
        chart.show_groups(dict(zip(histogram.labels, bars, strict=True)))

    def _mark(self, index: int) -> None:
        session, panel, selection = self._session, self.picker.panel, self._selection.result
        if not (panel and selection and panel in session.analysis.current):
            return
        tokens, token_id = session.analysis.current[panel].tokens, int(selection.ids[index])
        found = np.flatnonzero(tokens.id_array == token_id)
        marks = (Mark(start, end, (panel, token_id)) for start, end in tokens.byte_spans[found[:1]].tolist())
        session.view.set_mark(next(marks, None))
        session.notified.emit(
            trn("This piece is in the text once.", "This piece is in the text {count:,} times.", len(found))
        )
