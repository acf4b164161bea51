"""An editor for a TextBuffer of any length. Qt holds only a page of it, which follows the scrolling."""

import bisect
import contextlib
from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDropEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QScrollBar, QTextEdit

from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.dialogs import dropped_paths
from tokstudio.gui.widgets.edit_commands import EDIT_COMMANDS
from tokstudio.gui.widgets.text_page import BEFORE, LEAST_AFTER, MOST_AFTER, WHOLE_TEXT, Page, for_qt
from tokstudio.gui.workers.threads import debouncer
from tokstudio.project.text_buffer import Edit, TextBuffer
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import to_utf8

Key = QKeySequence.StandardKey
_BYTES_PER_CHARACTER = 6
"""Enough for two screens of any script."""
_MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


def _utf8_of(source: QMimeData) -> bytes:
    """Qt's own UTF-8, as the way through a Python string takes three times as long."""
    data = source.data("text/plain;charset=utf-8")
    if data.isEmpty():
        data = source.data("text/plain")
    return bytes(data.data()) if data.isValidUtf8() else to_utf8(source.text())


class TextEditor(QPlainTextEdit):
    files_dropped = Signal(list)
    refused = Signal(object)
    caret_moved = Signal(int)
    scrolled = Signal(int)
    selected = Signal()
    """The user has set the selection, which may be empty."""

    def __init__(self, buffer: TextBuffer) -> None:
        super().__init__(undoRedoEnabled=False, tabChangesFocus=False)
        self._buffer = buffer
        self._page = Page(0, b"")
        self._anchor = self._caret = 0
        self._is_quiet = False
        self._highlight: tuple[tuple[int, int], str] | None = None
        self._bands: Sequence[tuple[int, int, int]] = ()
        self._band_colours: Sequence[str] = ()
        self._whole_bar = QScrollBar(self)
        self._whole_bar.valueChanged.connect(self._drag_to)
        self._turn = debouncer(self, 0, self._turn_page)
        self.setTabStopDistance(32)
        self._load(0)
        self.caret_moved.connect(self.selected)
        buffer.edited.connect(self._follow_edit)
        for signal in (self.textChanged, self.cursorPositionChanged, self.selectionChanged):
            signal.connect(self._take_changes)
        self.verticalScrollBar().valueChanged.connect(self._follow_scrolling)
        self.verticalScrollBar().valueChanged.connect(self._follow_with_bands)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self._anchor, self._caret), max(self._anchor, self._caret)

    def select(self, anchor: int, caret: int) -> None:
        self._anchor, self._caret = anchor, caret
        if not self._page.holds(caret):
            self._load(caret)
        with self._quiet():
            self._place_cursor()
            self.ensureCursorVisible()
        self.caret_moved.emit(caret)

    def deselect(self) -> None:
        """Ends the selection without scrolling to the caret."""
        if self._anchor != self._caret:
            self._anchor = self._caret
            self._load(self._top())

    def scroll_to(self, position: int) -> None:
        if not self._has_margins(position):
            self._load(position)
        with self._quiet():
            self._put_on_top(position)

    def highlight(self, span: tuple[int, int] | None, colour: str) -> None:
        self._highlight = (span or (0, 0), colour)
        self._show_marks()

    def set_bands(self, bands: Sequence[tuple[int, int, int]], colours: Sequence[str]) -> None:
        """Colours spans of the text. Each is a start, an end and a colour's index, and they are in order."""
        if bands or self._bands:
            self._bands, self._band_colours = bands, colours
            self._show_marks()

    def insert(self, text: str) -> None:
        self._insert(to_utf8(text))

    def undo(self) -> None:
        self._revisit(self._buffer.undo)

    def redo(self) -> None:
        self._revisit(self._buffer.redo)

    def copy(self) -> None:
        if selected := self._buffer.data[slice(*self.selection)]:
            QGuiApplication.clipboard().setText(for_qt(selected.decode()))

    def cut(self) -> None:
        self.copy()
        self.insert("")

    def selectAll(self) -> None:
        self._anchor, self._caret = 0, len(self._buffer.data)
        self._load(self._top())
        self.selected.emit()

    def createMimeDataFromSelection(self) -> QMimeData:
        """For drags and middle-click paste. Qt's own data would hold placeholders, and only the page."""
        data = super().createMimeDataFromSelection()
        data.text()  # It fills itself on first use, which would overwrite what is set here.
        data.clear()
        data.setText(for_qt(self._buffer.data[slice(*self.selection)].decode()))
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := dropped_paths(source):
            self.files_dropped.emit(paths)
        elif added := _utf8_of(source):
            self._insert(added)

    def dropEvent(self, event: QDropEvent) -> None:
        if not dropped_paths(event.mimeData()):
            position = self._page.from_qt(self.cursorForPosition(event.position().toPoint()).position())
            self.select(position, position)
        self.insertFromMimeData(event.mimeData())
        # Qt only clears its drop caret in its own handler, so that gets a drop of nothing.
        nothing = QMimeData()
        super().dropEvent(
            QDropEvent(event.position(), event.possibleActions(), nothing, event.buttons(), event.modifiers())
        )
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        end = len(self._buffer.data)
        for command in EDIT_COMMANDS:
            if event.matches(command.key):
                getattr(self, command.method)()
                return
        for key, anchor, caret in (
            (Key.MoveToStartOfDocument, 0, 0),
            (Key.MoveToEndOfDocument, end, end),
            (Key.SelectStartOfDocument, self._anchor, 0),
            (Key.SelectEndOfDocument, self._anchor, end),
        ):
            if event.matches(key):
                self.select(anchor, caret)
                return
        if self._anchor != self._caret and not all(map(self._page.holds, self.selection)):
            # Qt would end the selection at the edge of the page.
            for key, edge in zip((Key.MoveToPreviousChar, Key.MoveToNextChar), self.selection, strict=True):
                if event.matches(key):
                    self.select(edge, edge)
                    return
        if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and event.modifiers():
            # Tab is text here, so Ctrl+Tab and Shift+Tab lead out.
            self.window().focusNextPrevChild(event.key() == Qt.Key.Key_Tab)
            return
        if event.matches(Key.InsertLineSeparator):
            self.insert("\n")
            return
        if event.key() not in _MODIFIER_KEYS:
            self._return_to_caret()
        super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self.selected.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString() or event.preeditString():
            self._return_to_caret()
        super().inputMethodEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for command in EDIT_COMMANDS:
            menu.addAction(tr(command.title), QKeySequence(command.key), getattr(self, command.method))
        menu.popup(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width = self._whole_bar.sizeHint().width()
        self._whole_bar.setGeometry(self.width() - width - 2, 3, width, self.height() - 6)
        self._follow_with_bands()
        if not self._has_margins(self._top()):
            self._turn.start()

    @contextlib.contextmanager
    def _quiet(self) -> Iterator[None]:
        """Changes made in this block are not treated as user input."""
        was_quiet, self._is_quiet = self._is_quiet, True
        try:
            yield
        finally:
            self._is_quiet = was_quiet

    def _load(self, top: int) -> None:
        text = self._buffer.data
        page, is_long = Page.around(text, top, self._bytes_after()), len(text) > WHOLE_TEXT
        policy = Qt.ScrollBarPolicy
        with self._quiet():
            self._page = page
            self.setVerticalScrollBarPolicy(
                policy.ScrollBarAlwaysOff if is_long else policy.ScrollBarAsNeeded
            )
            self._whole_bar.setVisible(is_long)
            self.setPlainText(page.shown)
            self._place_cursor()
            self._put_on_top(top)
        self._follow_with_bands()

    def _follow_with_bands(self) -> None:
        if self._bands:
            self._show_marks()

    def _show_marks(self) -> None:
        """Only the bands near the view, as Qt goes through all of them for each paragraph that it paints."""
        spans = []
        if self._bands:
            top = self._top()
            first = bisect.bisect_right(self._bands, top, key=lambda band: band[1])
            last = bisect.bisect_left(
                self._bands, min(top + self._bytes_after(), self._page.end), key=lambda band: band[0]
            )
            spans = [
                ((start, end), self._band_colours[colour]) for start, end, colour in self._bands[first:last]
            ]
        marks = []
        for span, colour in [*spans, *filter(None, [self._highlight])]:
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor = self._cursor_over(*span)
            mark.format.setBackground(QColor(colour))
        self.setExtraSelections(marks)

    def _place_cursor(self) -> None:
        self.setTextCursor(self._cursor_over(self._anchor, self._caret))
        self.setCursorWidth(int(self._page.holds(self._caret)))

    def _cursor_over(self, anchor: int, caret: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._page.to_qt(anchor))
        cursor.setPosition(self._page.to_qt(caret), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _top(self) -> int:
        margin = int(self.document().documentMargin())
        return self._page.from_qt(self.cursorForPosition(QPoint(0, margin + 1)).position())

    def _put_on_top(self, position: int) -> None:
        units = self._page.to_qt(position)
        block = self.document().findBlock(units)
        self.blockBoundingRect(block)  # Lays it out.
        line = block.layout().lineForTextPosition(units - block.position())
        self.verticalScrollBar().setValue(block.firstLineNumber() + max(0, line.lineNumber()))
        self._move_whole_bar(position)

    def _move_whole_bar(self, position: int) -> None:
        with self._quiet():
            self._whole_bar.setRange(0, len(self._buffer.data))
            self._whole_bar.setPageStep(BEFORE // 4)
            if not self._whole_bar.isSliderDown():
                self._whole_bar.setValue(position)

    def _bytes_after(self) -> int:
        """How far the page reaches past the top. Qt lays out a whole line for each key."""
        metrics, size = self.fontMetrics(), self.viewport().size()
        characters = (size.width() // metrics.averageCharWidth()) * (size.height() // metrics.height() + 1)
        return min(max(LEAST_AFTER, _BYTES_PER_CHARACTER * characters), MOST_AFTER)

    def _has_margins(self, position: int) -> bool:
        """Whether the page reaches far enough on both sides of a position."""
        page = self._page
        return (page.start == 0 or position - page.start > BEFORE // 3) and (
            page.end == len(self._buffer.data) or page.end - position > 2 * self._bytes_after() // 3
        )

    def _follow_scrolling(self) -> None:
        if not self._is_quiet:
            self._turn.start()

    def _turn_page(self) -> None:
        top = self._top()
        self._move_whole_bar(top)
        if not self._has_margins(top):
            self._load(top)
        # Scrolling that only follows the caret is not passed on: the token views follow it themselves.
        if not (self._page.holds(self._caret) and self.viewport().rect().intersects(self.cursorRect())):
            self.scrolled.emit(top)

    def _drag_to(self, position: int) -> None:
        if not self._is_quiet:
            self.scroll_to(position)
            self.scrolled.emit(position)

    def _return_to_caret(self) -> None:
        if not self._page.holds(self._caret):
            self.select(self._anchor, self._caret)

    def _insert(self, added: bytes) -> None:
        start, end = self.selection
        if self._replace(start, end, added):
            self.select(start + len(added), start + len(added))

    def _revisit(self, step: Callable[[], int | None]) -> None:
        if (caret := step()) is not None:
            self.select(caret, caret)

    def _replace(self, start: int, end: int, added: bytes) -> bool:
        try:
            self._buffer.replace(start, end, added)
        except TokstudioError as error:
            self.refused.emit(error.message)
            return False
        return True

    def _follow_edit(self, edit: Edit) -> None:
        if not self._is_quiet:
            self._anchor = self._caret = edit.start
            self._load(edit.moved(self._top()))

    def _take_changes(self) -> None:
        if self._is_quiet:
            return
        cursor, page = self.textCursor(), self._page
        shown = self.document().toRawText().replace("\u2029", "\n")
        if shown != page.shown:
            self._take_edit(*page.edit_to(shown, cursor.position(), self.selection), shown)
        elif (cursor.anchor(), cursor.position()) != (page.to_qt(self._anchor), page.to_qt(self._caret)):
            # A selection that is being extended keeps an anchor that lies off the page.
            if cursor.anchor() != page.to_qt(self._anchor) or not cursor.hasSelection():
                self._anchor = page.from_qt(cursor.anchor())
            self._caret = page.from_qt(cursor.position())
            self.setCursorWidth(1)
            self.caret_moved.emit(self._caret)

    def _take_edit(self, start: int, end: int, added: bytes, shown: str) -> None:
        page = self._page
        with self._quiet():
            taken = self._replace(start, end, added)
        if taken:
            self._anchor = self._caret = start + len(added)
            self._page = Page(
                page.start, page.data[: start - page.start] + added + page.data[end - page.start :]
            )
        if not (taken and page.holds(start) and page.holds(end) and self._page.shown == shown):
            self._load(self._caret)
        self.caret_moved.emit(self._caret)
