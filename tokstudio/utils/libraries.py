"""Imports big libraries when they are first needed, on whichever thread that is."""

import importlib
import threading
from typing import Any

_lock = threading.RLock()


def load_library(name: str) -> Any:
    """One at a time: Python 3.11 can fail when two threads import a package that they share."""
    with _lock:
        return importlib.import_module(name)
