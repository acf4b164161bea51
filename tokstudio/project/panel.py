"""A panel is one tokenizer in a project, with its name, colour and status."""

from enum import Enum, auto
from pathlib import Path
from typing import Any

from tokstudio.adapt.adaptation import NO_OPTIONS, AdaptationKind
from tokstudio.adapt.extending import Extension
from tokstudio.adapt.plan import Plan
from tokstudio.analysis.costs import Pricing
from tokstudio.corpus.corpus import Corpus
from tokstudio.project.signals import StateSignal
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.history import History
from tokstudio.trainers.options import Options
from tokstudio.trainers.ranking import RankingHistory
from tokstudio.trainers.training import Recipe, Run
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress


class Status(Enum):
    UNTRAINED = auto()
    WAITING = auto()
    WORKING = auto()
    READY = auto()
    OUT_OF_DATE = auto()
    STOPPED = auto()
    FAILED = auto()


class Panel:
    def __init__(self, name: str, colour: int) -> None:
        self.changed, self.tokenizer_changed = StateSignal[()](), StateSignal[()]()
        self.name = name
        self.colour = colour
        self.hidden = False
        self.pricing = Pricing()
        self.chat_template: str | None = None
        """A template that the user loaded from a file, to count chats with instead of the tokenizer's own."""
        self.replayed_size: int | None = None
        """The size shown instead of the chosen one, while the views follow a replay."""
        self.tokenizer: Tokenizer | None = None
        self.status = Status.UNTRAINED
        self.progress: Progress | None = None
        self.problem: Message | None = None
        self.input_error: Message | None = None
        """Why the user's last input was rejected. Unlike `problem`, it does not end a run."""

    @property
    def is_busy(self) -> bool:
        return self.status in (Status.WAITING, Status.WORKING)

    @property
    def needs_work(self) -> bool:
        """Whether it has yet to be trained or loaded, and that is not under way."""
        return not self.is_busy and self.status is not Status.READY

    @property
    def is_outdated(self) -> bool:
        """Whether its tokenizer is from an earlier corpus or options, with no retraining under way."""
        return self.tokenizer is not None and self.status in (Status.OUT_OF_DATE, Status.FAILED)

    @property
    def price_key(self) -> str:
        return self.name

    @property
    def chart_history(self) -> History | None:
        """The run that the charts show."""
        return None

    @property
    def replay_source(self) -> tuple[History, int] | None:
        """The run that a replay shows, and up to which size."""
        return None

    def follow_replay(self, size: int | None) -> None:
        if size != self.replayed_size:
            self.replayed_size = size
            self.follow_size()
            self.changed.emit()

    def follow_size(self) -> None:
        """Updates the tokenizer after a change of `size` or `replayed_size`."""

    def set_status(
        self, status: Status, progress: Progress | None = None, problem: Message | None = None
    ) -> None:
        self.status, self.progress, self.problem = status, progress, problem
        self.changed.emit()

    def set_progress(self, progress: Progress) -> None:
        self.set_status(Status.WORKING, progress)

    def fail(self, problem: Message) -> None:
        self.set_status(Status.FAILED, problem=problem)

    def accepts_size(self, size: int) -> bool:
        """Checks a vocabulary size that the user entered, and sets or clears `input_error`."""
        try:
            Goal(size)
        except TokstudioError as error:
            self.input_error = error.message
            self.changed.emit()
            return False
        self.input_error = None
        return True

    def set_chat_template(self, template: str | None) -> None:
        self.chat_template = template
        self.changed.emit()

    def set_tokenizer(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.tokenizer_changed.emit()


class TrainingPanel(Panel):
    def __init__(
        self, name: str, colour: int, algorithm: Algorithm[Any], options: Options, size: int
    ) -> None:
        super().__init__(name, colour)
        self.algorithm = algorithm
        self.options = options
        self.size = size
        self.run: Run | None = None
        """The run that its tokenizer comes from."""
        self.partial_run: Run | None = None
        """The latest snapshot of the run in progress."""
        self.is_slow = False
        """Whether that run has already taken a noticeable time."""

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.algorithm, self.options, Goal(self.size, fit_alphabet=True))

    @property
    def chart_history(self) -> History | None:
        run = self.partial_run or self.run
        return run.history if run else None

    @property
    def replay_source(self) -> tuple[History, int] | None:
        has_steps = self.run and not isinstance(self.run.history, RankingHistory)
        return (self.run.history, self.size) if self.run and has_steps else None

    def is_current(self, corpus: Corpus) -> bool:
        return bool(self.run and self.run.corpus == corpus and self.run.recipe.options == self.options)

    @property
    def run_holds_size(self) -> bool:
        """Whether the run already covers the chosen size, so that no training is needed."""
        if self.run is None or self.size < self.run.history.smallest:
            return False
        history = self.run.history
        # A larger size has room for characters that this run left out.
        more_room = history.characters_left_out and self.size > (self.run.recipe.goal.vocab_size or 0)
        return self.size <= history.largest or (history.exhausted and not more_room)

    def idle_status(self, corpus: Corpus) -> Status:
        """The panel's status while it is not training."""
        if not self.is_current(corpus):
            return Status.OUT_OF_DATE if self.run else Status.UNTRAINED
        return Status.READY if self.run_holds_size else Status.STOPPED

    def adopt(self, run: Run) -> None:
        self.run, self.replayed_size = run, None
        self.follow_size()

    def follow_size(self) -> None:
        """Uses the run at the chosen size, or at its largest. A size below its smallest is ignored."""
        if self.run is None:
            return
        history, shown = self.run.history, self.tokenizer
        size = self.replayed_size or min(self.size, history.largest)
        shows_run = shown and shown.history is history
        if shown and shows_run and (size < history.smallest or size == shown.vocab_size):
            return
        self.set_tokenizer(Tokenizer.trained(self.algorithm.name, history, max(size, history.smallest)))


class LoadedPanel(Panel):
    def __init__(self, name: str, colour: int, source: str | Path) -> None:
        super().__init__(name, colour)
        self.source = source
        self.pattern: str | None = None
        self.needs_pattern = False
        """Whether its file holds only ranks, so the user must choose the pre-tokenizer's pattern."""

    @property
    def price_key(self) -> str:
        return str(self.source)


class AdaptedPanel(Panel):
    def __init__(self, name: str, colour: int, kind: AdaptationKind, base: Tokenizer, size: int) -> None:
        super().__init__(name, colour)
        self.kind, self.base, self.size = kind, base, size
        self.options = NO_OPTIONS
        self.plan: Plan | None = None
        self.effects: list[Message] | None = []
        """How its tokenizer differs from the base. None while that is measured anew."""
        self.size_wanted = StateSignal[AdaptedPanel]()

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
    def replay_source(self) -> tuple[History, int] | None:
        return (self.extension.history, self.extension.history_size(self.size)) if self.extension else None

    def idle_status(self, corpus: Corpus) -> Status:
        if self.plan is None or (self.plan.corpus, self.plan.adaptation.options) != (corpus, self.options):
            return Status.OUT_OF_DATE if self.plan else Status.UNTRAINED
        return Status.READY if self.plan.holds(self.size) else Status.STOPPED

    def follow_size(self) -> None:
        self.size_wanted.emit(self)
