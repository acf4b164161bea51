"""The data that the replay shows for one training step."""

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
    """The indexes of the pieces that this step changed."""
    is_tie: bool = False
    text: str = ""
    """The word as text. Set only if pieces that hold parts of characters make it unreadable."""
    loss: float | None = None
    """Under Unigram: occurrences × −ln(the word's probability)."""


class Candidate(NamedTuple):
    pieces: tuple[str, ...]
    amount: float
    """A pair's count, or a piece's probability."""
    score: float
    """A pair's merge score, or the rise in loss from dropping a piece."""
    formula: str
    is_chosen: bool
    is_tied: bool


class Change(NamedTuple):
    """A symbol's count, or a piece's probability, before and after a step."""

    piece: str
    before: float | None
    after: float | None


class PieceGroup(NamedTuple):
    size: int
    pieces: Sequence[str]
    """At most MOST_PIECES of them."""


class Frame(NamedTuple):
    step: int
    sentence: Message
    words: list[SegmentedWord]
    """Words as they are segmented after the step."""
    word_count: int
    candidates: list[Candidate]
    """The leading candidates before the step."""
    candidate_count: int
    changes: list[Change]
    totals: tuple[float, float]
    """The symbols in the corpus, or the loss, before and after."""
    vocabulary: tuple[PieceGroup, PieceGroup, PieceGroup]
    """The learned pieces, the alphabet of the corpus, and the special tokens and spare bytes."""
    has_phrases: bool = False
    """Whether `words` holds phrases, as after SuperBPE's transition."""

    @property
    def learned(self) -> Sequence[str]:
        return self.vocabulary[0].pieces

    @property
    def size(self) -> int:
        return sum(group.size for group in self.vocabulary)


class Replay(Protocol):
    @property
    def steps(self) -> int:
        """May grow while the first frame is worked out."""

    def size_at(self, step: int) -> int: ...

    def frame(self, step: int) -> Work[Frame]:
        """Step 0 is the start."""
