"""PySide creates each class on first use, and that is not thread-safe."""

import time
from collections.abc import Callable

from PySide6 import QtCore, QtGui, QtWidgets

_SLICE_SECONDS = 0.008


def make_all_classes(owner: QtCore.QObject, then: Callable[[], object]) -> None:
    """Creates every Qt class in short slices on the GUI thread. Then other threads may import Qt code."""
    waiting = [(module, name) for module in (QtCore, QtGui, QtWidgets) for name in dir(module)]

    def go_on() -> None:
        end = time.monotonic() + _SLICE_SECONDS
        while waiting and time.monotonic() < end:
            getattr(*waiting.pop())
        if waiting:
            QtCore.QTimer.singleShot(1, owner, go_on)
        else:
            then()

    QtCore.QTimer.singleShot(1, owner, go_on)
