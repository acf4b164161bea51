"""Makes the Tab key follow the layout. Left to itself, Qt follows the order in which widgets were made."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLayout, QScrollArea, QSplitter, QTabWidget, QWidget


def move_focus(roots: list[QWidget], forwards: bool) -> bool:
    """Returns False if the focused widget is in none of the layouts, as a table's editor is."""
    controls = list(_controls_in(roots))
    focused = [index for index, control in enumerate(controls) if control.hasFocus()]
    if focused:
        reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
        target = controls[(focused[0] + (1 if forwards else -1)) % len(controls)]
        target.setFocus(reason)
        _scroll_to(target)
    return bool(focused)


def _controls_in(parts: Iterable[QWidget | QLayout | None]) -> Iterator[QWidget]:
    for part in parts:
        if isinstance(part, QLayout):
            yield from _controls_in(_parts_of(part))
        elif part and part.isVisible() and part.isEnabled():
            if _is_stop(part):
                yield part
            yield from _controls_in(_parts_of(part))


def _is_stop(widget: QWidget) -> bool:
    """Tab stops only at the checked button of a group. The arrow keys reach the others."""
    if isinstance(widget, QAbstractButton) and widget.group():
        return widget.isChecked()
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not widget.focusProxy()


def _scroll_to(control: QWidget) -> None:
    ancestor = control.parentWidget()
    while ancestor and not isinstance(ancestor, QScrollArea):
        ancestor = ancestor.parentWidget()
    if isinstance(ancestor, QScrollArea):
        ancestor.ensureWidgetVisible(control)


def _parts_of(part: QWidget | QLayout) -> list[QWidget | QLayout | None]:
    if isinstance(part, QLayout):
        # Not itemAt: PySide keeps its wrappers of items that Qt has deleted, and crashes on them later.
        owner = part.parentWidget()
        children = (*part.children(), *(owner.children() if owner else ()))
        places = {part.indexOf(each): each for each in children if isinstance(each, QWidget | QLayout)}
        return [places[index] for index in sorted(places) if index >= 0]
    if isinstance(part, QSplitter):
        return [part.widget(index) for index in range(part.count())]
    if isinstance(part, QTabWidget):
        return [part.tabBar(), part.cornerWidget(), part.currentWidget()]
    return [part.widget() if isinstance(part, QScrollArea) else part.layout()]
