"""Downloads and opens the tokenizers of published models."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

from tokstudio.adapt.adaptation import AdaptationKind, why_not_adapt
from tokstudio.analysis.text.measures import measure
from tokstudio.formats.tiktoken import PatternNeededError
from tokstudio.gui.state.settings import Settings
from tokstudio.gui.translation import translate
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread
from tokstudio.hub.fetching import Mirror
from tokstudio.hub.loading import loading
from tokstudio.project.panel import LoadedPanel, Status
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.warm_up.compiler import Compiler

_SAMPLE = "Café №1, 分词 🙂\n".encode()


class Loader:
    def __init__(
        self, workers: WorkerGroup, settings: Settings, compiler: Compiler, warn: Callable[[Message], None]
    ) -> None:
        self._settings, self._compiler, self._warn = settings, compiler, warn
        # A slow download must not hold up a file.
        self._downloads, self._files = WorkerThread(workers), WorkerThread(workers)
        self._new_panels: set[LoadedPanel] = set()
        self._failures: list[tuple[str, Message]] = []

    def load(self, panel: LoadedPanel, discard: Callable[[], object] | None = None) -> None:
        """A failure shows on the panel. For a new panel, it calls `discard` instead, and gives a message."""
        warnings: list[Message] = []

        def take(found: Tokenizer | Message) -> None:
            if isinstance(found, Message):
                panel.needs_pattern = True
                panel.fail(found)
            else:
                panel.set_tokenizer(found)
                panel.set_status(Status.READY)
                for warning in warnings:
                    self._warn(warning)
            self._end(panel)

        def fail(problem: Message) -> None:
            panel.fail(problem)
            if discard:
                discard()
                self._failures.append((panel.name, problem))
            self._end(panel)

        self.stop(panel)
        if discard:
            self._new_panels.add(panel)
        panel.set_status(Status.WAITING)
        address = self._settings.hub_mirror or os.environ.get("HF_ENDPOINT", "")
        mirror = Mirror(address, self._settings.mirror_gets_token)
        work = _loading(self._compiler, loading(panel.source, panel.pattern, mirror, warnings.append))
        worker = self._files if isinstance(panel.source, Path) else self._downloads
        worker.submit(panel, work, take, fail, panel.set_progress)

    def stop(self, panel: LoadedPanel) -> None:
        if panel.is_busy:
            self._downloads.cancel(panel)
            self._files.cancel(panel)
            panel.set_status(Status.STOPPED)
            self._end(panel)

    def _end(self, panel: LoadedPanel) -> None:
        """Reports the failures in one message, once no new panel is loading."""
        self._new_panels.discard(panel)
        if self._new_panels or not self._failures:
            return
        (first, *others), self._failures = self._failures, []
        if others:
            reasons = "\n\n".join(f"{name}: {translate(problem)}" for name, problem in (first, *others))
            self._warn(Message("These models were not added:{reasons}", reasons=f"\n\n{reasons}"))
        else:
            self._warn(Message("{name} was not added. {reason}", name=first[0], reason=first[1]))


def _loading(compiler: Compiler, work: Work[Tokenizer]) -> Work[Tokenizer | Message]:
    try:
        tokenizer = yield from work
    except PatternNeededError:
        return Message("This file holds only ranks. Choose or type the pattern that splits its text.")
    yield from compiler.ready()
    yield from _first_use(tokenizer)
    return tokenizer


def _first_use(tokenizer: Tokenizer) -> Work[None]:
    """Builds the tokenizer's lazy tables, which would otherwise hold up the GUI thread or every view."""
    yield Progress(Stage.LOADING)
    _ = tokenizer.has_dropout, tokenizer.is_unigram, why_not_adapt(tokenizer.spec, AdaptationKind.EXTEND)
    # A tokenizer may fail on the sample and still encode the user's text. If not, its view says why.
    with contextlib.suppress(TokstudioError):
        yield from measure(tokenizer, _SAMPLE, EncodeOptions())
