"""The panels and sources that the user has removed, so that each removal can be undone."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

_MOST_KEPT = 20
"""A removed panel keeps its training run in memory."""


class Removal(NamedTuple):
    name: str
    undo: Callable[[], object]


class Removals(QObject):
    changed = Signal()
    added = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._kept: deque[Removal] = deque(maxlen=_MOST_KEPT)

    @property
    def latest(self) -> str | None:
        return self._kept[-1].name if self._kept else None

    def add(self, name: str, undo: Callable[[], object]) -> None:
        self._kept.append(Removal(name, undo))
        self.changed.emit()
        self.added.emit(name)

    def undo(self) -> None:
        if self._kept:
            self._kept.pop().undo()
            self.changed.emit()

    def clear(self) -> None:
        self._kept.clear()
        self.changed.emit()
