"""One tokenizer of the comparison."""

from enum import Enum, auto
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from tokstudio.adapt.adaptation import AdaptationKind
from tokstudio.adapt.extending import Extension
from tokstudio.adapt.plan import Plan
from tokstudio.analysis.costs import Terms
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.history import History
from tokstudio.trainers.options import Options
from tokstudio.trainers.ranking import RankingHistory
from tokstudio.trainers.training import Recipe, Run
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress


class Status(Enum):
    UNTRAINED = auto()
    WAITING = auto()
    WORKING = auto()
    READY = auto()
    OUT_OF_DATE = auto()
    STOPPED = auto()
    FAILED = auto()


class Panel(QObject):
    changed = Signal()
    tokenizer_changed = Signal()

    def __init__(self, parent: QObject, name: str, colour: int) -> None:
        super().__init__(parent)
        self.name = name
        self.colour = colour
        self.hidden = False
        self.terms = Terms()
        self.replayed_size: int | None = None
        """Shown in place of the chosen size, while the views follow a replay."""
        self.tokenizer: Tokenizer | None = None
        self.status = Status.UNTRAINED
        self.progress: Progress | None = None
        self.problem: Message | None = None
        self.refusal: Message | None = None
        """Why the user's last entry was not taken. Unlike a problem, it does not end a run."""

    @property
    def is_busy(self) -> bool:
        return self.status in (Status.WAITING, Status.WORKING)

    @property
    def is_outdated(self) -> bool:
        """Whether its tokenizer is from an earlier corpus or earlier options, and stays so."""
        return self.tokenizer is not None and self.status in (Status.OUT_OF_DATE, Status.FAILED)

    @property
    def price_key(self) -> str:
        return self.name

    @property
    def charted(self) -> History | None:
        """The run that the charts show."""
        return None

    @property
    def replayed(self) -> tuple[History, int] | None:
        """The run that a replay shows, and up to which size."""
        return None

    def follow_replay(self, size: int | None) -> None:
        if size != self.replayed_size:
            self.replayed_size = size
            self.follow_size()
            self.changed.emit()

    def follow_size(self) -> None:
        """Shows the tokenizer at the size that is wanted now."""

    def rename(self, name: str) -> None:
        self.name = name
        self.changed.emit()

    def set_status(
        self, status: Status, progress: Progress | None = None, problem: Message | None = None
    ) -> None:
        self.status, self.progress, self.problem = status, progress, problem
        self.changed.emit()

    def set_tokenizer(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.tokenizer_changed.emit()


class TrainingPanel(Panel):
    def __init__(
        self, parent: QObject, name: str, colour: int, algorithm: Algorithm[Any], options: Options, size: int
    ) -> None:
        super().__init__(parent, name, colour)
        self.algorithm = algorithm
        self.options = options
        self.size = size
        self.run: Run | None = None
        """The run that its tokenizer comes from."""
        self.unfinished: Run | None = None
        """How far the run in progress has come."""
        self.is_slow = False
        """Whether that run has already taken a noticeable time."""

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.algorithm, self.options, Goal(self.size, fit_alphabet=True))

    @property
    def charted(self) -> History | None:
        run = self.unfinished or self.run
        return run.history if run else None

    @property
    def replayed(self) -> tuple[History, int] | None:
        has_steps = self.run and not isinstance(self.run.history, RankingHistory)
        return (self.run.history, self.size) if self.run and has_steps else None

    def is_current(self, corpus: Corpus) -> bool:
        return bool(self.run and self.run.corpus == corpus and self.run.recipe.options == self.options)

    @property
    def run_holds_size(self) -> bool:
        """Whether training to the chosen size would bring nothing that the run lacks."""
        if self.run is None or self.size < self.run.history.smallest:
            return False
        history = self.run.history
        # A larger size has room for characters that this run left out.
        more_room = history.characters_left_out and self.size > (self.run.recipe.goal.vocab_size or 0)
        return self.size <= history.largest or (history.exhausted and not more_room)

    def adopt(self, run: Run) -> None:
        self.run, self.replayed_size = run, None
        self.follow_size()

    def follow_size(self) -> None:
        """Shows the run at the chosen size, or as near as it got. A size too small changes nothing."""
        if self.run is None:
            return
        history, shown = self.run.history, self.tokenizer
        size = self.replayed_size or min(self.size, history.largest)
        shows_run = shown and shown.history is history
        if shown and shows_run and (size < history.smallest or size == shown.vocab_size):
            return
        self.set_tokenizer(Tokenizer.trained(self.algorithm.name, history, max(size, history.smallest)))


class LoadedPanel(Panel):
    def __init__(self, parent: QObject, name: str, colour: int, source: str | Path) -> None:
        super().__init__(parent, name, colour)
        self.source = source
        self.pattern: str | None = None
        self.needs_pattern = False
        """Whether its file holds bare ranks, for which the user picks the pattern."""

    @property
    def price_key(self) -> str:
        return str(self.source)


class AdaptedPanel(Panel):
    size_wanted = Signal()

    def __init__(
        self, parent: QObject, name: str, colour: int, way: AdaptationKind, base: Tokenizer, size: int
    ) -> None:
        super().__init__(parent, name, colour)
        self.way, self.base, self.size = way, base, size
        self.plan: Plan | None = None

    @property
    def extension(self) -> Extension | None:
        made = self.plan and self.plan.adaptation
        return made if isinstance(made, Extension) else None

    @property
    def shown_size(self) -> int:
        return (
            self.extension.size_at(self.replayed_size) if self.extension and self.replayed_size else self.size
        )

    @property
    def replayed(self) -> tuple[History, int] | None:
        return (self.extension.history, self.extension.history_size(self.size)) if self.extension else None

    def follow_size(self) -> None:
        self.size_wanted.emit()
