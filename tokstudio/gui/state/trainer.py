"""Decides when panels train, and runs them."""

import time
import weakref
from collections.abc import MutableMapping
from typing import TypeAlias

from PySide6.QtCore import QObject, QTimer

from tokstudio.corpus.corpus import Corpus
from tokstudio.gui.jobs import WorkerThread
from tokstudio.gui.state.corpus import CorpusState
from tokstudio.gui.state.panel import Status, TrainingPanel
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Goal
from tokstudio.trainers.history import TrainingProgress
from tokstudio.trainers.options import Options
from tokstudio.trainers.training import Recipe, Run
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.threads import THREADS
from tokstudio.warm_up.compiler import Compiler

_PAUSE_MS = 300
"""Training waits for a pause in typing or dragging."""
_NOTICEABLE_SECONDS = 0.4
_MOST_AT_ONCE = 4

Counts: TypeAlias = MutableMapping[tuple[Corpus, Preprocessor], WordCounts]


class Trainer(QObject):
    def __init__(self, parent: QObject, corpus: CorpusState, compiler: Compiler) -> None:
        super().__init__(parent)
        self._lanes = [WorkerThread(self, gives_way=True) for _ in range(min(THREADS, _MOST_AT_ONCE))]
        self._corpus = corpus
        self._compiler = compiler
        # Panels that split alike share one count, for as long as a run holds it.
        self._counts: Counts = weakref.WeakValueDictionary()
        self._due: list[TrainingPanel] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._train_due)

    @property
    def is_idle(self) -> bool:
        return not self._due and all(lane.is_idle for lane in self._lanes)

    def train(self, panel: TrainingPanel) -> None:
        self.cancel(panel)
        corpus, recipe = self._corpus.corpus, panel.recipe
        asked = started = time.monotonic()

        def progressed(progress: Progress) -> None:
            nonlocal started
            if panel.status is Status.WAITING or progress.stage is Stage.COMPILING:
                started = time.monotonic()
            panel.is_slow = time.monotonic() - asked > _NOTICEABLE_SECONDS
            if isinstance(progress, TrainingProgress) and progress.history:
                panel.unfinished = Run(corpus, recipe, progress.history, time.monotonic() - started)
            panel.set_status(Status.WORKING, progress)

        panel.set_status(Status.WAITING)
        work = _training(self._compiler, self._counts, corpus, recipe)
        self._lane_for(panel).submit(
            panel, work, lambda run: self._finish(panel, run), lambda why: self._fail(panel, why), progressed
        )

    def stop(self, panel: TrainingPanel) -> None:
        """Keeps what was learned, unless the panel already has more of the same run."""
        if not panel.is_busy:
            return
        partial, earlier = panel.unfinished, panel.run
        self.cancel(panel)
        if partial:
            has_more = earlier and earlier.history.largest >= partial.history.largest
            if not (has_more and panel.is_current(partial.corpus)):
                panel.adopt(partial)
        has_current = panel.run is None or panel.is_current(self._corpus.corpus)
        panel.set_status(Status.STOPPED if has_current else Status.OUT_OF_DATE)

    def cancel(self, panel: TrainingPanel) -> None:
        for lane in self._lanes:
            lane.cancel(panel)
        panel.unfinished, panel.is_slow, panel.refusal = None, False, None
        if panel in self._due:
            self._due.remove(panel)

    def set_size(self, panel: TrainingPanel, size: int) -> None:
        try:
            Goal(size)
        except TokstudioError as error:
            panel.refusal = error.message
            panel.changed.emit()
            return
        was_busy = panel.is_busy
        panel.size, panel.replayed_size = size, None
        panel.follow_size()
        is_current = panel.is_current(self._corpus.corpus)
        self._settle(panel, asked=is_current or was_busy)

    def set_options(self, panel: TrainingPanel, options: Options) -> None:
        if options != panel.options:
            panel.options = options
            self._settle(panel, asked=False)

    def review(self, panel: TrainingPanel) -> None:
        """Takes in a new panel, or a change of the corpus."""
        self._settle(panel, asked=False)

    def _settle(self, panel: TrainingPanel, asked: bool) -> None:
        self.cancel(panel)
        if panel.is_current(self._corpus.corpus) and panel.run_holds_size:
            panel.set_status(Status.READY)
        elif (asked or self._corpus.is_small) and not panel.hidden:
            self._due.append(panel)
            self._pause.start()
            panel.set_status(Status.WAITING)
        else:
            panel.set_status(Status.OUT_OF_DATE if panel.run else Status.UNTRAINED)

    def _lane_for(self, panel: TrainingPanel) -> WorkerThread:
        """Behind a panel that splits alike, whose count it can then use, or else in the shortest queue."""
        if self._corpus.is_small:
            return self._lanes[0]  # Its time goes to Python, which threads do not share out.
        for lane in self._lanes:
            if panel.options.preprocessor() in [each.options.preprocessor() for each in lane.keys]:
                return lane
        return min(self._lanes, key=lambda lane: len(lane.keys))

    def _train_due(self) -> None:
        for panel in list(self._due):
            self.train(panel)

    def _finish(self, panel: TrainingPanel, run: Run) -> None:
        panel.unfinished = None
        panel.adopt(run)
        panel.set_status(Status.READY)

    def _fail(self, panel: TrainingPanel, problem: Message) -> None:
        panel.unfinished = None
        panel.set_status(Status.FAILED, problem=problem)

    def close(self) -> None:
        self._pause.stop()
        for lane in self._lanes:
            lane.close()


def _training(compiler: Compiler, counts: Counts, corpus: Corpus, recipe: Recipe) -> Work[Run]:
    yield from compiler.ready(recipe.algorithm.name)
    yield Progress(Stage.READING)
    started = time.perf_counter()
    key = (corpus, recipe.options.preprocessor())
    words = counts.get(key)
    if words is None:
        words = counts[key] = yield from recipe.count(corpus)
    history = yield from recipe.learn(words)
    seconds = time.perf_counter() - started
    # The slider answers at once only if every smaller size is at hand.
    for progress in history.reach_down_to(history.smallest):
        yield TrainingProgress(progress.stage, progress.done, progress.total, history)
    return Run(corpus, recipe, history, seconds)
