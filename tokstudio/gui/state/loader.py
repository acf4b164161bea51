"""Downloads and opens the tokenizers of published models."""

from pathlib import Path

from tokstudio.formats.tiktoken import PatternNeededError
from tokstudio.gui.state.settings import Settings
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread
from tokstudio.hub.loading import loading
from tokstudio.project.panel import LoadedPanel, Status
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work
from tokstudio.warm_up.compiler import Compiler


class Loader:
    def __init__(self, workers: WorkerGroup, settings: Settings, compiler: Compiler) -> None:
        self._settings, self._compiler = settings, compiler
        # A slow download must not hold up a file.
        self._downloads, self._files = WorkerThread(workers), WorkerThread(workers)

    def load(self, panel: LoadedPanel) -> None:

        def take(found: Tokenizer | Message) -> None:
            if isinstance(found, Message):
                panel.needs_pattern = True
                panel.fail(found)
            else:
                panel.set_tokenizer(found)
                panel.set_status(Status.READY)

        self.stop(panel)
        panel.set_status(Status.WAITING)
        work = _loading(self._compiler, panel.source, panel.pattern, self._settings.hub_mirror)
        worker = self._files if isinstance(panel.source, Path) else self._downloads
        worker.submit(panel, work, take, panel.fail, panel.set_progress)

    def stop(self, panel: LoadedPanel) -> None:
        if panel.is_busy:
            self._downloads.cancel(panel)
            self._files.cancel(panel)
            panel.set_status(Status.STOPPED)


def _loading(
    compiler: Compiler, source: str | Path, pattern: str | None, mirror: str
) -> Work[Tokenizer | Message]:
    try:
        tokenizer = yield from loading(source, pattern, mirror)
    except PatternNeededError:
        return Message("This file holds only ranks. Choose or type the pattern that splits its text.")
    yield from compiler.ready()
    return tokenizer
