"""The places where the shown tokenizers cut the text differently."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.differences import all_places, places_within
from tokstudio.gui.jobs import WorkerThread
from tokstudio.gui.state.analysis import Analysis
from tokstudio.gui.state.query import Query
from tokstudio.gui.state.view import Mark, ViewState
from tokstudio.utils.arrays import Int32Array


class Differences(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, analysis: Analysis, view: ViewState, lane: WorkerThread) -> None:
        super().__init__(parent)
        self._analysis, self._view = analysis, view
        self.is_on = False
        self._places: Query[Int32Array] = Query(self, lane)
        self._places.changed.connect(self.changed)
        analysis.totals_changed.connect(self._follow_totals)
        view.mark_changed.connect(self.changed)

    @property
    def count(self) -> int | None:
        """None until all of the text is known."""
        return None if self._places.result is None or self._places.is_busy else len(self._places.result)

    @property
    def current(self) -> int | None:
        places, mark = self._places.result, self._view.mark
        if places is None or mark is None:
            return None
        place = int(np.searchsorted(places[:, 0], mark.start))
        return place if place < len(places) and places[place, 0] == mark.start else None

    def switch(self, is_on: bool) -> None:
        self.is_on = is_on
        self._view.set_mark(None)
        self._find()

    def within(self, start: int, end: int) -> Int32Array | None:
        """Of what is in sight, which need not wait for the whole text."""
        tokens = list(self._analysis.excerpt.tokens.values())
        return places_within(tokens, start, end) if self.is_on and len(tokens) > 1 else None

    def step(self, direction: int) -> None:
        places, mark = self._places.result, self._view.mark
        if not self.is_on:
            self.switch(True)
        elif places is not None and self.count:
            place = min(0, direction)
            if mark:
                place += int(np.searchsorted(places[:, 0], mark.start, "right" if direction > 0 else "left"))
            self._view.set_mark(Mark(*places[place % len(places)].tolist()))

    def _follow_totals(self) -> None:
        if self.is_on:  # Each change repaints the token views.
            self._find()

    def _find(self) -> None:
        tokens = [measured.tokens for measured in self._analysis.current.values()] if self.is_on else []
        if len(tokens) > 1 and self._analysis.is_complete:
            self._places.ask(all_places(tokens))
        else:
            self._places.clear()
