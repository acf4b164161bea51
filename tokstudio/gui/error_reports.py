"""Logs an unexpected error and shows it in a dialog. The window stays open."""

import contextlib
import logging
import sys
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.utils import paths
from tokstudio.utils.display import one_line

_LOGGER = logging.getLogger("tokstudio")


class _Handler(logging.Handler):
    def __init__(self, reporter: "ErrorReporter") -> None:
        super().__init__(logging.ERROR)
        self._reporter = reporter
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        path = self._reporter.path
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", errors="backslashreplace", newline="\n") as log:
                print(self.format(record), file=log)
        self._reporter.reported.emit(repr(record.exc_info[1]) if record.exc_info else record.getMessage())


class ErrorReporter(QObject):
    reported = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.path = paths.log_folder() / "tokstudio.log"
        self._window, self._handler, self._earlier_hook = window, _Handler(self), sys.excepthook
        self._shown: set[str] = set()
        self.reported.connect(self._show, Qt.ConnectionType.QueuedConnection)
        _LOGGER.addHandler(self._handler)
        sys.excepthook = _log

    def close(self) -> None:
        _LOGGER.removeHandler(self._handler)
        sys.excepthook = self._earlier_hook

    def _show(self, error: str) -> None:
        """Shows each error only once, since an error in painting recurs with every frame."""
        if error not in self._shown:
            self._shown.add(error)
            text = tr(
                "Something unexpected went wrong: {error}\n\nYou can go on working. "
                "The details are in {path}.",
                error=one_line(error, 300),
                path=self.path,
            )
            dialogs.show_message(self._window, text)


def _log(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    _LOGGER.error("An unexpected error", exc_info=(kind, error, trace))
