"""A result that is worked out in the background, and again whenever its question changes."""

from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from tokstudio.gui.jobs import WorkerThread
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Work

T = TypeVar("T")


class Query(QObject, Generic[T]):
    """The last result stays until the next one has come."""

    changed = Signal()
    """A result or a problem has come."""
    progressed = Signal()

    def __init__(self, parent: QObject, lane: WorkerThread) -> None:
        super().__init__(parent)
        self._lane = lane
        self.result: T | None = None
        self.problem: Message | None = None
        self.progress: Progress | None = None
        self.was_stopped = False

    @property
    def is_busy(self) -> bool:
        return self._lane.has(self)

    def ask(self, work: Work[T]) -> None:
        self.progress, self.was_stopped = None, False
        self._lane.submit(self, work, self._end, lambda problem: self._end(None, problem), self._follow)
        self.progressed.emit()

    def stop(self) -> None:
        if self.is_busy:
            self._lane.cancel(self)
            self.was_stopped = True
            self._end(None)

    def clear(self) -> None:
        self._lane.cancel(self)
        self.was_stopped = False
        self._end(None)

    def _follow(self, progress: Progress) -> None:
        self.progress = progress
        self.progressed.emit()

    def _end(self, result: T | None, problem: Message | None = None) -> None:
        self.result, self.problem, self.progress = result, problem, None
        self.changed.emit()
        self.progressed.emit()
