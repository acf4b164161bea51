"""A drop-down of the panels that have a tokenizer."""

import operator
from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QComboBox

from tokstudio.gui.state.session import Session
from tokstudio.gui.theme import smooth_painter
from tokstudio.gui.widgets.fields import guard_wheel
from tokstudio.gui.widgets.panel_names import marked_name
from tokstudio.project.panel import Panel

_WIDEST = 280
_TOKENIZER = operator.attrgetter("tokenizer")


class PanelPicker(QComboBox):
    changed = Signal()
    """Another panel is shown, or its name or its out-of-date mark has changed."""

    def __init__(
        self, session: Session, name: str, fits: Callable[[Panel], object] = _TOKENIZER, first: int = 0
    ) -> None:
        """Lists the panels that `fits` accepts. Until the user picks one, it shows that at index `first`."""
        super().__init__(minimumContentsLength=12)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(_WIDEST)
        self.setAccessibleName(name)
        guard_wheel(self)
        self._session, self._fits, self._first = session, fits, first
        self._entries: list[tuple[Panel, str, str, bool]] = []
        self._picked: Panel | None = None
        self._shares_choice = False
        self._preferred: Callable[[], Panel | None] = lambda: None
        self.activated.connect(lambda index: self.pick(self._entries[index][0]))
        for signal in (session.panels.members_changed, session.panels.panel_changed, session.theme.changed):
            signal.connect(self._fill)
        self._fill()

    def share_choice(self, preferred: Callable[[], Panel | None] = lambda: None) -> "PanelPicker":
        """Makes this picker show and set the chosen tokenizer, which the workspace's other parts follow.

        While none is chosen, it shows the `preferred` one.
        """
        self._shares_choice, self._preferred = True, preferred
        self._show_picked()
        self._session.view.chosen_changed.connect(self._follow_choice)
        self._follow_choice()
        return self

    @property
    def panel(self) -> Panel | None:
        return self._entries[self.currentIndex()][0] if self._entries else None

    def pick(self, panel: Panel | None) -> None:
        self._picked = panel
        self._show_picked()
        if self._shares_choice:
            self._session.view.choose(panel)
        self.changed.emit()

    def _follow_choice(self) -> None:
        if (chosen := self._session.view.chosen) is not self._picked:
            self.pick(chosen)

    def _fill(self) -> None:
        colours, before, name_before = self._session.theme.colours, self.panel, self.currentText()
        entries = [
            (each, marked_name(each), colours.identity(each.colour), each.is_outdated)
            for each in self._session.panels.shown
            if self._fits(each)
        ]
        if entries != self._entries:
            self._entries = entries
            self.clear()
            for _, name, colour, is_outdated in entries:
                # A narrow picker cuts off the end of the name, so the icon warns too.
                self.addItem(_dot(colour, colours.card if is_outdated else None), name)
            self._show_picked()
            if self.panel is not before or self.currentText() != name_before:
                self.changed.emit()

    def _show_picked(self) -> None:
        panels = [entry[0] for entry in self._entries]
        wanted = (panels.index(each) for each in (self._picked, self._preferred()) if each in panels)
        self.setCurrentIndex(next(wanted, min(self._first, len(panels) - 1)))


def _dot(colour: str, mark_colour: str | None) -> QIcon:
    """With `mark_colour`, the dot is larger and holds an exclamation mark."""
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with smooth_painter(picture) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        margin = 2 if mark_colour else 12
        painter.drawEllipse(margin, margin, 64 - 2 * margin, 64 - 2 * margin)
        if mark_colour:
            for top, height in ((14, 22), (42, 9)):
                painter.fillRect(27, top, 10, height, QColor(mark_colour))
    return QIcon(picture)
