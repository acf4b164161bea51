"""tokstudio: see, compare, train and export tokenizers.

Only the names listed here are public. They are imported on first use, so the commands start quickly.
"""

import importlib
from typing import TYPE_CHECKING

from tokstudio.utils.version import __version__ as __version__

if TYPE_CHECKING:
    from tokstudio.api import (
        advise,
        audit,
        chunk,
        compare,
        count,
        export,
        extend,
        load,
        open_project,
        shrink,
        tokenize,
        train,
    )
    from tokstudio.tokenizer.encoding import Encoding
    from tokstudio.tokenizer.tokenizer import Tokenizer
    from tokstudio.utils.errors import TokstudioError

__all__ = [
    "Encoding",
    "Tokenizer",
    "TokstudioError",
    "advise",
    "audit",
    "chunk",
    "compare",
    "count",
    "export",
    "extend",
    "load",
    "open_project",
    "shrink",
    "tokenize",
    "train",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'tokstudio' has no attribute {name!r}")
    modules = {
        "Encoding": "tokenizer.encoding",
        "Tokenizer": "tokenizer.tokenizer",
        "TokstudioError": "utils.errors",
    }
    return getattr(importlib.import_module(f"tokstudio.{modules.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
