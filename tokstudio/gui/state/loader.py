"""Downloads and opens the tokenizers of published models."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

from tokstudio.analysis.text.measures import measure
from tokstudio.formats.tiktoken import PatternNeededError
from tokstudio.gui.state.settings import Settings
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

    def load(self, panel: LoadedPanel) -> None:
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

        self.stop(panel)
        panel.set_status(Status.WAITING)
        address = self._settings.hub_mirror or os.environ.get("HF_ENDPOINT", "")
        mirror = Mirror(address, self._settings.mirror_gets_token)
        work = _loading(self._compiler, loading(panel.source, panel.pattern, mirror, warnings.append))
        worker = self._files if isinstance(panel.source, Path) else self._downloads
        worker.submit(panel, work, take, panel.fail, panel.set_progress)

    def stop(self, panel: LoadedPanel) -> None:
        if panel.is_busy:
            self._downloads.cancel(panel)
            self._files.cancel(panel)
            panel.set_status(Status.STOPPED)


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
    _ = tokenizer.has_dropout, tokenizer.is_unigram
    # A tokenizer may fail on the sample and still encode the user's text. If not, its view says why.
    with contextlib.suppress(TokstudioError):
        yield from measure(tokenizer, _SAMPLE, EncodeOptions())
