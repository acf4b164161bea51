"""Imports big libraries when they are first needed, on whichever thread that is."""

import contextlib
import importlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

from tokstudio.utils.errors import TokstudioError

_lock = threading.RLock()


def load_library(name: str) -> Any:
    """Imports under a lock: Python 3.11 can fail when two threads import the same package."""
    with _lock:
        return importlib.import_module(name)


@contextlib.contextmanager
def library_errors(explained: Callable[[BaseException], TokstudioError]) -> Iterator[None]:
    """Converts any failure of a Rust or C++ library to a TokstudioError, even a panic (BaseException)."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit, GeneratorExit, MemoryError, TokstudioError):
        raise
    except BaseException as error:
        raise explained(error) from None
