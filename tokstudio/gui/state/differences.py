"""The spans where the visible tokenizers segment the text differently."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.differences import differing_spans, differing_spans_within
from tokstudio.gui.state.analysis import Analysis
from tokstudio.gui.state.view import Mark, ViewState
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.threads import WorkerThread
from tokstudio.utils.arrays import Int32Array


class Differences(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, analysis: Analysis, view: ViewState, worker: WorkerThread) -> None:
        super().__init__(parent)
        self._analysis, self._view = analysis, view
        self.is_on = False
        self._spans: Query[Int32Array] = Query(self, worker, self.changed.emit)
        analysis.totals_changed.connect(self._follow_totals)
        view.mark_changed.connect(self.changed)

    @property
    def count(self) -> int | None:
        """None until the whole text is encoded."""
        return None if self._spans.result is None or self._spans.is_busy else len(self._spans.result)

    @property
    def current(self) -> int | None:
        spans, mark = self._spans.result, self._view.mark
        if spans is None or mark is None:
            return None
        index = int(np.searchsorted(spans[:, 0], mark.start))
        return index if index < len(spans) and spans[index, 0] == mark.start else None

    def switch(self, is_on: bool) -> None:
        self.is_on = is_on
        self._view.set_mark(None)
        self._find()

    def within(self, start: int, end: int) -> Int32Array | None:
        """The differing spans in a visible range, without waiting for the whole text."""
        tokens = list(self._analysis.excerpt.tokens.values())
        return differing_spans_within(tokens, start, end) if self.is_on and len(tokens) > 1 else None

    def step(self, direction: int) -> None:
        spans, mark = self._spans.result, self._view.mark
        if not self.is_on:
            self.switch(True)
        elif spans is not None and self.count:
            index = min(0, direction)
            if mark:
                index += int(np.searchsorted(spans[:, 0], mark.start, "right" if direction > 0 else "left"))
            self._view.set_mark(Mark(*spans[index % len(spans)].tolist()))

    def _follow_totals(self) -> None:
        if self.is_on:  # Each change repaints the token views.
            self._find()

    def _find(self) -> None:
        tokens = [measured.tokens for measured in self._analysis.current.values()] if self.is_on else []
        if len(tokens) > 1 and self._analysis.is_complete:
            self._spans.ask(differing_spans(tokens))
        else:
            self._spans.clear()
