"""A value that is computed on a worker thread, and computed again when its inputs change."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from tokstudio.gui.workers.threads import WorkerThread
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Work

T = TypeVar("T")


class Query(QObject, Generic[T]):
    """Keeps the last result until the next arrives. Calls `on_change` after each result or error."""

    progressed = Signal()

    def __init__(self, parent: QObject, worker: WorkerThread, on_change: Callable[[], object]) -> None:
        super().__init__(parent)
        self._worker, self._on_change = worker, on_change
        self.result: T | None = None
        self.problem: Message | None = None
        self.progress: Progress | None = None
        self.was_stopped = False

    @property
    def is_busy(self) -> bool:
        return self._worker.has(self)

    @property
    def share(self) -> float:
        """How much of the running job is done, from 0 to 1."""
        return self.progress.share if self.progress else 0.0

    def ask(self, work: Work[T]) -> None:
        self.progress, self.was_stopped = None, False
        self._worker.submit(self, work, self._end, lambda problem: self._end(None, problem), self._follow)
        self.progressed.emit()

    def stop(self) -> None:
        if self.is_busy:
            self._worker.cancel(self)
            self.was_stopped = True
            self._end(None)

    def clear(self) -> None:
        self._worker.cancel(self)
        self.was_stopped = False
        self._end(None)

    def _follow(self, progress: Progress) -> None:
        self.progress = progress
        self.progressed.emit()

    def _end(self, result: T | None, problem: Message | None = None) -> None:
        self.result, self.problem, self.progress = result, problem, None
        self._on_change()
        self.progressed.emit()
