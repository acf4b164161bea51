"""The registry of algorithms. Menus, option forms, flags and the contract tests are driven from it."""

from importlib import import_module
from typing import Any

from tokstudio.trainers.algorithm import Algorithm
from tokstudio.utils.errors import TokstudioError

_MODULES = (
    "byte_bpe",
    "bpe",
    "wordpiece",
    "unigram",
    "sentencepiece_bpe",
    "super_bpe",
    "parity_bpe",
    "character",
    "word",
)

ALGORITHMS: dict[str, Algorithm[Any]] = {
    algorithm.name: algorithm
    for algorithm in (import_module(f"{__name__}.{module}").ALGORITHM for module in _MODULES)
}


def algorithm_named(name: str) -> Algorithm[Any]:
    if name not in ALGORITHMS:
        raise TokstudioError(
            "There is no algorithm called {name!r}. Choose one of {known}.",
            name=name,
            known=", ".join(ALGORITHMS),
        )
    return ALGORITHMS[name]
