"""The cards of the tokenizers, under Add and Train all."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.session import Session
from tokstudio.gui.sidebar.adapted_card import AdaptedCard
from tokstudio.gui.sidebar.model_card import ModelCard
from tokstudio.gui.sidebar.panel_card import PanelCard
from tokstudio.gui.sidebar.training_card import TrainingCard
from tokstudio.gui.state.panel import AdaptedPanel, LoadedPanel, Panel, Status, TrainingPanel
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import (
    STRETCH,
    Button,
    CardRack,
    Label,
    as_tip,
    column,
    reveal_new,
    row,
    rule,
    scrolling,
)
from tokstudio.gui.wording import tr
from tokstudio.trainers import ALGORITHMS


def fill_add_menu(menu: QMenu, parent: QWidget, session: Session) -> None:
    menu.setToolTipsVisible(True)
    for name, algorithm in ALGORITHMS.items():
        action = menu.addAction(tr(algorithm.title), functools.partial(session.add_algorithm, name))
        action.setToolTip(as_tip(tr(algorithm.summary)))
    menu.addSeparator()
    menu.addAction(tr("A Real Model…"), lambda: dialogs.show(AddModelDialog(parent, session)))


class PanelList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.add_button = Button(session.theme, tr("Add"), "plus")
        fill_add_menu(self.add_button.add_menu(), self, session)
        self.train_button = Button(session.theme, tr("Train all"), "play").on_click(session.train)
        self._list = column(STRETCH, spacing=10, margins=(14, 0, 4, 14))
        self.cards = CardRack(self._list, self._new_card)
        self._scroller = scrolling(self._list)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Its bar is the right margin, so that the cards keep their width when it is needed.
        self._scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self._scroller.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        bar.setEnabled(False)
        header = row(
            Label(tr("Tokenizers"), "heading"), STRETCH, self.train_button, self.add_button, margins=(14, 2)
        )
        self.setLayout(column(rule(), header, self._scroller, spacing=10))
        session.panels.members_changed.connect(self._follow_panels)
        session.panels.panel_changed.connect(self._offer_training)
        self._follow_panels()

    def _follow_panels(self) -> None:
        self.cards.follow(self._session.panels)
        self._offer_training()

    def _new_card(self, panel: Panel) -> PanelCard:
        card: PanelCard
        if isinstance(panel, TrainingPanel):
            card = TrainingCard(self._session, panel)
        elif isinstance(panel, AdaptedPanel):
            card = AdaptedCard(self._session, panel)
        else:
            assert isinstance(panel, LoadedPanel)
            card = ModelCard(self._session, panel)
        reveal_new(self._scroller, card)
        return card

    def _offer_training(self) -> None:
        panels = [panel for panel in self._session.panels.shown if not isinstance(panel, LoadedPanel)]
        self.train_button.setVisible(
            sum(not each.is_busy and each.status is not Status.READY for each in panels) > 1
        )
