"""Keeps each panel's curves up to date, also while it trains."""

import functools

from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.curves import RunCurves, run_curves
from tokstudio.gui.state.analysis import SHORT_TEXT
from tokstudio.gui.workers.threads import WorkerThread, debouncer
from tokstudio.project.panel import Panel
from tokstudio.project.panels import Panels
from tokstudio.project.text_buffer import TextBuffer
from tokstudio.trainers.history import History

_DEBOUNCE_MS = 400


class ChartData(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, text: TextBuffer, panels: Panels, background: WorkerThread) -> None:
        super().__init__(parent)
        self.curves: dict[Panel, RunCurves] = {}
        self._text, self._panels, self._background = text, panels, background
        self._asked: dict[Panel, tuple[History, bytes]] = {}
        self._debounce = debouncer(self, _DEBOUNCE_MS, self._refresh)
        text.changed.connect(self._debounce.start)
        panels.members_changed.connect(self._refresh)
        panels.panel_changed.connect(self._refresh)

    def _refresh(self) -> None:
        histories = {panel: panel.chart_history for panel in self._panels.shown if panel.chart_history}
        for panel in self._asked.keys() - histories.keys():
            self._background.cancel((panel, "curves"))
            del self._asked[panel]
            self.curves.pop(panel, None)
            self.changed.emit()
        for panel, history in histories.items():
            # During training, encoding a long text would delay the corpus's curve.
            is_held_up = len(self._text.data) > SHORT_TEXT and panel.is_busy
            text = b"" if is_held_up else self._text.data
            asked = self._asked.get(panel)
            is_known = asked and asked[0] is history and (asked[1] is text or self._debounce.isActive())
            # A job in progress may finish: cancelling it for each newer snapshot would show none.
            if not is_known and not self._background.has((panel, "curves")):
                self._asked[panel] = (history, text)
                take = functools.partial(self._take, panel)
                self._background.submit((panel, "curves"), run_curves(history, text), take, take)

    def _take(self, panel: Panel, result: object) -> None:
        if isinstance(result, RunCurves):
            self.curves[panel] = result
        else:
            self.curves.pop(panel, None)  # The token view says what went wrong with this text.
        self.changed.emit()
        self._refresh()
