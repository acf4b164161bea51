"""What the two forms of Unigram have in common."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from tokstudio.core.arrays import Floats


class Round(NamedTuple):
    """The model between two prunings."""

    pieces: tuple[str, ...]
    """All but the single characters, with the first to go last."""
    scores: Floats
    """The log probabilities of the characters, and then of those pieces."""
    loss: float


class Pruner(Protocol):
    @property
    def removable(self) -> int:
        """The number of pieces besides the characters, which are never dropped."""

    def estimate(self) -> Iterator[None]:
        """Works out the probabilities, and what dropping each piece would cost."""

    def drop_cheapest(self, keep_at_least: int) -> None: ...

    def round(self) -> Round: ...

    def progress_towards(self, removable: int) -> tuple[int, int]: ...
