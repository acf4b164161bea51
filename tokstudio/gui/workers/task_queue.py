"""A queue that runs exports and other user commands one at a time on a worker thread."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from tokstudio.gui.workers.threads import WorkerThread
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Work

T = TypeVar("T")


class TaskQueue(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, on_error: Callable[[Message], None]) -> None:
        super().__init__(parent)
        self._worker, self._on_error = WorkerThread(self), on_error
        self._titles: dict[object, str] = {}
        self.share = 0.0

    @property
    def title(self) -> str:
        """The title of the task that the status bar shows, and that `stop` cancels."""
        return next(iter(self._titles.values()), "")

    def run(self, work: Work[T], done: Callable[[T], object], title: str = "", writes: bool = False) -> None:
        """A task with a title shows progress. One that `writes` finishes even if the window closes."""
        key = object()

        def finish(result: T) -> None:
            self._forget(key)
            done(result)

        def fail(problem: Message) -> None:
            self._forget(key)
            self._on_error(problem)

        self._worker.submit(key, work, finish, fail, self._follow, must_finish=writes)
        if title:
            self._titles[key] = title
            self.changed.emit()

    def stop(self) -> None:
        if self._titles:
            key = next(iter(self._titles))
            self._worker.cancel(key)
            self._forget(key)

    def _follow(self, progress: Progress) -> None:
        self.share = progress.share
        self.changed.emit()

    def _forget(self, key: object) -> None:
        self._titles.pop(key, None)
        self.share = 0.0
        self.changed.emit()
