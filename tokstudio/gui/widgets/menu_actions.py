"""Menu entries that are disabled, and say why, when they cannot work."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tokstudio.gui.translation import menu_text, translate
from tokstudio.gui.widgets.basics import as_tip
from tokstudio.utils.errors import Obstacle


def add_action(menu: QMenu, title: str, run: Callable[[], object], obstacle: Obstacle | None) -> None:
    menu.setToolTipsVisible(True)
    show_obstacle(menu.addAction(title, run), title, obstacle)


def show_obstacle(action: QAction, title: str, obstacle: Obstacle | None) -> None:
    """The brief reason is in the entry's text, as a tooltip cannot be reached by keyboard."""
    action.setEnabled(obstacle is None)
    action.setText(f"{title.rstrip('…')} – {menu_text(translate(obstacle.brief))}" if obstacle else title)
    action.setToolTip(as_tip(translate(obstacle.reason)) if obstacle and obstacle.reason else "")
