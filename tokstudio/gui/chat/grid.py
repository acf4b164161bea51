"""A card for each tokenizer's count of the chat."""

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tokstudio.gui.chat.card import ChatCard
from tokstudio.gui.state.session import Session
from tokstudio.gui.tokens.tiling import TiledCards
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import Notice, row

_NARROWEST = 260
"""Room for the content and overhead counts beside the word Estimate."""
_LOWEST = 170
"""A chat has many short lines, so cards that would be lower than this take more columns."""


class ChatGrid(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._empty = Notice(tr("Add a model to count this chat."))
        self.cards = TiledCards(lambda panel: ChatCard(session, panel), _NARROWEST, _LOWEST)
        self.cards.fills_grid = True
        self._layout = row((self._empty, 1), (self.cards.area, 1))
        self.setLayout(self._layout)
        session.panels.members_changed.connect(self._follow_panels)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_panels()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.cards.place()

    def _follow_panels(self) -> None:
        """Cards are made only once they are in view."""
        shown = [
            panel for panel in self._session.panels.models_first if self.isVisible() or panel in self.cards
        ]
        self._empty.setVisible(not shown)
        self.cards.area.setVisible(bool(shown))
        self._layout.activate()
        self.cards.follow(shown)
