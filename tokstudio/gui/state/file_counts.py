"""Keeps the token counts of the project's files up to date while the Files page is in view."""

import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.file_counts import CountOptions, FileCount, counting_files
from tokstudio.analysis.record_lengths import RecordLengths
from tokstudio.corpus.documents import columns_of
from tokstudio.gui.state.analysis import Analysis
from tokstudio.gui.state.prices import Prices, Tally
from tokstudio.gui.state.view import CountInput, ViewState
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread, debouncer
from tokstudio.project.counted_files import FileChoice
from tokstudio.project.panel import Panel
from tokstudio.project.state import ProjectState
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Progress, Stage, Work

_DEBOUNCE_MS = 150
_MOST_FILES_WITH_COLUMNS = 200
"""The columns on offer come from the first files that have any."""


class FileResults(NamedTuple):
    panels: list[Panel]
    files: list[FileCount]
    names: list[str]
    """Each file's path below the folder that they all share."""
    requests: list[RecordLengths]
    """For each panel, the lengths of what is sent to a model by itself: each record, and each other file."""
    left_out: list[Path]
    columns: list[str]

    @property
    def has_records(self) -> bool:
        return any(file.field for file in self.files)


class FileCounts(QObject):
    changed = Signal()

    def __init__(
        self, workers: WorkerGroup, project: ProjectState, view: ViewState, analysis: Analysis, prices: Prices
    ) -> None:
        super().__init__(workers)
        self._project, self._view, self._analysis, self._prices = project, view, analysis, prices
        self.query: Query[FileResults] = Query(self, WorkerThread(workers), self._publish)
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
    def notice(self) -> str:
        """Why there are no current figures, if there are none."""
        if not self._project.counted.choice.paths:
            return tr("Add files to see what they cost.")
        if not self._project.panels.usable:
            return tr("Add a tokenizer to count these files.")
        if self.is_counting:
            return tr("Counting…")
        if self.query.problem:
            return translate(self.query.problem)
        if self.query.result is None:
            return tr("Stopped.")
        return "" if self.query.result.files else tr("There are no files to count in these folders.")

    def count_again(self) -> None:
        self._counted_with = None
        self._catch_up()

    def stop(self) -> None:
        self._debounce.stop()
        self.query.clear()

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
            self.stop()

    def _count(self) -> None:
        usable = {panel: panel.tokenizer for panel in self._project.panels.models_first if panel.tokenizer}
        choice = self._project.counted.choice
        self.query.ask(_counting(usable, choice, self._analysis.options.special))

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


def _counting(usable: dict[Panel, Tokenizer], choice: FileChoice, special: bool) -> Work[FileResults]:
    files: list[FileCount] = []
    options = CountOptions(special, field=choice.field, include_ignored=choice.includes_ignored)
    listing = yield from counting_files(list(usable.values()), choice.paths, files.append, options)
    requests = [RecordLengths() for _ in usable]
    columns: Counter[str] = Counter()
    with_columns = 0
    for file in files:
        for lengths, count in zip(requests, file.counts, strict=True):
            lengths.frequencies.update(count.requests)
        if with_columns < _MOST_FILES_WITH_COLUMNS and (found := columns_of(file.path)):
            columns.update(found)
            with_columns += 1
        yield Progress(Stage.PREPARING, 1, 1)
    common = [name for name, _ in columns.most_common()]
    return FileResults(list(usable), files, _names_of(listing.files), requests, listing.left_out, common)


def _names_of(paths: list[Path]) -> list[str]:
    shared = os.path.commonprefix([path.parts[:-1] for path in paths])  # noqa: RUF071 (these are parts)
    return [os.path.join(*path.parts[len(shared) :]) for path in paths]  # noqa: PTH118 (quicker than Path)
