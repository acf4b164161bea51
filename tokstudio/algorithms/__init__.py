"""The registry of algorithms. Menus, option forms, flags and the contract tests are driven from it."""

from typing import Any

from tokstudio.algorithms import bpe, byte_bpe, character, sentencepiece_bpe, unigram, word, wordpiece
from tokstudio.algorithms.algorithm import Algorithm
from tokstudio.core.errors import TokstudioError

ALGORITHMS: dict[str, Algorithm[Any]] = {
    algorithm.name: algorithm
    for algorithm in (
        byte_bpe.ALGORITHM,
        bpe.ALGORITHM,
        wordpiece.ALGORITHM,
        unigram.ALGORITHM,
        sentencepiece_bpe.ALGORITHM,
        character.ALGORITHM,
        word.ALGORITHM,
    )
}


def algorithm_named(name: str) -> Algorithm[Any]:
    if name not in ALGORITHMS:
        raise TokstudioError(
            "There is no algorithm called {name!r}. Choose one of {known}.",
            name=name,
            known=", ".join(ALGORITHMS),
        )
    return ALGORITHMS[name]
