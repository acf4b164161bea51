"""Things that the user asks for, done in turn off the GUI thread."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from tokstudio.gui.jobs import WorkerThread
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Work

T = TypeVar("T")


class TaskQueue(QObject):
    failed = Signal(object)
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lane = WorkerThread(self)
        self._titles: dict[object, str] = {}
        self.share = 0.0

    @property
    def is_idle(self) -> bool:
        return self._lane.is_idle

    @property
    def title(self) -> str:
        """Of the errand that can be seen and stopped now."""
        return next(iter(self._titles.values()), "")

    def run(self, work: Work[T], done: Callable[[T], object], title: str = "", writes: bool = False) -> None:
        """One with a title shows its progress. One that `writes` is finished even if the window closes."""
        key = object()

        def end(tell: Callable[[T], object], outcome: T) -> None:
            self._forget(key)
            tell(outcome)

        def fail(problem: Message) -> None:
            self._forget(key)
            self.failed.emit(problem)

        self._lane.submit(key, work, lambda result: end(done, result), fail, self._follow, outlasts=writes)
        if title:
            self._titles[key] = title
            self.changed.emit()

    def stop(self) -> None:
        if self._titles:
            key = next(iter(self._titles))
            self._lane.cancel(key)
            self._forget(key)

    def close(self) -> None:
        self._lane.close()

    def _follow(self, progress: Progress) -> None:
        self.share = progress.share
        self.changed.emit()

    def _forget(self, key: object) -> None:
        self._titles.pop(key, None)
        self.share = 0.0
        self.changed.emit()
