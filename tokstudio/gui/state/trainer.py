"""Decides when panels train, and runs them."""

import time
import weakref
from collections.abc import Hashable, MutableMapping
from typing import TypeAlias

from tokstudio.corpus.corpus import Corpus
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread, debouncer
from tokstudio.project.corpus_state import CorpusState
from tokstudio.project.panel import Status, TrainingPanel
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import TrainingProgress
from tokstudio.trainers.options import Options
from tokstudio.trainers.training import Recipe, Run
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.threads import THREADS
from tokstudio.warm_up.compiler import Compiler

_DEBOUNCE_MS = 300
"""Training waits for a pause in typing or dragging."""
_NOTICEABLE_SECONDS = 0.4
_MOST_AT_ONCE = 4

Counts: TypeAlias = MutableMapping[tuple[Corpus, Hashable], WordCounts]


class Trainer:
    def __init__(self, workers: WorkerGroup, corpus: CorpusState, compiler: Compiler) -> None:
        self._workers = [WorkerThread(workers, low_priority=True) for _ in range(min(THREADS, _MOST_AT_ONCE))]
        self._corpus = corpus
        self._compiler = compiler
        # Panels that split text alike share word counts, for as long as a run holds them.
        self._counts: Counts = weakref.WeakValueDictionary()
        self._due: list[TrainingPanel] = []
        self._debounce = debouncer(workers, _DEBOUNCE_MS, self._train_due)

    @property
    def is_idle(self) -> bool:
        return not self._due and all(worker.is_idle for worker in self._workers)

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
                panel.partial_run = Run(corpus, recipe, progress.history, time.monotonic() - started)
            panel.set_progress(progress)

        def finish(run: Run) -> None:
            panel.partial_run = None
            panel.adopt(run)
            panel.set_status(Status.READY)

        def fail(problem: Message) -> None:
            panel.partial_run = None
            panel.fail(problem)

        panel.set_status(Status.WAITING)
        work = _training(self._compiler, self._counts, corpus, recipe)
        self._worker_for(panel).submit(panel, work, finish, fail, progressed)

    def stop(self, panel: TrainingPanel) -> None:
        """Keeps the partial run, unless the panel already has a longer run of the same training."""
        if not panel.is_busy:
            return
        partial, earlier = panel.partial_run, panel.run
        self.cancel(panel)
        if partial:
            has_more = earlier and earlier.history.largest >= partial.history.largest
            if not (has_more and panel.is_current(partial.corpus)):
                panel.adopt(partial)
        has_current = panel.run is None or panel.is_current(self._corpus.corpus)
        panel.set_status(Status.STOPPED if has_current else Status.OUT_OF_DATE)

    def cancel(self, panel: TrainingPanel) -> None:
        for worker in self._workers:
            worker.cancel(panel)
        panel.partial_run, panel.is_slow, panel.input_error = None, False, None
        if panel in self._due:
            self._due.remove(panel)
        if not self._due:
            self._debounce.stop()

    def set_size(self, panel: TrainingPanel, size: int) -> None:
        if not panel.accepts_size(size):
            return
        was_busy = panel.is_busy
        panel.size, panel.replayed_size = size, None
        panel.follow_size()
        is_current = panel.is_current(self._corpus.corpus)
        self.review(panel, asked=is_current or was_busy)

    def set_options(self, panel: TrainingPanel, options: Options) -> None:
        if options != panel.options:
            panel.options = options
            self.review(panel)

    def review(self, panel: TrainingPanel, asked: bool = False) -> None:
        """Updates the status. Training is scheduled if needed, and if `asked` for or the corpus is small."""
        self.cancel(panel)
        if panel.is_current(self._corpus.corpus) and panel.run_holds_size:
            panel.set_status(Status.READY)
        elif (asked or self._corpus.is_small) and not panel.hidden:
            self._due.append(panel)
            self._debounce.start()
            panel.set_status(Status.WAITING)
        else:
            panel.set_status(Status.OUT_OF_DATE if panel.run else Status.UNTRAINED)

    def _worker_for(self, panel: TrainingPanel) -> WorkerThread:
        """The worker of a panel that splits text alike, to reuse its counts, or else the least busy."""
        if self._corpus.is_small:
            return self._workers[0]  # Mostly Python time, which threads cannot run in parallel.
        for worker in self._workers:
            if panel.recipe.counting_key in [each.recipe.counting_key for each in worker.keys]:
                return worker
        return min(self._workers, key=lambda worker: len(worker.keys))

    def _train_due(self) -> None:
        for panel in list(self._due):
            self.train(panel)


def _training(compiler: Compiler, counts: Counts, corpus: Corpus, recipe: Recipe) -> Work[Run]:
    yield from compiler.ready(recipe.algorithm.name)
    yield Progress(Stage.READING)
    started = time.perf_counter()
    key = (corpus, recipe.counting_key)
    words = counts.get(key)
    if words is None:
        words = counts[key] = yield from recipe.count(corpus)
    history = yield from recipe.learn(words)
    seconds = time.perf_counter() - started
    # The size slider is instant only if every smaller size is ready.
    for progress in history.prune_to(history.smallest):
        yield TrainingProgress(progress.stage, progress.done, progress.total, history)
    return Run(corpus, recipe, history, seconds)
