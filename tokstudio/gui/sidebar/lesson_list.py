"""The list of lessons in the Learn workspace."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tokstudio.explain.lessons import Lesson, lessons
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import Label, column, separator


class LessonList(QWidget):
    chosen = Signal(Lesson)

    def __init__(self) -> None:
        super().__init__()
        self.list = QListWidget()
        self.list.setObjectName("lessons")
        self.list.setAccessibleName(tr("Lessons"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([f"{number}   {tr(each.title)}" for number, each in enumerate(lessons(), 1)])
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        body = column(Label(tr("Lessons"), "heading"), self.list, spacing=4, margins=(14, 10, 14, 0))
        self.setLayout(column(body, separator(), spacing=4))

    def _choose(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # A click can also activate the item, once its lesson has begun.
            self.chosen.emit(lessons()[self.list.row(item)])
