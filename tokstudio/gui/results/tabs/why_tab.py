"""Explains how the clicked token was produced."""

from collections.abc import Iterator

from tokstudio.explain.why_this_token import Explanation, Lattice, MergeTrees, Node, explaining
from tokstudio.gui.dialogs.best_segmentations import show_segmentations
from tokstudio.gui.results.diagrams import Diagram
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import Label, column, row, scroll_area
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.gui.workers.query import Query
from tokstudio.utils.display import one_line


class WhyTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.explanation: Query[Explanation] = self.new_query(self._show)
        self.sentence, self.diagram = Label(role="banner", wraps=True), Diagram(session.theme)
        self.diagram.setAccessibleName(tr("Why this token"))
        self.table, self._title = Table(session.theme, tr("Why this token")), ""
        details = row((scroll_area(column(self.diagram)), 1), (self.table, 1), spacing=16)
        self.arrange((), column(self.sentence, (details, 1), spacing=4))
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

    def _show(self) -> None:
        self.show_outcome(
            self.explanation, tr("Pick a token above, by a click or with Return, to see how it was produced.")
        )
        if (found := self.explanation.result) is None:
            return
        details = found.details
        self.sentence.setText(tr("{name}: {sentence}", name=self._title, sentence=translate(found.sentence)))
        self.diagram.show_details(details)
        trees = details.tokens if isinstance(details, MergeTrees) else []
        merges = sorted(_merges_in(trees), key=lambda node: node.order)
        self.table.setVisible(bool(merges) or isinstance(details, Lattice))
        if isinstance(details, Lattice):
            show_segmentations(self.table, details.segmentations)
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


def _merges_in(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.parts:
            yield node
            yield from _merges_in(list(node.parts))
