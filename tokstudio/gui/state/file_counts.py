"""Keeps the token counts of the project's files up to date while the Files page is in view."""

import threading
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tokstudio.gui.state.analysis import Analysis
from tokstudio.gui.state.file_results import FileResults, counting_choice
from tokstudio.gui.state.prices import Prices, Tally
from tokstudio.gui.state.view import CountInput, ViewState
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread, debouncer
from tokstudio.project.panel import Panel
from tokstudio.project.state import ProjectState
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message

_DEBOUNCE_MS = 150


class FileCounts(QObject):
    changed = Signal()

    def __init__(
        self, workers: WorkerGroup, project: ProjectState, view: ViewState, analysis: Analysis, prices: Prices
    ) -> None:
        super().__init__(workers)
        self._project, self._view, self._analysis, self._prices = project, view, analysis, prices
        self.query: Query[FileResults | None] = Query(self, WorkerThread(workers), self._keep)
        self._kept: FileResults | None = None
        self._stop = threading.Event()
        self.baseline: Path | None = None
        self._counted_with: tuple[list[tuple[Panel, Tokenizer]], bool] | None = None
        self._debounce = debouncer(workers, _DEBOUNCE_MS, self._count)
        project.counted.changed.connect(self.count_again)
        for signal in (
            project.panels.members_changed,
            project.panels.tokenizer_changed,
            analysis.options_changed,
            view.workspace_changed,
            view.count_input_changed,
        ):
            signal.connect(self._catch_up)
        self._catch_up()

    @property
    def is_counting(self) -> bool:
        return self.query.is_busy or self._debounce.isActive()

    @property
    def notice(self) -> Message | None:
        """Why there are no current figures, if there are none."""
        if not self._project.counted.choice.paths:
            return Message("Add files to see what they cost.")
        if not self._project.panels.usable:
            return Message("Add a tokenizer to count these files.")
        if self.is_counting:
            return Message("Counting…")
        if self.query.problem:
            return self.query.problem
        if self.query.result is None:
            return Message("Stopped.")
        return None if self.query.result.files else Message("There are no files to count in these folders.")

    def count_again(self) -> None:
        self._counted_with = self._kept = None
        self._catch_up()

    def stop(self) -> None:
        """The files that are counted so far stay, as a partial result."""
        if self._debounce.isActive():
            self._clear()
        self._stop.set()

    def set_baseline(self, path: Path | None) -> None:
        self.baseline = path
        self.changed.emit()

    def _catch_up(self) -> None:
        wanted = (list(self._project.panels.usable.items()), self._analysis.options.special)
        if self._view.input_in_view is not CountInput.FILES or wanted == self._counted_with:
            return
        self._counted_with = wanted
        if wanted[0] and self._project.counted.choice.paths:
            self._debounce.start()
            self._publish()
        else:
            self._clear()

    def _clear(self) -> None:
        self._debounce.stop()
        self.query.clear()

    def _count(self) -> None:
        usable = {panel: panel.tokenizer for panel in self._project.panels.models_first if panel.tokenizer}
        choice, special = self._project.counted.choice, self._analysis.options.special
        self._stop = threading.Event()
        self.query.ask(counting_choice(usable, choice, special, self._kept, self._stop))

    def _keep(self) -> None:
        self._kept = self.query.result
        self._publish()

    def _publish(self) -> None:
        results, tallies = self.query.result, {}
        if results and not self.notice:
            for index, panel in enumerate(results.panels):
                uncounted = sum(file.counts[index].tokens is None for file in results.files)
                tallies[panel] = Tally(
                    results.requests[index].frequencies, uncounted=uncounted, has_records=results.has_records
                )
        self._prices.set_tallies(CountInput.FILES, tallies, self.notice)
        self.changed.emit()
