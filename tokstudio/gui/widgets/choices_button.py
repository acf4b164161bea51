"""A button whose menu checks any number of choices."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import menu_text, tr
from tokstudio.gui.widgets.basics import Button


class ChoicesButton(Button):
    def __init__(self, theme: Theme, title: str, choices: Mapping[str, str], chosen: Collection[str]) -> None:
        """`title` is a phrase with a {count}. `choices` has each value with its label."""
        super().__init__(theme)
        self._title, self._menu = title, self.add_menu()
        self._menu.installEventFilter(self)
        self.entries: dict[str, QAction] = {}
        for value, label in choices.items():
            self.entries[value] = entry = self._menu.addAction(menu_text(label))
            entry.setCheckable(True)
            entry.setChecked(value in chosen)
            entry.toggled.connect(self._follow_choice)
        self._follow_choice()

    @property
    def chosen(self) -> list[str]:
        return [value for value, entry in self.entries.items() if entry.isChecked()]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click or Space checks an entry and leaves the menu open for the next."""
        entry = None
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            entry = self._menu.actionAt(event.position().toPoint())
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            entry = self._menu.activeAction() if event.key() == Qt.Key.Key_Space else None
        if entry:
            entry.toggle()
        return bool(entry)

    def _follow_choice(self) -> None:
        self.setText(tr(self._title, count=len(self.chosen)))
        self.setAccessibleName(self.text())
