"""Labels, buttons and layouts in the studio's style. No label here ever reads its text as markup."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QHoverEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tokstudio.gui.theme import Theme, icon
from tokstudio.gui.widgets.fields import finish_typing

K = TypeVar("K")
W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QBoxLayout)

STRETCH = None


def set_role(widget: QWidget, role: str) -> None:
    """Picks the widget's rule in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def as_tip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so it is always given markup."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(as_tip(text))


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", wraps: bool = False) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
        self.setProperty("role", role)


class ElidedLabel(Label):
    """Gives way when room is short."""

    cut = Qt.TextElideMode.ElideRight

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), self.cut, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


class NameLabel(ElidedLabel):
    """Keeps the end of a name, which is what tells a copy from its original."""

    cut = Qt.TextElideMode.ElideMiddle


class Button(QPushButton):
    """With an icon and no text, `name` is its tooltip."""

    def __init__(self, theme: Theme, text: str = "", image: str = "", role: str = "", name: str = "") -> None:
        super().__init__(text)
        self._theme, self._image = theme, image
        self.setProperty("role", role)
        self.setAccessibleName(name or text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setIconSize(QSize(14, 14) if text else QSize(16, 16))
        set_tip(self, name)
        theme.changed.connect(self._draw_icon)
        self._draw_icon()

    def on_click(self, action: Callable[[], object]) -> "Button":
        self.clicked.connect(finish_typing)
        self.clicked.connect(lambda: action())
        return self

    def add_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.aboutToHide.connect(self._forget_pointer)
        self.setMenu(menu)
        return menu

    def set_image(self, image: str) -> None:
        self._image = image
        self._draw_icon()

    def _forget_pointer(self) -> None:
        """The menu takes the event that says that the pointer has left, and the button would stay lit."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        QApplication.sendEvent(self, QHoverEvent(QEvent.Type.HoverLeave, QPointF(), QPointF(), QPointF()))

    def _draw_icon(self) -> None:
        colours = self._theme.colours
        colour = {"flat": colours.secondary, "primary": colours.on_accent}.get(
            self.property("role"), colours.text
        )
        if self._image:
            self.setIcon(icon(self._image, colour))


class Swatch(QWidget):
    """A panel's colour: a dot, or stretched, a bar that is filled to a share."""

    def __init__(self, theme: Theme, colour: int, is_bar: bool = False) -> None:
        super().__init__()
        self._theme, self._colour, self.share = theme, colour, 1.0
        self.setFixedHeight(6) if is_bar else self.setFixedSize(10, 10)

    def set_share(self, share: float) -> None:
        self.share = share
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, radius = self._theme.colours, self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, share in ((colours.track, 1.0), (colours.identity(self._colour), self.share)):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(QRectF(0, 0, self.width() * share, self.height()), radius, radius)


class CardRack(dict[K, W]):
    """A card for each key, kept in that order at the start of a layout."""

    def __init__(self, layout: QBoxLayout, new_card: Callable[[K], W], stretch: int = 0) -> None:
        self._layout, self._new_card, self._stretch = layout, new_card, stretch

    def follow(self, keys: Iterable[K]) -> None:
        old = dict(self)
        self.clear()
        for place, key in enumerate(keys):
            self[key] = old.pop(key) if key in old else self._new_card(key)
            self._layout.insertWidget(place, self[key], self._stretch)
        for card in old.values():
            card.hide()
            card.deleteLater()


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holding(layout, "scrolled"))
    return area


def reveal_new(area: QScrollArea, card: QWidget) -> None:
    """Scrolls to a card that is about to join the area, once there is room for it."""

    def reveal() -> None:
        QCoreApplication.sendPostedEvents(card)  # Its layout has asked it to show itself.
        for _ in range(3):  # The request for room climbs one layout at a time.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        area.ensureWidgetVisible(card, 0, 10)

    if area.isVisible():
        QTimer.singleShot(0, card, reveal)


def rule() -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    line.setFixedHeight(1)
    return line


def row(*items: QWidget | QLayout | None, spacing: int = 8, margins: tuple[int, ...] = (0,)) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(
    *items: QWidget | QLayout | None, spacing: int = 8, margins: tuple[int, ...] = (0,)
) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def holding(layout: QLayout, name: str = "") -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def _filled(
    layout: L, items: tuple[QWidget | QLayout | None, ...], spacing: int, margins: tuple[int, ...]
) -> L:
    """Margins repeat to make four: left, top, right, bottom."""
    layout.setSpacing(spacing)
    layout.setContentsMargins(*(margins * 4)[:4])
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
