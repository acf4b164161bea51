"""tokstudio: see, compare, train and export tokenizers.

Only the names listed here are public. They are imported on first use, so the commands start quickly.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tokstudio.core.errors import TokstudioError
    from tokstudio.engine.adapting.extending import extend
    from tokstudio.engine.adapting.shrinking import shrink
    from tokstudio.engine.advising import advise
    from tokstudio.engine.comparing import compare
    from tokstudio.engine.exporting import export
    from tokstudio.engine.loading import load
    from tokstudio.engine.training import train

__all__ = ["TokstudioError", "advise", "compare", "export", "extend", "load", "shrink", "train"]

_HOMES = {
    "TokstudioError": "core.errors",
    "advise": "engine.advising",
    "compare": "engine.comparing",
    "export": "engine.exporting",
    "extend": "engine.adapting.extending",
    "shrink": "engine.adapting.shrinking",
    "load": "engine.loading",
    "train": "engine.training",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'tokstudio' has no attribute {name!r}")
    return getattr(importlib.import_module(f"tokstudio.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
