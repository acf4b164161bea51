"""What one step of a replay shows."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work

MOST_ROWS = 40
MOST_PIECES = 400
LONGEST_WORD = 60
"""In symbols. A longer word is shown in part."""


class SegmentedWord(NamedTuple):
    occurrences: int
    pieces: list[str]
    changed: list[int]
    """The places of the pieces that this step brought about."""
    is_tie: bool = False
    text: str = ""
    """The word, or what is shown of it, where pieces that are parts of characters hide it."""


class Candidate(NamedTuple):
    pieces: tuple[str, ...]
    amount: float
    """A pair's count, or a piece's probability."""
    score: float
    """What a merge is chosen by, or what dropping a piece would cost."""
    formula: str
    is_chosen: bool
    is_tied: bool


class Change(NamedTuple):
    """Of a symbol's count, or of a piece's probability."""

    piece: str
    before: float | None
    after: float | None


class Frame(NamedTuple):
    step: int
    sentence: Message
    words: list[SegmentedWord]
    """As they are cut after the step."""
    candidates: list[Candidate]
    """As they stood before it."""
    all_candidates: int
    changes: list[Change]
    totals: tuple[float, float]
    """The symbols in the corpus, or the loss, before and after."""
    alphabet: Sequence[str]
    learned: Sequence[str]
    """Both are cut short to MOST_PIECES."""
    size: int


class Replay(Protocol):
    steps: int

    def size_at(self, step: int) -> int: ...

    def frame(self, step: int) -> Work[Frame]:
        """Step 0 is the start."""
