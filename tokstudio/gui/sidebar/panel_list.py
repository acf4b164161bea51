"""The cards of the tokenizers, under Add and Train all."""

import functools
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.sidebar.adapted_card import AdaptedCard
from tokstudio.gui.sidebar.model_card import ModelCard
from tokstudio.gui.sidebar.panel_card import PanelCard
from tokstudio.gui.sidebar.training_card import TrainingCard
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, as_tip, column, row, separator
from tokstudio.gui.widgets.cards import CardList
from tokstudio.project.panel import AdaptedPanel, LoadedPanel, Panel, TrainingPanel
from tokstudio.trainers import ALGORITHMS


def fill_add_menu(menu: QMenu, parent: QWidget, session: Session) -> None:
    menu.setToolTipsVisible(True)
    for name, algorithm in ALGORITHMS.items():
        action = menu.addAction(tr(algorithm.title), functools.partial(session.add_chosen_algorithm, name))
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
        self.cards = CardList(self._list, self._new_card)
        self.cards.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The scroll bar is always there as the right margin, so the cards keep their width.
        self.cards.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.cards.area.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        bar.setEnabled(False)
        header = row(
            Label(tr("Tokenizers"), "heading"), STRETCH, self.train_button, self.add_button, margins=(14, 2)
        )
        self.setLayout(column(separator(), header, self.cards.area, spacing=10))
        session.panels.members_changed.connect(self._follow_panels)
        session.panels.panel_changed.connect(self._offer_training)
        session.view.chosen_changed.connect(self._reveal_chosen)
        session.view.workspace_changed.connect(self._reveal_chosen)
        self._follow_panels()

    def _follow_panels(self) -> None:
        self.cards.follow(self._session.panels)
        self._offer_training()

    def _reveal_chosen(self) -> None:
        if self._session.shows_one_panel:
            for panel in self._session.panels_in_view:
                self.cards.reveal(panel)

    def _new_card(self, panel: Panel) -> PanelCard[Any]:
        card: PanelCard[Any]
        if isinstance(panel, TrainingPanel):
            card = TrainingCard(self._session, panel)
        elif isinstance(panel, AdaptedPanel):
            card = AdaptedCard(self._session, panel)
        else:
            assert isinstance(panel, LoadedPanel)
            card = ModelCard(self._session, panel)
        card.grown.connect(functools.partial(self.cards.keep_in_view, panel))
        return card

    def _offer_training(self) -> None:
        panels = [panel for panel in self._session.panels.shown if not isinstance(panel, LoadedPanel)]
        self.train_button.setVisible(sum(each.needs_work for each in panels) > 1)
