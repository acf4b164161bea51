"""The words on which two tokenizers differ most."""

from PySide6.QtWidgets import QCheckBox, QWidget

from tokstudio.analysis.differences import DifferingWord, differing_words
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import Mark
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.widgets.basics import STRETCH, Label, column, icon_button, row
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.gui.workers.query import Query
from tokstudio.utils.display import one_line


class DifferenceStepper(QWidget):
    """The switch that marks differences, and the buttons that step through them."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._differences = differences = session.differences
        self.switch = QCheckBox(tr("Mark differences"))
        self.switch.clicked.connect(differences.switch)
        self.previous_button = icon_button(session.theme, "previous", tr("Previous difference"))
        self.next_button = icon_button(session.theme, "next", tr("Next difference"))
        self.previous_button.on_click(lambda: differences.step(-1))
        self.next_button.on_click(lambda: differences.step(1))
        self.position = Label(role="secondary")
        self.setLayout(row(self.switch, self.previous_button, self.next_button, self.position, spacing=4))
        differences.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        count, current = self._differences.count, self._differences.current
        self.switch.setChecked(self._differences.is_on)
        for button in (self.previous_button, self.next_button):
            button.setEnabled(bool(count))
        if count is None:
            self.position.setText("")
        elif current is None:
            self.position.setText(trn("{count} difference", "{count:,} differences", count))
        else:
            self.position.setText(tr("{index:,} of {count:,}", index=current + 1, count=count))


class DifferencesTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._words: Query[list[DifferingWord]] = self.new_query(self._show)
        self.first = PanelPicker(session, tr("First tokenizer"))
        self.second = PanelPicker(session, tr("Second tokenizer"), first=1)
        self.stepper = DifferenceStepper(session)
        self.table = Table(session.theme, tr("Differences"), sorts=True)
        self.table.chosen.connect(self._mark)
        self.arrange(
            (self.first, Label(tr("against"), "secondary"), self.second, STRETCH, self.stepper),
            column(self.table),
        )
        self.watch(session.analysis.totals_changed, self.first.changed, self.second.changed)

    def refresh(self) -> None:
        current, first, second = self._session.analysis.current, self.first.panel, self.second.panel
        if first and second and first is not second and first in current and second in current:
            self._words.ask(differing_words(current[first].tokens, current[second].tokens))
            return
        self._words.clear()
        if first is not second:
            self.set_notice(tr("Their tokens for this text are not there yet."))

    def _show(self) -> None:
        self.show_outcome(
            self._words, tr("Pick two tokenizers to see where they segment the text differently.")
        )
        if self._words.result == []:
            self.set_notice(tr("These two segment this text in the same way."))
        columns = [
            Column(tr("Word")),
            Column(tr("Times"), is_number=True),
            Column(self.first.currentText(), stretches=True),
            Column(self.second.currentText(), stretches=True),
            Column(
                tr("Difference"),
                tr("The tokens that the first needs beyond the second, over all occurrences."),
                True,
            ),
        ]
        rows = [
            [
                Cell(one_line(word.text), exact=word.text),
                number(word.occurrences),
                *(Cell(chips=list(map(one_line, pieces)), exact=list(pieces)) for pieces in word.pieces),
                number(word.more_tokens, "+," if word.more_tokens else ","),
            ]
            for word in self._words.result or []
        ]
        self.table.show_rows(columns, rows)

    def _mark(self, index: int) -> None:
        if self._words.result and self._session.analysis.is_complete:
            self._session.view.set_mark(Mark(*self._words.result[index].span))
