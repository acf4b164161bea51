"""The Python code that ends a lesson, shown instead of the token views."""

from PySide6.QtWidgets import QFrame

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import STRETCH, Label, column, row
from tokstudio.gui.widgets.code_view import CodeView


class LessonCode(QFrame):
    def __init__(self, theme: Theme, code: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self.code = CodeView(theme, tr("In Python"), code)
        header = row(Label(tr("In Python"), "title"), STRETCH, self.code.copy_button)
        self.setLayout(column(header, (self.code, 1), margins=(16, 12, 16, 16)))
