"""The lengths of the records in CSV, JSON Lines and Parquet files."""

from PySide6.QtWidgets import QWidget

from tokstudio.analysis.curves import compact
from tokstudio.analysis.record_lengths import RecordLengths
from tokstudio.gui.charts.column_chart import ColumnBar, ColumnChart
from tokstudio.gui.state.file_results import FileResults
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.widgets.basics import STRETCH, column, labelled, row
from tokstudio.gui.widgets.fields import long_choice_field
from tokstudio.gui.widgets.panel_names import marked_name, name_cell
from tokstudio.gui.widgets.table import DENSE_ROW_HEIGHT, Column, Table, number
from tokstudio.project.panel import Panel
from tokstudio.utils.display import one_line

_BINS = 10


class RecordsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._results: FileResults | None = None
        self._with_records: list[int] = []
        self._rows: list[tuple[Panel, RecordLengths]] = []
        self._drawn = 0
        self.file = long_choice_field(tr("Records of"))
        self.file.activated.connect(self._show)
        self.table = Table(session.theme, tr("Records"), row_height=DENSE_ROW_HEIGHT)
        self.table.chosen.connect(self._draw)
        self.chart = ColumnChart(session.theme, tr("Lengths"), tr("Records"), tr("Tokens in a record"))
        figures = column(row(*labelled(self.file), STRETCH, margins=(10, 0)), self.table, spacing=2)
        self.setLayout(row((figures, 5), (self.chart, 4), spacing=16, margins=(0, 4, 10, 0)))
        session.theme.changed.connect(self._show)

    def show_results(self, results: FileResults) -> None:
        self._results, chosen = results, self.file.currentText()
        self._with_records = [index for index, file in enumerate(results.files) if file.field]
        self.file.clear()
        self.file.addItems(
            [tr("All files"), *(one_line(results.names[each], 300) for each in self._with_records)]
        )
        self.file.setCurrentIndex(max(0, self.file.findText(chosen)))
        self._show()

    def _show(self) -> None:
        if (results := self._results) is None:
            return
        lengths = results.records
        if chosen := self.file.currentIndex():
            counts = results.files[self._with_records[chosen - 1]].counts
            lengths = [count.lengths or RecordLengths() for count in counts]
        self._rows = list(zip(results.panels, lengths, strict=True))
        columns = [
            Column(tr("Tokenizer"), tr("Choose a row to see its histogram."), shrinks=True),
            Column(tr("Records"), is_number=True),
            Column(tr("Median"), is_number=True),
            Column(tr("95th percentile"), tr("At least 95% of the records have no more tokens."), True),
            Column(tr("Longest"), is_number=True),
        ]
        cells = [
            [name_cell(panel), *map(number, (each.records, each.median, each.p95, each.largest))]
            for panel, each in self._rows
        ]
        self.table.show_rows(columns, cells)
        self.table.selectRow(min(self._drawn, len(cells) - 1))

    def _draw(self, index: int) -> None:
        self._drawn, (panel, lengths) = index, self._rows[index]
        colour, groups = self._session.theme.colours.identity(panel.colour), {}
        bins = lengths.histogram(_BINS)
        is_short = len({compact(each.low) for each in bins}) == len(bins)
        for low, high, records in bins:
            description = trn(
                "{name}: {count} record of {low:,} to {high:,} tokens",
                "{name}: {count:,} records of {low:,} to {high:,} tokens",
                records,
                name=marked_name(panel),
                low=low,
                high=high,
            )
            groups[f"{compact(low) if is_short else low}+"] = [ColumnBar(records, colour, description)]
        self.chart.show_groups(groups)
