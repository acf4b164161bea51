"""The list of lessons in the Learn workspace."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tokstudio.explain.lessons import Lesson, lessons
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import Label, column, separator

_ROW_HEIGHT = 22
_SCROLL_BAR = 12
"""Qt keeps this much free for one when it wraps a list."""


class LessonList(QWidget):
    chosen = Signal(Lesson)

    def __init__(self) -> None:
        super().__init__()
        self.list = QListWidget()
        self.list.setObjectName("lessons")
        self.list.setAccessibleName(tr("Lessons"))
        # Two columns show every lesson, and leave room for the corpus and a tokenizer below.
        self.list.setWrapping(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setMinimumHeight(_ROW_HEIGHT * math.ceil(len(lessons()) / 2) + _SCROLL_BAR)
        self.list.addItems([f"{number}  {tr(each.title)}" for number, each in enumerate(lessons(), 1)])
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        body = column(Label(tr("Lessons"), "heading"), self.list, spacing=4, margins=(14, 10, 14, 0))
        self.setLayout(column(body, separator(), spacing=4))

    def _choose(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # A click can also activate the item, once its lesson has begun.
            self.chosen.emit(lessons()[self.list.row(item)])
