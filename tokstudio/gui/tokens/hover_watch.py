"""Ends the hover when a menu, a dialog or another window opens. A token view gets no leave event then."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from tokstudio.gui.state.view import ViewState


class HoverWatch(QObject):
    """Watches the focused widget during a hover, as that is the one which Qt tells."""

    def __init__(self, parent: QObject, view: ViewState) -> None:
        super().__init__(parent)
        self._view = view
        view.hover_changed.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._view.set_hover(None)
        if self._view.hover is None:
            watched.removeEventFilter(self)
        return False

    def _watch(self) -> None:
        if self._view.hover and (focused := QApplication.focusWidget()):
            focused.installEventFilter(self)
