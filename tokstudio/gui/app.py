"""Starts the window."""

import ctypes
import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tokstudio.gui.error_reports import ErrorReporter
from tokstudio.gui.state.session import FIRST_ALGORITHMS, Session
from tokstudio.gui.state.settings import Settings
from tokstudio.gui.window import MainWindow
from tokstudio.gui.workers.threads import GarbageCollector
from tokstudio.trainers import ALGORITHMS
from tokstudio.warm_up.compiler import Compiler

_SWITCH_SECONDS = 0.0001
"""How long a busy Python thread can keep the GUI thread waiting. It waits after many of its calls to Qt."""


def create_application() -> QApplication:
    sys.setswitchinterval(_SWITCH_SECONDS)
    if sys.platform == "win32":  # The taskbar would otherwise show Python's icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("tokstudio")
    application = QApplication(["tokstudio"])
    collector = GarbageCollector(application)
    # The libraries' objects live as long as the program, so no collection need look at them again.
    QTimer.singleShot(5000, collector, gc.freeze)
    return application


def create_window(files: list[Path]) -> MainWindow:
    session = Session(Settings.load(), Compiler([*FIRST_ALGORITHMS, *ALGORITHMS]))
    window = MainWindow(session)
    window.store.start(files)
    window.show()
    window.workspace.results.load_charts_after_tokens()
    return window


def open_window(files: list[Path]) -> int:
    application = create_application()
    for request in (signal.SIGINT, signal.SIGTERM):
        # Through the event loop, as the window may still be under construction.
        signal.signal(request, lambda *_: QTimer.singleShot(0, application, lambda: window.close()))
    window = create_window(files)
    reporter = ErrorReporter(window)
    status = application.exec()
    window.close()
    reporter.close()
    return status
