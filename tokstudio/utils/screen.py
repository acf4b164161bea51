"""Whether there is a screen to open the window on."""

import os
import sys


def has_display() -> bool:
    settings = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, settings))
