"""A lesson's table, shown instead of the token views."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from tokstudio.gui.translation import translate
from tokstudio.gui.widgets.basics import STRETCH, Label, column, scroll_area, separator
from tokstudio.utils.errors import Message


class LessonTable(QFrame):
    def __init__(self, rows: list[list[str]]) -> None:
        """The first row and the first column are headings."""
        super().__init__()
        self.setObjectName("card")
        grid = QGridLayout()
        grid.setSpacing(14)
        for number, cells in enumerate(rows):
            for index, cell in enumerate(cells):
                role = "title" if not number else "secondary" if not index else ""
                label = Label(translate(Message(cell)), role, wraps=True)
                label.setAlignment(Qt.AlignmentFlag.AlignTop)
                grid.addWidget(label, 2 * number, index)
                grid.setColumnStretch(index, 3 if index else 2)
            if number + 1 < len(rows):
                grid.addWidget(separator(), 2 * number + 1, 0, 1, len(cells))
        self.setLayout(column(scroll_area(column(grid, STRETCH, margins=(16,))), margins=(2,)))
