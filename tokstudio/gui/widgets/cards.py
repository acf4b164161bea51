"""The parts that the sidebar's cards and the token cards share."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from tokstudio.gui.theme import Theme, fill_rounded, smooth_painter
from tokstudio.gui.widgets.basics import ElidedLabel, scroll_area

K = TypeVar("K")
W = TypeVar("W", bound=QWidget)


def settle_layouts() -> None:
    for _ in range(3):  # A layout request climbs one layout at a time.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class NameLabel(ElidedLabel):
    """Elides the middle, since the end of a name tells a copy from its original."""

    elide_mode = Qt.TextElideMode.ElideMiddle


class Swatch(QWidget):
    """A panel's colour, as a dot or as a progress bar."""

    def __init__(self, theme: Theme, colour: int, is_bar: bool = False) -> None:
        super().__init__()
        self._theme, self._colour, self.share = theme, colour, 1.0
        self.setFixedHeight(6) if is_bar else self.setFixedSize(10, 10)

    def set_share(self, share: float) -> None:
        self.share = share
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, radius = self._theme.colours, self.height() / 2
        with smooth_painter(self) as painter:
            for colour, share in ((colours.track, 1.0), (colours.identity(self._colour), self.share)):
                fill_rounded(painter, QRectF(0, 0, self.width() * share, self.height()), radius, colour)


class Cards(dict[K, W]):
    """A card for each key, in a layout that scrolls."""

    def __init__(self, layout: QLayout, new_card: Callable[[K], W]) -> None:
        self._new_card = new_card
        self.area = scroll_area(layout)
        self._revealed: list[K] = []
        self._revealing = QTimer(self.area, singleShot=True)
        self._revealing.timeout.connect(self._scroll)
        self.area.verticalScrollBar().actionTriggered.connect(self._revealed.clear)

    def place(self) -> None:
        """Puts the cards into the layout, in their order."""
        raise NotImplementedError

    def follow(self, keys: Iterable[K]) -> None:
        old = dict(self)
        self.clear()
        for key in keys:
            self[key] = old.get(key) or self._new_card(key)
            if not old.pop(key, None) and self.area.isVisible():
                self.reveal(key)
        for card in old.values():
            card.hide()
            card.deleteLater()
        self.place()

    def reveal(self, key: K) -> None:
        """Scrolls to a card. Of several that are revealed together, the first has priority."""
        if not self._revealing.isActive():
            self._revealed.clear()
        self._revealed.append(key)
        self._revealing.start()

    def keep_in_view(self, key: K) -> None:
        """Scrolls again to the card that was last revealed, unless the user has scrolled since."""
        if set(self._revealed) == {key}:
            self._revealing.start()

    def _scroll(self) -> None:
        cards = [self[key] for key in reversed(self._revealed) if key in self]
        for card in cards:
            QCoreApplication.sendPostedEvents(card, QEvent.Type.MetaCall)  # Its layout has asked it to show.
        settle_layouts()
        for card in cards:
            for y in (card.geometry().bottom(), card.y()):
                self.area.ensureVisible(0, y, 0, 10)


class CardList(Cards[K, W]):
    """Keeps the cards at the start of a row or column."""

    def __init__(self, layout: QBoxLayout, new_card: Callable[[K], W]) -> None:
        super().__init__(layout, new_card)
        self._layout = layout

    def place(self) -> None:
        for index, card in enumerate(self.values()):
            self._layout.insertWidget(index, card)
