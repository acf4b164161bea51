"""What the two forms of Unigram have in common."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import Float64Array, Int32Array


class Round(NamedTuple):
    """The model between two prunings."""

    pieces: Int32Array
    """All but the single characters, as places in the pruner's pool, with the first to go last."""
    scores: Float64Array
    """The log probabilities of the characters, and then of those pieces."""
    costs: Float64Array
    """Of dropping each of those pieces. The textbook form works them out only when asked."""
    loss: float


class Pruner(Protocol):
    pool: Words
    """The pieces of the first round, as the vocabulary spells them."""

    @property
    def removable(self) -> int:
        """The number of pieces besides the characters, which are never dropped."""

    def estimate(self) -> Iterator[None]:
        """Works out the probabilities, and what dropping each piece would cost."""

    def drop_cheapest(self, keep_at_least: int) -> None: ...

    def round(self) -> Round: ...

    def progress_towards(self, removable: int) -> tuple[int, int]: ...
