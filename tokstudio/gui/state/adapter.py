"""Extends and shrinks the tokenizers of panels."""

from PySide6.QtCore import QObject

from tokstudio.adapt.adaptation import AdaptationKind
from tokstudio.adapt.plan import Plan, planning
from tokstudio.corpus.corpus import Corpus
from tokstudio.gui.jobs import WorkerThread
from tokstudio.gui.state.corpus import CorpusState
from tokstudio.gui.state.panel import AdaptedPanel, Status
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.algorithm import Goal
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work
from tokstudio.warm_up.compiler import Compiler


class Adapter(QObject):
    def __init__(self, parent: QObject, corpus: CorpusState, compiler: Compiler) -> None:
        super().__init__(parent)
        self._lane, self._corpus, self._compiler = WorkerThread(self), corpus, compiler

    @property
    def is_idle(self) -> bool:
        return self._lane.is_idle

    def adapt(self, panel: AdaptedPanel) -> None:
        def take(made: tuple[Plan, Tokenizer]) -> None:
            panel.plan, panel.replayed_size = made[0], None
            panel.set_tokenizer(made[1])
            self.review(panel)
            self.show_size(panel)

        self._lane.cancel((panel, "size"))
        panel.set_status(Status.WAITING)
        self._lane.submit(
            panel,
            _adapting(self._compiler, panel.way, panel.base, self._corpus.corpus, panel.size),
            take,
            lambda problem: panel.set_status(Status.FAILED, problem=problem),
            lambda progress: panel.set_status(Status.WORKING, progress),
        )

    def set_size(self, panel: AdaptedPanel, size: int) -> None:
        try:
            Goal(size)
        except TokstudioError as error:
            panel.refusal = error.message
        else:
            panel.size, panel.replayed_size, panel.refusal = size, None, None
            if panel.plan and panel.plan.holds(size) and not panel.is_busy:
                self.show_size(panel)
            elif panel.way is AdaptationKind.EXTEND or not panel.is_busy:
                self.adapt(panel)
        panel.changed.emit()

    def show_size(self, panel: AdaptedPanel) -> None:
        """The library has to load each size anew, so the last one stays in sight meanwhile."""

        def fail(problem: Message) -> None:
            panel.set_status(Status.FAILED, problem=problem)

        self._lane.cancel((panel, "size"))
        if panel.plan and not (panel.tokenizer and panel.tokenizer.vocab_size == panel.shown_size):
            self._lane.submit(
                (panel, "size"), panel.plan.at_size(panel.shown_size), panel.set_tokenizer, fail
            )

    def review(self, panel: AdaptedPanel) -> None:
        if self._lane.has(panel):
            return
        if panel.plan is None:
            panel.set_status(Status.UNTRAINED)
        elif panel.plan.corpus != self._corpus.corpus:
            panel.set_status(Status.OUT_OF_DATE)
        else:
            panel.set_status(Status.READY if panel.plan.holds(panel.size) else Status.STOPPED)

    def stop(self, panel: AdaptedPanel) -> None:
        self._lane.cancel((panel, "size"))
        if panel.is_busy:
            self._lane.cancel(panel)
            panel.set_status(Status.STOPPED)

    def close(self) -> None:
        self._lane.close()


def _adapting(
    compiler: Compiler, way: AdaptationKind, base: Tokenizer, corpus: Corpus, size: int
) -> Work[tuple[Plan, Tokenizer]]:
    yield from compiler.ready("sentencepiece-bpe")
    plan = yield from planning(way, base, corpus, size)
    return plan, (yield from plan.at_size(size))
