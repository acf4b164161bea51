"""Explains how the clicked token was produced."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from tokstudio.explain.why_this_token import Explanation, Lattice, MergeTrees, Node, ViterbiRow, explaining
from tokstudio.gui.dialogs.best_segmentations import show_segmentations
from tokstudio.gui.results.diagrams import Diagram
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import probability, tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Label, column, in_frame, row, scroll_area
from tokstudio.gui.widgets.segmented import SegmentedControl
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.gui.workers.query import Query
from tokstudio.utils.display import one_line

_TALL = 480


class WhyTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.explanation: Query[Explanation] = self.new_query(self._show)
        self.sentence, self.diagram = Label(role="banner", wraps=True), Diagram(session.theme)
        self.diagram.setAccessibleName(tr("Why this token"))
        self.table, self._title = Table(session.theme, tr("Why this token")), ""
        self.viterbi = Table(session.theme, tr("Viterbi table"))
        titles = {self.table: tr("Best segmentations"), self.viterbi: tr("Viterbi table")}
        self.switch = SegmentedControl(session.theme, titles, lambda _: self._lay_out())
        self.switch.buttons[self.table].setChecked(True)
        self.outdated = Label(tr("Out of date"), "caution")
        self.outdated.hide()
        self.drawing = scroll_area(column(self.diagram))
        self.drawing.setAccessibleName(tr("Diagram"))
        # It scrolls by keyboard, and shows the focus as the tables do.
        self.drawing.setObjectName("table")
        self.drawing.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._tables = in_frame(
            column(row(self.switch, STRETCH), (self.viterbi, 3), (self.table, 2), spacing=4)
        )
        self._details = row((self.drawing, 4), (self._tables, 5), spacing=12)
        self.arrange((), column(row((self.sentence, 1), self.outdated), (self._details, 1), spacing=4))
        session.panels.panel_changed.connect(self._mark_outdated)
        self.watch(session.analysis.totals_changed)
        session.view.why_changed.connect(self.refresh)

    def refresh(self) -> None:
        analysis, asked = self._session.analysis, self._session.view.why_request
        tokens = analysis.excerpt.tokens.get(asked.panel) if asked else None
        tokenizer = asked.panel.tokenizer if asked else None
        if not (asked and tokens and tokenizer and tokens.vocabulary is tokenizer.vocabulary):
            self.explanation.clear()
            return
        self._title, near = asked.panel.name, tokens.overlapping(asked.start, asked.end)
        spans = enumerate(tokens.byte_spans[near].tolist(), near.start)
        # A token that covers no text has its own chip, so match empty spans with empty ones.
        alike = [index for index, (start, end) in spans if (start == end) == (asked.start == asked.end)]
        if alike or near.start < near.stop:
            self.explanation.ask(explaining(tokenizer, tokens, [*alike, near.start][0]))
        else:
            self.explanation.clear()
            self.set_notice(tr("This text is in no token. Click another to see how it was produced."))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        """A tall tab has its tables under the diagram. A low one has one at a time beside it."""
        is_tall, has_two = self.height() >= _TALL, isinstance(self.diagram.details, Lattice)
        direction = QBoxLayout.Direction
        self._details.setDirection(direction.TopToBottom if is_tall else direction.LeftToRight)
        self._details.setStretch(1, 7 if has_two else 3 if is_tall else 4)
        # A lattice does not grow with its room, which the tables need more.
        self.drawing.setMaximumHeight(
            self.diagram.minimumHeight() + 14 if is_tall and has_two else self.maximumHeight()
        )
        self.switch.setVisible(has_two and not is_tall)
        self.viterbi.setVisible(has_two and (is_tall or self.switch.buttons[self.viterbi].isChecked()))
        self.table.setVisible(is_tall or self.viterbi.isHidden())

    def _mark_outdated(self) -> None:
        asked = self._session.view.why_request
        self.outdated.setVisible(bool(asked and asked.panel.is_outdated))

    def _show(self) -> None:
        self.show_outcome(
            self.explanation, tr("Click a token, or press Return on it, to see how it was produced.")
        )
        if (found := self.explanation.result) is None:
            return
        details = found.details
        self.sentence.setText(tr("{name}: {sentence}", name=self._title, sentence=translate(found.sentence)))
        self.diagram.show_details(details)
        trees = details.tokens if isinstance(details, MergeTrees) else []
        merges = sorted(_merges_in(trees), key=lambda node: node.order)
        self._tables.setVisible(bool(merges) or isinstance(details, Lattice))
        self._mark_outdated()
        self._lay_out()
        if isinstance(details, Lattice):
            show_segmentations(self.table, details.segmentations)
            _show_viterbi(self.viterbi, details.viterbi)
            return
        columns = [
            Column(tr("Order"), is_number=True),
            Column(tr("Merge"), stretches=True),
            Column(tr("Learned at step"), tr("The merge's rank in the vocabulary."), True),
        ]
        rows = [
            [
                number(node.order, colour="accent_text", bold=True),
                Cell(chips=[one_line(part.piece) for part in node.parts]),
                number(node.rank + 1),
            ]
            for node in merges
        ]
        self.table.show_rows(columns, rows)


def _show_viterbi(table: Table, positions: list[ViterbiRow]) -> None:
    product = tr(
        "The best probability before the last piece, from an earlier row, times that of the last piece."
    )
    columns = [
        Column(tr("Position"), is_number=True),
        Column(tr("Best so far"), tr("The most probable segmentation up to this character."), stretches=True),
        Column(""),
        Column(tr("Earlier × last"), product, True),
        Column(tr("Probability"), is_number=True),
    ]
    rows = [
        [
            number(position, colour="secondary"),
            Cell(chips=list(map(one_line, pieces))),
            Cell(tr("Tie") * is_tie, colour="caution"),
            Cell(f"{probability(before)} × {probability(last)}", colour="secondary"),
            Cell(probability(before + last), bold=position == len(positions)),
        ]
        for position, (pieces, before, last, is_tie) in enumerate(positions, 1)
    ]
    table.show_rows(columns, rows)
    table.setColumnHidden(2, not any(each.is_tie for each in positions))


def _merges_in(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.parts:
            yield node
            yield from _merges_in(list(node.parts))
