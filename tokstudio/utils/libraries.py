"""Imports big libraries when they are first needed, on whichever thread that is."""

import contextlib
import importlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

from tokstudio.utils.errors import TokstudioError

_lock = threading.RLock()


def load_library(name: str) -> Any:
    """One at a time: Python 3.11 can fail when two threads import a package that they share."""
    with _lock:
        return importlib.import_module(name)


@contextlib.contextmanager
def library_errors(explained: Callable[[BaseException], TokstudioError]) -> Iterator[None]:
    """Around a call into Rust or C++, whose failures have no class of their own. A panic is no Exception."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit, GeneratorExit, MemoryError, TokstudioError):
        raise
    except BaseException as error:
        raise explained(error) from None
