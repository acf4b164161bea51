"""A table of sentences, in place of the token views."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from tokstudio.gui.widgets.basics import STRETCH, Label, column, rule, scrolling
from tokstudio.gui.wording import translate
from tokstudio.utils.errors import Message


class Overview(QFrame):
    def __init__(self, rows: list[list[str]]) -> None:
        """The first row and the first column are headings."""
        super().__init__()
        self.setObjectName("card")
        grid = QGridLayout()
        grid.setSpacing(14)
        for number, cells in enumerate(rows):
            for place, cell in enumerate(cells):
                label = Label(
                    translate(Message(cell)),
                    "title" if not number else "secondary" if not place else "",
                    wraps=True,
                )
                label.setAlignment(Qt.AlignmentFlag.AlignTop)
                grid.addWidget(label, 2 * number, place)
                grid.setColumnStretch(place, 3 if place else 2)
            if number + 1 < len(rows):
                grid.addWidget(rule(), 2 * number + 1, 0, 1, len(cells))
        self.setLayout(column(scrolling(column(grid, STRETCH, margins=(16,))), margins=(2,)))
