"""The Add Model dialog's list of models, each with a check box."""

from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.table import ROW_HEIGHT, Cell, Column, Index, Table
from tokstudio.hub.presets import PRESETS, Preset, first_of_family, with_same_tokenizer
from tokstudio.utils.display import one_line

_WIDTHS = (32, 150, 250)


class ModelTable(Table):
    toggled = Signal(str)
    typed = Signal(str)
    """Text that was typed while the table had the focus."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, tr("Models"))
        self.names: list[str] = []
        """For each row, a preset's name or the text that the user typed."""
        self.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.setItemDelegateForColumn(0, _CheckBox(self, theme))
        self.setMinimumHeight(6 * ROW_HEIGHT)
        self.clicked.connect(lambda index: self.toggled.emit(self.names[index.row()]))

    @property
    def current(self) -> str | None:
        return self.names[index.row()] if (index := self.currentIndex()).isValid() else None

    def show_models(self, names: list[str], checked: Collection[str], cached: Collection[str]) -> None:
        """Keeps the current row and the scroll position if the names are the same."""
        current, position = self.currentIndex().row(), self.verticalScrollBar().value()
        is_same, self.names = names == self.names, names
        columns = [
            Column(""),
            Column(tr("Model")),
            Column(tr("From")),
            Column(tr("Same tokenizer as"), stretches=True),
            Column(""),
        ]
        rows = [[Cell(tr("Chosen") * (name in checked)), *_cells(name, name in cached)] for name in names]
        self.show_rows(columns, rows)
        for index, width in enumerate(_WIDTHS):
            self.setColumnWidth(index, width)
        if is_same and current >= 0:
            self.selectRow(current)
        self.verticalScrollBar().setValue(position if is_same else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() == Qt.Key.Key_Space:
            if self.current:
                self.toggled.emit(self.current)
        elif event.text().isalnum() and not is_command:
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)


def _cells(name: str, is_cached: bool) -> list[Cell]:
    preset = PRESETS.get(name)
    if preset is None:
        return [
            Cell(tr("As typed"), bold=True),
            Cell(one_line(name, 200), colour="secondary", spans=True),
            Cell(),
            Cell(),
        ]
    access = Cell(tr("Needs your login"), colour="caution") if preset.is_gated else Cell()
    return [
        Cell(preset.title, bold=True),
        Cell(preset.source.partition(":")[2], colour="secondary"),
        Cell(_sharing(preset), colour="secondary"),
        Cell(tr("Downloaded"), colour="good") if is_cached else access,
    ]


def _sharing(preset: Preset) -> str:
    if first := first_of_family(preset):
        return tr("{name}, except special tokens", name=first.title)
    return ", ".join(other.title for other in with_same_tokenizer(preset))


class _CheckBox(QStyledItemDelegate):
    """Checked if the cell has a text, which is what a screen reader says."""

    def __init__(self, table: Table, theme: Theme) -> None:
        super().__init__(table)
        self._theme = theme

    def sizeHint(self, option: Any, index: Index) -> QSize:
        return QSize(_WIDTHS[0], ROW_HEIGHT)

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        colours, is_checked = self._theme.colours, bool(index.data())
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.tint))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(option.rect.left() + 12.5, option.rect.center().y() - 6.5)
        painter.setPen(QColor(colours.accent if is_checked else colours.control_line))
        painter.setBrush(QColor(colours.accent if is_checked else colours.field))
        painter.drawRoundedRect(QRectF(0, 0, 15, 15), 4, 4)
        if is_checked:
            painter.setPen(QPen(QColor(colours.on_accent), 1.8))
            painter.drawPolyline([QPointF(3.8, 7.8), QPointF(6.5, 10.5), QPointF(11.3, 4.8)])
        painter.restore()
