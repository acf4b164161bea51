"""The words on which two tokenizers differ most."""

from tokstudio.analysis.differences import DifferingWord, differing_words
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.session import Session
from tokstudio.gui.state.query import Query
from tokstudio.gui.state.view import Mark
from tokstudio.gui.widgets.basics import STRETCH, Label, column
from tokstudio.gui.widgets.difference_stepper import DifferenceStepper
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.gui.wording import tr
from tokstudio.utils.display import one_line


class DifferencesTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._words: Query[list[DifferingWord]] = self.new_query()
        self._words.changed.connect(self._show)
        self.first, self.second = (
            PanelPicker(session, tr("First tokenizer")),
            PanelPicker(session, tr("Second tokenizer"), first=1),
        )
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
        self.explain(self._words, tr("Pick two tokenizers to see where they cut the text differently."))
        if self._words.result == []:
            self.set_notice(tr("These two cut this text in the same places."))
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
                Cell(one_line(word.text)),
                number(word.occurrences),
                *(Cell(chips=list(map(one_line, pieces))) for pieces in word.pieces),
                number(word.more_tokens, "+," if word.more_tokens else ","),
            ]
            for word in self._words.result or []
        ]
        self.table.show_rows(columns, rows)

    def _mark(self, place: int) -> None:
        if self._words.result and self._session.analysis.is_complete:
            self._session.view.set_mark(Mark(*self._words.result[place].span))
