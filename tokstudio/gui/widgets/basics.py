"""Labels, buttons and layouts in the studio's style. No label here ever reads its text as markup."""

import html
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QHoverEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFormLayout,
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

L = TypeVar("L", bound=QBoxLayout)

STRETCH = None
Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A part of a row or column: a widget or layout, one with its stretch factor, or STRETCH."""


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
        if role == "problem":
            self.selectable()

    def show_text(self, text: str) -> None:
        """Shows the text, or hides the label if it is empty."""
        self.setText(text)
        self.setVisible(bool(text))

    def selectable(self, is_on: bool = True) -> "Label":
        """Lets the user select and copy the text, such as a command that an error suggests."""
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse if is_on else flags.NoTextInteraction)
        return self


class Notice(Label):
    """A centred message in place of content, such as why a table is empty."""

    def __init__(self, text: str = "", role: str = "secondary") -> None:
        super().__init__(text, role, wraps=True)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)


class ElidedLabel(Label):
    """A label that ends in an ellipsis when it is too narrow."""

    elide_mode = Qt.TextElideMode.ElideRight

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), self.shown_text())

    def shown_text(self) -> str:
        return self.fontMetrics().elidedText(self.text(), self.elide_mode, self.width() + 1)


class FiguresLabel(ElidedLabel):
    """Drops whole figures, which " · " separates, when it is too narrow. Half a number would mislead."""

    def shown_text(self) -> str:
        figures = self.text().split(" · ")
        while figures and self.fontMetrics().horizontalAdvance(" · ".join(figures)) > self.width() + 1:
            figures.pop()
        return " · ".join(figures)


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
        """The menu swallows the leave event, so the button would stay highlighted."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        QApplication.sendEvent(self, QHoverEvent(QEvent.Type.HoverLeave, QPointF(), QPointF(), QPointF()))

    def _draw_icon(self) -> None:
        colours = self._theme.colours
        colour = {"flat": colours.secondary, "primary": colours.on_accent}.get(
            self.property("role"), colours.text
        )
        if self._image:
            self.setIcon(icon(self._image, colour))


def icon_button(theme: Theme, image: str, name: str) -> Button:
    return Button(theme, image=image, role="flat", name=name)


def scroll_area(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(in_frame(layout, "scrolled"))
    return area


def separator() -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    line.setFixedHeight(1)
    return line


def row(*items: Item, spacing: int = 8, margins: tuple[int, ...] = (0,)) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: tuple[int, ...] = (0,)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def form_layout(across: int, down: int) -> QFormLayout:
    """Labels beside fields that fill the width, with these spacings."""
    form = QFormLayout(horizontalSpacing=across, verticalSpacing=down)
    form.setContentsMargins(0, 0, 0, 0)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    return form


def labelled(*fields: QWidget) -> list[QWidget]:
    """Each field after a label that shows its accessible name."""
    return [part for field in fields for part in (Label(field.accessibleName(), "secondary"), field)]


def titled(title: str, pane: QWidget) -> QVBoxLayout:
    pane.setAccessibleName(title)
    return column(Label(title, "title"), pane, spacing=4)


def in_frame(layout: QLayout, name: str = "") -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def _filled(layout: L, items: tuple[Item, ...], spacing: int, margins: tuple[int, ...]) -> L:
    """Margins repeat to make four: left, top, right, bottom."""
    layout.setSpacing(spacing)
    layout.setContentsMargins(*(margins * 4)[:4])
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout


def fill_on_show(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    """Rebuilds a menu each time that it opens."""

    def refill() -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)


def add_checkable(menu: QMenu, title: str, is_checked: bool, action: Callable[[], object]) -> None:
    entry = menu.addAction(title, action)
    entry.setCheckable(True)
    entry.setChecked(is_checked)
