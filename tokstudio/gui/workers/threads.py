"""Worker threads that run cancellable jobs, and the timers that go with them."""

import gc
import itertools
import logging
import os
import queue
import sys
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QThread, QTimer, Signal, Slot

from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Work

T = TypeVar("T")

REPORT_SECONDS = 0.1
_NICENESS = 10
_THOROUGH_SECONDS = 60
_QUIET_SECONDS = 0.02
_MANY_OBJECTS = 50_000
_MOST_SKIPPED = 10


@dataclass
class _Job:
    """The part of a job that its thread sees. It holds no Qt object, as one must not be destroyed there."""

    id: int
    work: Work[Any]
    cancelled: bool = False


class _Submission(NamedTuple):
    job: _Job
    done: Callable[[Any], object]
    failed: Callable[[Message], None]
    progressed: Callable[[Progress], None] | None
    must_finish: bool


class _Thread(QThread):
    reported = Signal(object)

    def __init__(self, parent: QObject, low_priority: bool) -> None:
        super().__init__(parent)
        self._low_priority = low_priority
        self.jobs: queue.Queue[_Job | None] = queue.Queue()

    def run(self) -> None:
        if self._low_priority and sys.platform == "linux":
            # On Linux, Qt's priorities do nothing, and niceness is per thread.
            os.nice(_NICENESS)
        elif self._low_priority:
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
    """Runs jobs one at a time on its own thread. A new job cancels the earlier one with the same key."""

    def __init__(self, parent: QObject, low_priority: bool = False) -> None:
        """A `low_priority` thread leaves the processor to the GUI thread."""
        super().__init__(parent)
        self._ids = itertools.count()
        self._submissions: dict[Hashable, _Submission] = {}
        self._thread = _Thread(self, low_priority)
        self._thread.reported.connect(self._deliver)
        self._thread.start()

    def submit(
        self,
        key: Hashable,
        work: Work[T],
        done: Callable[[T], object],
        failed: Callable[[Message], None],
        progressed: Callable[[Progress], None] | None = None,
        must_finish: bool = False,
    ) -> None:
        """The callbacks run on the GUI thread. Closing waits for a job that `must_finish`."""
        self.cancel(key)
        self._submissions[key] = _Submission(
            _Job(next(self._ids), work), done, failed, progressed, must_finish
        )
        self._thread.jobs.put(self._submissions[key].job)

    def cancel(self, key: Hashable) -> None:
        if each := self._submissions.pop(key, None):
            each.job.cancelled = True

    @property
    def keys(self) -> list[Any]:
        return list(self._submissions)

    def has(self, key: Hashable) -> bool:
        return key in self._submissions

    @property
    def is_idle(self) -> bool:
        return not self._submissions and not self._thread.jobs.unfinished_tasks

    def drain(self) -> None:
        """Blocks until the queued jobs are done, and delivers their results."""
        self._thread.jobs.join()
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def close(self) -> None:
        for each in self._submissions.values():
            each.job.cancelled = not each.must_finish
        self._submissions.clear()
        self._thread.jobs.put(None)
        self._thread.wait()

    @Slot(object)
    def _deliver(self, report: tuple[int, str, Any]) -> None:
        job_id, outcome, value = report
        for key, each in self._submissions.items():
            if each.job.id == job_id:
                if outcome != "progressed":
                    del self._submissions[key]
                if callback := getattr(each, outcome):
                    callback(value)
                return


class WorkerGroup(QObject):
    """The parent of worker threads and debounce timers that are closed together."""

    @property
    def is_idle(self) -> bool:
        is_waiting = any(timer.isActive() for timer in self.findChildren(QTimer))
        return not is_waiting and all(worker.is_idle for worker in self.findChildren(WorkerThread))

    def close(self) -> None:
        for timer in self.findChildren(QTimer):
            timer.stop()
        for worker in reversed(list(self.findChildren(WorkerThread))):
            worker.close()


def debouncer(parent: QObject, milliseconds: int, action: Callable[[], object]) -> QTimer:
    """A timer that calls `action` once, this long after it was last started."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(action)
    return timer


class GarbageCollector(QTimer):
    """Collects cycles on the GUI thread alone. On another thread, that could destroy a widget."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=500)
        self._thorough_at, self._worked = time.monotonic(), time.process_time()
        self._skipped = 0
        self.timeout.connect(self._collect)
        gc.disable()
        self.start()

    def _collect(self) -> None:
        """A full collection takes several frames, so it waits until the program is idle."""
        worked_before, self._worked = self._worked, time.process_time()
        is_quiet = self._worked - worked_before < _QUIET_SECONDS
        if is_quiet and time.monotonic() - self._thorough_at > _THOROUGH_SECONDS:
            self._thorough_at = time.monotonic()
            gc.collect()
        elif not is_quiet and gc.get_count()[0] > _MANY_OBJECTS and self._skipped < _MOST_SKIPPED:
            # A job that parses a file frees these itself, and looking at them all would stall the window.
            self._skipped += 1
        else:
            self._skipped = 0
            gc.collect(1)
