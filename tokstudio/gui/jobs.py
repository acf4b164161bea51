"""The only threads of the window."""

import gc
import itertools
import logging
import os
import queue
import sys
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QThread, QTimer, Signal, Slot

from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Work

T = TypeVar("T")

REPORT_SECONDS = 0.1
_NICENESS = 10
_THOROUGH_SECONDS = 60
_QUIET_SECONDS = 0.02


class Worker(Protocol):
    """A part of the window's state that does work in the background."""

    @property
    def is_idle(self) -> bool: ...

    def close(self) -> None: ...


@dataclass
class _Job:
    """What the thread holds. It refers to no Qt object, which could not be destroyed there."""

    id: int
    work: Work[Any]
    cancelled: bool = False


class _Order(NamedTuple):
    job: _Job
    done: Callable[[Any], object]
    failed: Callable[[Message], None]
    progressed: Callable[[Progress], None] | None
    outlasts: bool


class _Thread(QThread):
    reported = Signal(object)

    def __init__(self, parent: QObject, gives_way: bool) -> None:
        super().__init__(parent)
        self._gives_way = gives_way
        self.jobs: queue.Queue[_Job | None] = queue.Queue()

    def run(self) -> None:
        if self._gives_way and sys.platform == "linux":
            # Here Qt's priorities do nothing, and niceness belongs to a thread.
            os.nice(_NICENESS)
        elif self._gives_way:
            self.setPriority(QThread.Priority.LowPriority)
        while job := self.jobs.get():
            self._run(job)
            job.work.close()
            del job
            self.jobs.task_done()

    def _run(self, job: _Job) -> None:
        reported_at = 0.0
        try:
            while not job.cancelled:
                progress = next(job.work)
                if time.monotonic() - reported_at >= REPORT_SECONDS:
                    reported_at = time.monotonic()
                    self.reported.emit((job.id, "progressed", progress))
        except StopIteration as end:
            self.reported.emit((job.id, "done", end.value))
        except TokstudioError as error:
            self.reported.emit((job.id, "failed", error.message))
        except MemoryError:
            self.reported.emit((job.id, "failed", Message("There is not enough memory. Try a smaller text.")))
        except Exception as error:
            logging.getLogger("tokstudio").exception("A background job failed")
            self.reported.emit((job.id, "failed", Message("An unexpected error: {error!r}", error=error)))


class WorkerThread(QObject):
    """Runs jobs in turn on a thread of its own. A job takes the place of an earlier one with its key."""

    def __init__(self, parent: QObject, gives_way: bool = False) -> None:
        """One that `gives_way` leaves the processor to painting."""
        super().__init__(parent)
        self._ids = itertools.count()
        self._orders: dict[Hashable, _Order] = {}
        self._worker = _Thread(self, gives_way)
        self._worker.reported.connect(self._deliver)
        self._worker.start()

    def submit(
        self,
        key: Hashable,
        work: Work[T],
        done: Callable[[T], object],
        failed: Callable[[Message], None],
        progressed: Callable[[Progress], None] | None = None,
        outlasts: bool = False,
    ) -> None:
        """A job that `outlasts` is finished, and not cancelled, by closing."""
        self.cancel(key)
        self._orders[key] = _Order(_Job(next(self._ids), work), done, failed, progressed, outlasts)
        self._worker.jobs.put(self._orders[key].job)

    def cancel(self, key: Hashable) -> None:
        if order := self._orders.pop(key, None):
            order.job.cancelled = True

    @property
    def keys(self) -> list[Any]:
        return list(self._orders)

    def has(self, key: Hashable) -> bool:
        return key in self._orders

    @property
    def is_idle(self) -> bool:
        return not self._orders and not self._worker.jobs.unfinished_tasks

    def drain(self) -> None:
        """Waits for the jobs at hand, and delivers their results."""
        self._worker.jobs.join()
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def close(self) -> None:
        for order in self._orders.values():
            order.job.cancelled = not order.outlasts
        self._orders.clear()
        self._worker.jobs.put(None)
        self._worker.wait()

    @Slot(object)
    def _deliver(self, report: tuple[int, str, Any]) -> None:
        job_id, outcome, value = report
        for key, order in self._orders.items():
            if order.job.id == job_id:
                if outcome != "progressed":
                    del self._orders[key]
                if callback := getattr(order, outcome):
                    callback(value)
                return


class Pause(QTimer):
    """Waits for the user to stop typing or dragging."""

    def __init__(self, parent: QObject, milliseconds: int) -> None:
        super().__init__(parent, singleShot=True, interval=milliseconds)

    @property
    def is_idle(self) -> bool:
        return not self.isActive()

    def close(self) -> None:
        self.stop()


class GarbageCollector(QTimer):
    """Collects cycles on the GUI thread alone. On another thread, that could destroy a widget."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=500)
        self._thorough_at, self._worked = time.monotonic(), time.process_time()
        self.timeout.connect(self._collect)
        gc.disable()
        self.start()

    def _collect(self) -> None:
        """A look at all objects takes several frames, so it waits until nothing is going on."""
        worked_before, self._worked = self._worked, time.process_time()
        is_quiet = self._worked - worked_before < _QUIET_SECONDS
        if is_quiet and time.monotonic() - self._thorough_at > _THOROUGH_SECONDS:
            self._thorough_at = time.monotonic()
            gc.collect()
        else:
            gc.collect(1)
