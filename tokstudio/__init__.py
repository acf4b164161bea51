"""tokstudio: see, compare, train and export tokenizers.

Only the names listed here are public. They are imported on first use, so the commands start quickly.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tokstudio.adapt.extending import extend
    from tokstudio.adapt.shrinking import shrink
    from tokstudio.analysis.comparing import compare
    from tokstudio.analysis.size_advice import advise
    from tokstudio.formats.exporting import export
    from tokstudio.hub.loading import load
    from tokstudio.trainers.training import train
    from tokstudio.utils.errors import TokstudioError

__all__ = ["TokstudioError", "advise", "compare", "export", "extend", "load", "shrink", "train"]

_HOMES = {
    "TokstudioError": "utils.errors",
    "advise": "analysis.size_advice",
    "compare": "analysis.comparing",
    "export": "formats.exporting",
    "extend": "adapt.extending",
    "shrink": "adapt.shrinking",
    "load": "hub.loading",
    "train": "trainers.training",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'tokstudio' has no attribute {name!r}")
    return getattr(importlib.import_module(f"tokstudio.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
