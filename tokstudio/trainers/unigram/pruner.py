"""The interface of the EM and the textbook Unigram trainers."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import Float64Array, Int32Array


class Round(NamedTuple):
    """The model between two prunings."""

    pieces: Int32Array
    """Indexes into the pruner's pool, without the characters. The next piece to be dropped is last."""
    scores: Float64Array
    """The log probabilities of the characters, and then of those pieces."""
    costs: Float64Array
    """The rise in loss from dropping each of those pieces. Empty in the textbook form."""
    loss: float


class Pruner(Protocol):
    pool: Words
    """The pieces of the first round, in the vocabulary's notation."""

    @property
    def removable(self) -> int:
        """The number of pieces besides the characters, which are never dropped."""

    def estimate(self) -> Iterator[None]:
        """Computes each piece's probability, and the cost of dropping it."""

    def drop_cheapest(self, keep_at_least: int) -> None: ...

    def round(self) -> Round: ...

    def progress_towards(self, removable: int) -> tuple[int, int]: ...
