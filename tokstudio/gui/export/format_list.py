"""Every format, with whether it can hold the tokenizer and what it would leave out."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Label, column, scroll_area, set_role
from tokstudio.gui.widgets.table import Cell, Column, Table
from tokstudio.project.export_preview import FormatFit

_ROW_HEIGHT = 22


def _notes(fit: FormatFit) -> str:
    return "\n".join(map(translate, [fit.why_not] if fit.why_not else fit.limits))


def _cells(fit: FormatFit) -> list[Cell]:
    if fit.why_not:
        status, colour = tr("Cannot"), "secondary"
    elif not fit.format.library:
        status, colour = tr("To read"), "secondary"
    elif fit.is_partial:
        status, colour = tr("Partial"), "caution"
    else:
        status, colour = tr("See note") if fit.limits else tr("Complete"), "good"
    return [
        Cell(tr(fit.format.title), colour="secondary" if fit.why_not else "text", tip=_notes(fit)),
        Cell(status, colour=colour, tip=_notes(fit)),
    ]


class FormatList(QWidget):
    changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._fits: list[FormatFit] = []
        self._wanted = "transformers"
        self.table = Table(theme, tr("Format"), row_height=_ROW_HEIGHT)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.horizontalHeader().hide()
        self.table.chosen.connect(self._choose)
        self.notes = Label(role="secondary", wraps=True)
        notes = scroll_area(column(self.notes, STRETCH, margins=(10, 0, 0, 0)))
        notes.setMinimumHeight(40)
        self.setLayout(column(Label(tr("Format"), "title"), self.table, (notes, 1), spacing=6))

    @property
    def chosen(self) -> FormatFit | None:
        return next((fit for fit in self._fits if fit.format.name == self._wanted), None)

    def show_fits(self, fits: list[FormatFit]) -> None:
        self._fits, wanted = fits, self._wanted
        columns = [Column(tr("Format"), stretches=True), Column(tr("Status"))]
        self.table.show_rows(columns, [_cells(fit) for fit in fits])
        self.table.setFixedHeight(_ROW_HEIGHT * len(fits) + 4)
        self.table.selectRow([fit.format.name for fit in fits].index(wanted))

    def _choose(self, index: int) -> None:
        fit = self._fits[index]
        self._wanted = fit.format.name
        set_role(self.notes, "caution" if fit.why_not or fit.is_partial else "secondary")
        otherwise = (
            tr("This format holds the whole tokenizer.")
            if fit.format.library
            else tr("A table is for reading. No library runs it.")
        )
        self.notes.setText(_notes(fit) or otherwise)
        self.changed.emit()
