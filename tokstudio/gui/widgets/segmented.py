"""A row of buttons of which one is chosen."""

import functools
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QButtonGroup, QFrame

from tokstudio.gui.theme import Theme
from tokstudio.gui.widgets.basics import Button, row

T = TypeVar("T")


class SegmentedControl(QFrame, Generic[T]):
    def __init__(self, theme: Theme, titles: dict[T, str], choose: Callable[[T], object]) -> None:
        super().__init__()
        self.setObjectName("segments")
        self.buttons = {choice: Button(theme, title) for choice, title in titles.items()}
        group = QButtonGroup(self)
        for choice, button in self.buttons.items():
            button.setCheckable(True)
            button.on_click(functools.partial(choose, choice))
            group.addButton(button)
        self.setLayout(row(*self.buttons.values(), spacing=0, margins=(2,)))
