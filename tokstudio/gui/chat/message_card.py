"""One message in the form: its role, its text, and a note of what only the JSON shows."""

import functools

from PySide6.QtCore import QMimeData, QRect, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from tokstudio.gui.chat.document import JsonObject, TextField, other_keys, other_parts, text_fields
from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import STRETCH, Label, column, icon_button, row
from tokstudio.gui.widgets.fields import choice_field
from tokstudio.gui.widgets.text_editor import TextEditor
from tokstudio.project.text_buffer import TextBuffer
from tokstudio.utils.display import one_line
from tokstudio.utils.utf8 import to_utf8

_ROLES = ("system", "developer", "user", "assistant", "tool")
_FEWEST_LINES, _MOST_LINES = 2, 8
_FRAME_WIDTH, _FRAME_HEIGHT = 30, 16
_MEASURED_CHARACTERS = 1000


def json_only_note(names: list[str]) -> str:
    return tr("Also in the JSON: {names}", names=one_line(", ".join(names), 200)) if names else ""


class MessageEditor(TextEditor):
    """Grows with its text."""

    edited = Signal()
    pasted = Signal(bytes)
    """Something was pasted into an empty editor."""

    def __init__(self, field: TextField) -> None:
        super().__init__(TextBuffer(to_utf8(field.text)))
        self._field = field
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._buffer.changed.connect(self.updateGeometry)
        self._buffer.changed.connect(self._store)

    def sizeHint(self) -> QSize:
        """Measures the text, since Qt lays out only the lines that are in view."""
        metrics, start = self.fontMetrics(), self._field.text[:_MEASURED_CHARACTERS]
        room = QRect(0, 0, self.width() - _FRAME_WIDTH, 0)
        height = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, start).height()
        lines = min(max(_FEWEST_LINES, round(height / metrics.lineSpacing())), _MOST_LINES)
        return QSize(100, lines * (metrics.lineSpacing() + 1) + _FRAME_HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def insertFromMimeData(self, source: QMimeData) -> None:
        was_empty = not self._buffer.data
        super().insertFromMimeData(source)
        if was_empty and self._buffer.data:
            self.pasted.emit(self._buffer.data)

    def _store(self) -> None:
        self._field.set(self._buffer.data.decode())
        self.edited.emit()


class MessageCard(QFrame):
    edited = Signal()
    move_wanted = Signal(int)
    removal_wanted = Signal()

    def __init__(self, theme: Theme, message: JsonObject, key: str) -> None:
        """`key` is "content", or "system" for Anthropic's system prompt, which has no role or position."""
        super().__init__()
        self.setObjectName("panel")
        self.message, is_message = message, key == "content"
        role = message["role"] if is_message else key
        roles = dict.fromkeys((*_ROLES, role))
        self.role = choice_field(tr("Role"), [(one_line(each, 20), each) for each in roles])
        self.role.setCurrentIndex(self.role.findData(role))
        self.role.setEnabled(is_message)
        self.role.activated.connect(self._store_role)
        self.up_button = icon_button(theme, "up", tr("Move message up"))
        self.down_button = icon_button(theme, "open", tr("Move message down"))
        self.remove_button = icon_button(theme, "close", tr("Remove message"))
        self.up_button.on_click(functools.partial(self.move_wanted.emit, -1))
        self.down_button.on_click(functools.partial(self.move_wanted.emit, 1))
        self.remove_button.on_click(self.removal_wanted.emit)
        self.editors = [MessageEditor(field) for field in text_fields(message, key)]
        for editor in self.editors:
            editor.setAccessibleName(tr("System prompt"))
            editor.edited.connect(self.edited)
        self.note = Label(role="secondary", wraps=True)
        header = row(self.role, STRETCH, self.up_button, self.down_button, self.remove_button, spacing=2)
        self.setLayout(column(header, *self.editors, self.note, spacing=5, margins=(8, 6, 8, 8)))
        keys = other_keys(message, "role", key) if is_message else []
        self.note.show_text(json_only_note(other_parts(message, key) + keys))
        for button in (self.up_button, self.down_button, self.remove_button):
            button.setVisible(is_message)

    def set_position(self, number: int, count: int) -> None:
        self.up_button.setEnabled(number > 1)
        self.down_button.setEnabled(number < count)
        for editor in self.editors:
            editor.setAccessibleName(tr("Message {number}", number=number))

    def _store_role(self) -> None:
        self.message["role"] = self.role.currentData()
        self.edited.emit()
