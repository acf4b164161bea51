"""The Python code that ends a lesson, shown instead of the token views."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, row


class LessonCode(QFrame):
    def __init__(self, theme: Theme, code: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self.code = QPlainTextEdit(code.rstrip(), readOnly=True)
        self.code.setObjectName("code")
        self.code.setAccessibleName(tr("In Python"))
        self.copy_button = Button(theme, tr("Copy the code")).on_click(
            lambda: QGuiApplication.clipboard().setText(code)
        )
        header = row(Label(tr("In Python"), "title"), STRETCH, self.copy_button)
        self.setLayout(column(header, (self.code, 1), margins=(16, 12, 16, 16)))
