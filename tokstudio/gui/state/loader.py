"""Downloads and opens the tokenizers of published models."""

from pathlib import Path

from PySide6.QtCore import QObject

from tokstudio.formats.tiktoken import PatternNeededError
from tokstudio.gui.jobs import WorkerThread
from tokstudio.gui.settings import Settings
from tokstudio.gui.state.panel import LoadedPanel, Status
from tokstudio.hub.loading import loading
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work
from tokstudio.warm_up.compiler import Compiler


class Loader(QObject):
    def __init__(self, parent: QObject, settings: Settings, compiler: Compiler) -> None:
        super().__init__(parent)
        self._settings, self._compiler = settings, compiler
        # A slow download must not hold up a file.
        self._downloads, self._files = WorkerThread(self), WorkerThread(self)

    @property
    def is_idle(self) -> bool:
        return self._downloads.is_idle and self._files.is_idle

    def load(self, panel: LoadedPanel) -> None:
        def fail(problem: Message) -> None:
            panel.set_status(Status.FAILED, problem=problem)

        def take(found: Tokenizer | Message) -> None:
            if isinstance(found, Message):
                panel.needs_pattern = True
                fail(found)
            else:
                panel.set_tokenizer(found)
                panel.set_status(Status.READY)

        self.stop(panel)
        panel.set_status(Status.WAITING)
        work = _loading(self._compiler, panel.source, panel.pattern, self._settings.hub_mirror)
        lane = self._files if isinstance(panel.source, Path) else self._downloads
        lane.submit(panel, work, take, fail, lambda progress: panel.set_status(Status.WORKING, progress))

    def stop(self, panel: LoadedPanel) -> None:
        if panel.is_busy:
            self._downloads.cancel(panel)
            self._files.cancel(panel)
            panel.set_status(Status.STOPPED)

    def close(self) -> None:
        self._downloads.close()
        self._files.close()


def _loading(
    compiler: Compiler, source: str | Path, pattern: str | None, mirror: str
) -> Work[Tokenizer | Message]:
    try:
        tokenizer = yield from loading(source, pattern, mirror)
    except PatternNeededError:
        return Message("This file holds only ranks. Choose or type the pattern that splits its text.")
    yield from compiler.ready()
    return tokenizer
