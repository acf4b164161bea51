"""Why the token that was clicked is cut as it is."""

from collections.abc import Iterator

from tokstudio.explain.why_this_token import Explanation, Lattice, MergeTrees, Node, explaining
from tokstudio.gui.learning.diagrams import Diagram
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.session import Session
from tokstudio.gui.state.query import Query
from tokstudio.gui.tokens.best_segmentations_dialog import show_cuts
from tokstudio.gui.widgets.basics import Label, column, row, scrolling
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.gui.wording import tr, translate
from tokstudio.utils.display import one_line


class WhyTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.explanation: Query[Explanation] = self.new_query()
        self.explanation.changed.connect(self._show)
        self.sentence, self.diagram = Label(role="banner", wraps=True), Diagram(session.theme)
        self.diagram.setAccessibleName(tr("Why this cut"))
        self.table, self._title = Table(session.theme, tr("Why this cut")), ""
        details = row(spacing=16)
        details.addWidget(scrolling(column(self.diagram)), 1)
        details.addWidget(self.table, 1)
        content = column(self.sentence, spacing=4)
        content.addLayout(details, 1)
        self.arrange((), content)
        self.watch(session.analysis.totals_changed)
        session.view.asked_changed.connect(self.refresh)

    def refresh(self) -> None:
        analysis, asked = self._session.analysis, self._session.view.asked
        tokens = analysis.excerpt.tokens.get(asked.panel) if asked else None
        if not (
            asked
            and tokens
            and asked.panel.tokenizer
            and tokens.vocabulary is asked.panel.tokenizer.vocabulary
        ):
            self.explanation.clear()
            return
        self._title, near = asked.panel.name, tokens.overlapping(asked.start, asked.end)
        spans = enumerate(tokens.byte_spans[near].tolist(), near.start)
        # A token that covers no text stands beside those that do, and is a chip of its own.
        alike = [place for place, (start, end) in spans if (start == end) == (asked.start == asked.end)]
        if alike or near.start < near.stop:
            self.explanation.ask(explaining(asked.panel.tokenizer, tokens, [*alike, near.start][0]))
        else:
            self.explanation.clear()
            self.set_notice(tr("This text is in no token. Click another to see why it was cut so."))

    def _show(self) -> None:
        self.explain(
            self.explanation, tr("Pick a token above, by a click or with Return, to see why it was cut so.")
        )
        if (found := self.explanation.result) is None:
            return
        details = found.details
        self.sentence.setText(tr("{name}: {sentence}", name=self._title, sentence=translate(found.sentence)))
        self.diagram.show_details(details)
        merges = (
            sorted(_merges_in(details.tokens), key=lambda node: node.order)
            if isinstance(details, MergeTrees)
            else []
        )
        self.table.setVisible(bool(merges) or isinstance(details, Lattice))
        if isinstance(details, Lattice):
            show_cuts(self.table, details.cuts)
            return
        columns = [
            Column(tr("Order"), is_number=True),
            Column(tr("Merge"), stretches=True),
            Column(tr("Learned at step"), tr("The merge's rank in the vocabulary."), True),
        ]
        rows = [
            [
                number(node.order, ink="accent_text", bold=True),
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
