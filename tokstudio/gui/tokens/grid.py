"""The token views in a grid. They show the project's text, and scroll with its editor."""

from PySide6.QtGui import QResizeEvent

from tokstudio.gui.state.session import Session
from tokstudio.gui.tokens.card import LOWEST, TokenCard
from tokstudio.gui.tokens.hover_watch import HoverWatch
from tokstudio.gui.tokens.scroller import TokenScroller
from tokstudio.gui.tokens.source import SharedText
from tokstudio.gui.tokens.tiling import TiledCards
from tokstudio.gui.tokens.view import TokenView
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import Notice, row
from tokstudio.project.panel import Panel
from tokstudio.project.text_buffer import Edit


class TokenGrid(TokenScroller):
    def __init__(self, session: Session) -> None:
        super().__init__(session, SharedText(session))
        self._empty = Notice()
        self.cards = TiledCards(self._new_card)
        HoverWatch(self, session.view)
        self._layout = row((self._empty, 1), (self.cards.area, 1), self.bar, spacing=1, margins=(0, 0, 1, 0))
        self.setLayout(self._layout)
        self.setMinimumHeight(LOWEST)
        for signal in (
            session.panels.members_changed,
            session.view.workspace_changed,
            session.view.chosen_changed,
        ):
            signal.connect(self._follow_panels)
        session.text.edited.connect(self._follow_edit)
        session.analysis.excerpt_changed.connect(self._arrange)
        self.scrolled.connect(session.view.tokens_scrolled)
        session.view.caret_moved.connect(self.reveal)
        session.view.editor_scrolled.connect(self.put_on_top)
        self._follow_panels()

    @property
    def views(self) -> list[TokenView]:
        return [card.view for card in self.cards.values()]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.cards.place()

    def _follow_panels(self) -> None:
        shown = self._session.panels_in_view
        self._empty.setVisible(not shown)
        self.cards.area.setVisible(bool(shown))
        self._layout.activate()
        self.cards.follow(shown)
        all_hidden = tr("Every tokenizer is hidden. Choose Show in the menu of its card.")
        none_added = tr("Add a tokenizer to see this text's tokens.")
        self._empty.setText(all_hidden if list(self._session.panels) else none_added)
        self._rearrange.start()

    def _new_card(self, panel: Panel) -> TokenCard:
        card = TokenCard(self._session, panel)
        self._watch(card.view)
        return card

    def _follow_edit(self, edit: Edit) -> None:
        self._top = edit.moved(self._top)
