"""A table of plain text, dots, bars and chips. Its rows may be made on demand."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QStyle, QStyledItemDelegate, QTableView, QWidget

from tokstudio.analysis.sheets import Sheet, Value
from tokstudio.formats.table import csv_text
from tokstudio.gui.theme import Theme, font, set_text_style, text_width
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import as_tip
from tokstudio.gui.widgets.chip_painting import chips_width, draw_chips
from tokstudio.gui.workers.task_queue import TaskQueue
from tokstudio.utils.progress import Progress, Stage, Work, finish

ROW_HEIGHT = 28
DENSE_ROW_HEIGHT = 24
_PADDING = 10
_DOT = 16
_BAR = 70
_WIDEST = 420
_NARROWEST = 90
_ROWS_PER_STEP = 500
_TOP: Any = QModelIndex()

Index: TypeAlias = QModelIndex | QPersistentModelIndex


class Column(NamedTuple):
    title: str
    help: str = ""
    is_number: bool = False
    stretches: bool = False
    is_editable: bool = False
    shrinks: bool = False
    """Whether it gives up width, so that the table need not scroll sideways."""
    narrowest: int = _NARROWEST
    is_hidden: bool = False
    """A hidden column is still copied and saved."""
    is_optional: bool = False
    """Whether it is hidden when the table would otherwise scroll sideways."""
    short_title: str = ""
    """Shown in the header instead of `title`, where the column before it says the rest."""


class Cell(NamedTuple):
    text: str = ""
    order: float | None = None
    """The sort key, in a column of numbers."""
    colour: str = "text"
    """The name of one of the theme's colours."""
    bold: bool = False
    dot: int | None = None
    """A panel's colour."""
    chips: Sequence[str] = ()
    highlighted: Sequence[int] = ()
    """The indices of the chips to highlight."""
    share: float | None = None
    """Drawn as a bar after the text."""
    caution: str = ""
    """A short warning after the text, which is never elided. `exact` then holds the two as one text."""
    tip: str = ""
    exact: Value = None
    """The value to save, where neither `order` nor `text` is exact."""
    spans: bool = False
    """Whether the text runs on over the empty cells to its right."""
    is_path: bool = False
    """A path is elided at its start, which keeps the file's name."""

    @property
    def plain(self) -> str:
        return str(self.exact) if self.caution else self.text or " | ".join(self.chips)


Rows: TypeAlias = Sequence[Sequence[Cell]]


class LazySequence(Sequence[Any]):
    """Rows or cells that are made on demand, so that only the visible ones cost time."""

    def __init__(self, length: int, make: Callable[[int], object]) -> None:
        self._length, self._make = length, make

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._make(range(self._length)[index])


def number(value: float | None, shape: str = ",", **looks: Any) -> Cell:
    return Cell("–" if value is None else format(value, shape), value, **looks)


class TableContent(NamedTuple):
    columns: Sequence[Column]
    rows: Rows

    def as_sheet(self) -> Work[Sheet]:
        texts, values = [], []
        for index, row in enumerate(self.rows):
            texts.append([cell.plain for cell in row])
            values.append(list(map(_saved_value, self.columns, row)))
            if index % _ROWS_PER_STEP == 0:
                yield Progress(Stage.WRITING, index, len(self.rows))
        titles, are_numbers = [each.title for each in self.columns], [each.is_number for each in self.columns]
        return Sheet(titles, are_numbers, texts, values)

    def as_text(self, indices: Sequence[int]) -> Work[str]:
        parts = [csv_text([[each.title for each in self.columns]], "\t")]
        for start in range(0, len(indices), _ROWS_PER_STEP):
            rows = (self.rows[index] for index in indices[start : start + _ROWS_PER_STEP])
            parts.append(csv_text(([cell.plain for cell in row] for row in rows), "\t"))
            yield Progress(Stage.WRITING, start, len(indices))
        return "".join(parts)


def _saved_value(column: Column, cell: Cell) -> Value:
    if cell.exact is not None:
        return cell.exact
    if cell.order is not None:
        return cell.order
    if column.is_number and cell.text in ("", "–"):
        return None
    return cell.text or list(cell.chips) or ""


def _caution_width(cell: Cell) -> float:
    return text_width(cell.caution, 11) + 6 if cell.caution else 0


def cell_width(cell: Cell) -> int:
    width = text_width(cell.text, 13, cell.bold) + chips_width(cell.chips) + _caution_width(cell)
    width += _DOT * (cell.dot is not None) + _BAR * (cell.share is not None)
    return min(round(width) + 2 * _PADDING + 2, _WIDEST)


class _Model(QAbstractTableModel):
    columns: Sequence[Column] = ()
    rows: Rows = ()

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self.columns[index.column()].is_editable else flags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        roles = Qt.ItemDataRole
        if role not in (roles.DisplayRole, roles.AccessibleTextRole, roles.ToolTipRole):
            return None
        column, cell = self.columns[index.column()], self.rows[index.row()][index.column()]
        if role != roles.ToolTipRole:
            return cell.plain
        may_be_elided = column.stretches or column.shrinks
        return as_tip("\n".join(filter(None, (cell.plain * may_be_elided, cell.tip)))) or None

    def headerData(self, index: int, side: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if side is Qt.Orientation.Vertical or index >= len(self.columns):
            return None
        column, align = self.columns[index], Qt.AlignmentFlag
        answers: dict[int, object] = {
            Qt.ItemDataRole.DisplayRole: column.short_title or column.title,
            Qt.ItemDataRole.ToolTipRole: as_tip(column.help),
            Qt.ItemDataRole.TextAlignmentRole: align.AlignVCenter
            | (align.AlignRight if column.is_number else align.AlignLeft),
        }
        return answers.get(role)


class _Painter(QStyledItemDelegate):
    def __init__(self, table: "Table", theme: Theme, model: _Model) -> None:
        super().__init__(table)
        self._table, self._theme, self._model = table, theme, model

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        field = QLineEdit(parent, alignment=Qt.AlignmentFlag.AlignRight)
        field.setAccessibleName(self._model.columns[index.column()].title)
        return field

    def setEditorData(self, editor: Any, index: Index) -> None:
        cell = self._model.rows[index.row()][index.column()]
        editor.setText("" if cell.order is None else cell.text)

    def setModelData(self, editor: Any, model: Any, index: Index) -> None:
        self._table.edited.emit(index.row(), index.column(), editor.text())

    def sizeHint(self, option: Any, index: Index) -> QSize:
        cell = self._model.rows[index.row()][index.column()]
        return QSize(_NARROWEST if cell.spans else cell_width(cell), ROW_HEIGHT)

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        cell, colours = self._model.rows[index.row()][index.column()], self._theme.colours
        painter.save()
        painter.setClipRect(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.tint))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        area = QRectF(option.rect).adjusted(_PADDING, 0, -_PADDING, 0)
        if (start := self._span_start(index)) is not None:
            index = self._model.index(index.row(), start)
            cell = self._model.rows[index.row()][start]
            area.setLeft(self._table.columnViewportPosition(start) + _PADDING)
            area.setRight(self._table.viewport().width() - _PADDING)
        if self._model.columns[index.column()].is_editable:
            has_focus = option.state & QStyle.StateFlag.State_HasFocus
            painter.setPen(QColor(colours.accent if has_focus else colours.control_line))
            painter.setBrush(QColor(colours.field))
            painter.drawRoundedRect(area.adjusted(-6.5, 2.5, 6.5, -2.5), 6, 6)
        if cell.dot is not None:
            painter.setBrush(QColor(colours.identity(cell.dot)))
            painter.drawEllipse(QRectF(area.left(), area.center().y() - 4.5, 9, 9))
            area.setLeft(area.left() + _DOT)
        if cell.share is not None:
            painter.setBrush(QColor(colours.accent if cell.bold else colours.control_line))
            room = area.width() - _BAR * bool(cell.text)
            bar = QRectF(area.right() - room, area.center().y() - 4, max(2, room * min(1, cell.share)), 8)
            painter.drawRoundedRect(bar, 3, 3)
        draw_chips(painter, colours, area, cell.chips, cell.highlighted)
        set_text_style(painter, font(13, cell.bold), getattr(colours, cell.colour))
        is_number, align = self._model.columns[index.column()].is_number, Qt.AlignmentFlag
        elision = Qt.TextElideMode.ElideLeft if cell.is_path else Qt.TextElideMode.ElideRight
        shown = painter.fontMetrics().elidedText(
            cell.text, elision, int(area.width() - _caution_width(cell)) + 1
        )
        painter.drawText(
            area, align.AlignVCenter | (align.AlignRight if is_number else align.AlignLeft), shown
        )
        if cell.caution:
            area.setLeft(area.left() + text_width(shown, 13, cell.bold) + 6)
            set_text_style(painter, font(11), colours.caution)
            painter.drawText(area, align.AlignVCenter | Qt.TextFlag.TextDontClip, cell.caution)
        painter.restore()

    def _span_start(self, index: Index) -> int | None:
        """The column of the spanning cell that covers this one."""
        row = self._model.rows[index.row()]
        start = next((each for each in range(index.column(), -1, -1) if row[each].text), None)
        return start if start is not None and row[start].spans else None


class Table(QTableView):
    chosen = Signal(int)
    """The selected row's index before sorting."""
    edited = Signal(int, int, str)

    pinned_rows = 0
    """How many rows stay on top however the rest are sorted."""
    copy_queue: TaskQueue | None = None
    """A table that may have many thousands of rows is copied there, off the GUI thread."""

    def __init__(self, theme: Theme, name: str, sorts: bool = False, row_height: int = ROW_HEIGHT) -> None:
        super().__init__()
        self._model, self._sorts = _Model(self), sorts
        self._given: Rows = ()
        self._order: Sequence[int] = ()
        self._full_widths: dict[int, int] = {}
        """The width that each shrinking column would like."""
        self.setObjectName("table")
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, theme, self._model))
        self.setEditTriggers(QTableView.EditTrigger.AnyKeyPressed | QTableView.EditTrigger.EditKeyPressed)
        self.clicked.connect(self._start_editing)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setResizeContentsPrecision(40)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(sorts)
        header.sortIndicatorChanged.connect(self._arrange)
        self.selectionModel().currentRowChanged.connect(self._announce)

    @property
    def rows(self) -> Rows:
        return self._model.rows

    @property
    def columns(self) -> Sequence[Column]:
        return self._model.columns

    def show_rows(self, columns: Sequence[Column], rows: Rows) -> None:
        if (
            columns == self.columns
            and len(rows) == len(self.rows)
            and self.state() is self.State.EditingState
        ):
            # A reset would throw away what is being typed.
            self._model.rows = self._given = rows
            self.viewport().update()
            return
        self._full_widths = {}
        self._model.beginResetModel()
        self._model.columns, self._model.rows, self._given = columns, (), rows
        self._model.endResetModel()
        self._arrange()
        for index, column in enumerate(columns):
            self.setColumnHidden(index, column.is_hidden)
        self.resizeColumnsToContents()
        for index, column in enumerate(columns):
            mode = QHeaderView.ResizeMode.Stretch if column.stretches else QHeaderView.ResizeMode.Interactive
            self.horizontalHeader().setSectionResizeMode(index, mode)
        self._full_widths = {
            index: self.columnWidth(index) for index, each in enumerate(columns) if each.shrinks
        }
        self._shrink_columns()

    def given_index(self, index: QModelIndex) -> int:
        """A row's index before sorting."""
        return self._order[index.row()]

    def height_for(self, rows: int) -> int:
        """The height at which this many rows need no scrolling."""
        frame = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth()
        return frame + rows * self.verticalHeader().defaultSectionSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._shrink_columns()

    def copy(self) -> None:
        if self.copy_queue:
            self.copy_queue.run(self._copying(), QGuiApplication.clipboard().setText, tr("Copying…"))
        else:
            QGuiApplication.clipboard().setText(finish(self._copying()))

    def _copying(self) -> Work[str]:
        """The rows that are selected now, or else all, as tab-separated text."""
        ranges = sorted((part.top(), part.bottom()) for part in self.selectionModel().selection().toList())
        indices = [index for top, bottom in ranges for index in range(top, bottom + 1)]
        return TableContent(self.columns, self.rows).as_text(indices or range(len(self.rows)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def _shrink_columns(self) -> None:
        optional = [index for index, each in enumerate(self.columns) if each.is_optional]
        for is_hidden in (False, True):
            for index in optional:
                self.setColumnHidden(index, is_hidden)
            self._share_room()
            if self.horizontalHeader().length() <= self.viewport().width():
                break

    def _share_room(self) -> None:
        """Shares the room that the other columns leave. A column passes on what it does not need."""
        widths = self._full_widths
        room = self.viewport().width() - self.horizontalHeader().length() + sum(map(self.columnWidth, widths))
        least = {index: min(width, self.columns[index].narrowest) for index, width in widths.items()}
        for index in sorted(widths, key=widths.__getitem__):
            own = least.pop(index)
            share = min(room // (len(least) + 1), room - sum(least.values()))
            self.setColumnWidth(index, min(widths[index], max(own, share)))
            room -= self.columnWidth(index)

    def _arrange(self) -> None:
        header, rows = self.horizontalHeader(), self._given
        by, self._order = header.sortIndicatorSection(), range(len(rows))
        if self._sorts and 0 <= by < len(self.columns):
            falling = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
            # A dash goes last either way.
            cells = (row[by] for row in rows)
            keys = [
                ((cell.order is None) != falling, cell.order or 0, cell.text.casefold()) for cell in cells
            ]
            pinned, rest = self._order[: self.pinned_rows], self._order[self.pinned_rows :]
            self._order = [*pinned, *sorted(rest, key=keys.__getitem__, reverse=falling)]
            rows = [rows[index] for index in self._order]
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()

    def _start_editing(self, index: QModelIndex) -> None:
        if self.columns[index.column()].is_editable and self.state() is not self.State.EditingState:
            self.edit(index)

    def _announce(self, current: QModelIndex) -> None:
        if current.isValid():
            self.chosen.emit(self.given_index(current))
