"""What each extension saves, against the number of pieces that it adds."""

import numpy as np

from tokstudio.analysis.curves import as_points
from tokstudio.gui.charts.line_chart import LineChart, Series, value_at
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import column
from tokstudio.gui.widgets.panel_names import marked_name
from tokstudio.gui.widgets.table import Cell, Column, TableContent, number


def _saved_at(series: Series, added: float) -> str:
    saved = value_at(series.solid, added)
    return "" if saved is None else tr("{count:,.0f} tokens saved", count=saved)


class SavingsTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        titles = (tr("Tokens saved"), tr("On the corpus, against the tokenizer that was extended"))
        self.chart = LineChart(
            session.theme, *titles, tr("New pieces"), describe=_saved_at, whole_numbers=True
        )
        self.chart.widest_name = 220
        self.charts = [self.chart]
        self.arrange((), column(self.chart))
        self.watch(session.panels.panel_changed, session.panels.members_changed, session.theme.changed)

    def saved_tables(self) -> dict[str, TableContent]:
        columns = [
            Column(tr("Tokenizer")),
            Column(tr("New pieces"), is_number=True),
            Column(tr("Tokens saved"), is_number=True),
        ]
        rows = [
            [Cell(each.name), number(int(added)), number(int(saved))]
            for each in self.chart.series
            for added, saved in zip(*each.main, strict=True)
        ]
        return {tr("Savings"): TableContent(columns, rows)} if rows else {}

    def refresh(self) -> None:
        series = []
        for panel in self._session.panels.adapted:
            if (extension := panel.extension) and not panel.hidden:
                points = as_points(extension.savings())
                added = int(np.clip(panel.shown_size - extension.smallest, 0, points.x[-1]))
                colour = self._session.theme.colours.identity(panel.colour)
                series.append(Series(marked_name(panel), colour, points, None, added))
        self.chart.show_series(series, 0)
        self.set_notice(
            "" if series else tr("Extend a tokenizer from the Tokenizers menu to see what it saves.")
        )
