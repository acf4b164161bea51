"""Extends and shrinks the tokenizers of panels."""

from tokstudio.adapt.adaptation import AdaptationKind, AdaptationOptions
from tokstudio.adapt.plan import Plan, planning
from tokstudio.corpus.corpus import Corpus
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread
from tokstudio.project.corpus_state import CorpusState
from tokstudio.project.panel import AdaptedPanel, Status
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work
from tokstudio.warm_up.compiler import Compiler


class Adapter:
    def __init__(self, workers: WorkerGroup, corpus: CorpusState, compiler: Compiler) -> None:
        self._worker, self._corpus, self._compiler = WorkerThread(workers), corpus, compiler

    def adapt(self, panel: AdaptedPanel) -> None:
        def take(made: tuple[Plan, Tokenizer]) -> None:
            panel.plan, panel.replayed_size = made[0], None
            panel.set_tokenizer(made[1])
            self.review(panel)
            self.show_size(panel)

        self._worker.cancel((panel, "size"))
        self._forget_effects(panel)
        panel.set_status(Status.WAITING)
        work = _adapting(
            self._compiler, panel.kind, panel.base, self._corpus.corpus, panel.size, panel.options
        )
        self._worker.submit(panel, work, take, panel.fail, panel.set_progress)

    def set_options(self, panel: AdaptedPanel, options: AdaptationOptions) -> None:
        if options != panel.options:
            panel.options = options
            self.adapt(panel)

    def set_size(self, panel: AdaptedPanel, size: int) -> None:
        if not panel.accepts_size(size):
            return
        panel.size, panel.replayed_size = size, None
        if panel.plan and panel.plan.holds(size) and not panel.is_busy:
            self.show_size(panel)
        elif panel.kind is AdaptationKind.EXTEND or not panel.is_busy:
            self.adapt(panel)
        panel.changed.emit()

    def show_size(self, panel: AdaptedPanel) -> None:
        """Builds the tokenizer at the panel's size. The previous one stays visible until then."""

        def take(tokenizer: Tokenizer) -> None:
            panel.set_tokenizer(tokenizer)
            self._measure_effects(panel)

        self._worker.cancel((panel, "size"))
        if panel.plan and not (panel.tokenizer and panel.tokenizer.vocab_size == panel.shown_size):
            self._forget_effects(panel)
            work = panel.plan.at_size(panel.shown_size)
            self._worker.submit((panel, "size"), work, take, panel.fail)
        else:
            self._measure_effects(panel)

    def review(self, panel: AdaptedPanel) -> None:
        if not self._worker.has(panel):
            panel.set_status(panel.idle_status(self._corpus.corpus))
            self._measure_effects(panel)

    def stop(self, panel: AdaptedPanel) -> None:
        self._worker.cancel((panel, "size"))
        self._worker.cancel((panel, "effects"))
        if panel.effects is None:
            panel.effects = []
            panel.changed.emit()
        if panel.is_busy:
            self._worker.cancel(panel)
            panel.set_status(Status.STOPPED)

    def _measure_effects(self, panel: AdaptedPanel) -> None:
        def take(effects: list[Message]) -> None:
            panel.effects = effects
            panel.changed.emit()

        is_pending = self._worker.has((panel, "size")) or self._worker.has((panel, "effects"))
        if (
            panel.plan
            and panel.tokenizer
            and panel.status is Status.READY
            and not (panel.effects or is_pending)
        ):
            work = panel.plan.adaptation.effects(panel.tokenizer, panel.plan.corpus)
            self._worker.submit((panel, "effects"), work, take, lambda problem: take([problem]))

    def _forget_effects(self, panel: AdaptedPanel) -> None:
        self._worker.cancel((panel, "effects"))
        panel.effects = None


def _adapting(
    compiler: Compiler,
    kind: AdaptationKind,
    base: Tokenizer,
    corpus: Corpus,
    size: int,
    options: AdaptationOptions,
) -> Work[tuple[Plan, Tokenizer]]:
    yield from compiler.ready("sentencepiece-bpe")
    plan = yield from planning(kind, base, corpus, size, options)
    return plan, (yield from plan.at_size(size))
