"""Keeps the charts' data up to date, also while a panel trains."""

import functools

from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.composition import Composition, PieceClassifier
from tokstudio.analysis.curves import Compression, RunCurves, corpus_point, run_curves
from tokstudio.corpus.corpus import Corpus
from tokstudio.gui.state.analysis import SHORT_TEXT
from tokstudio.gui.workers.threads import WorkerThread, debouncer
from tokstudio.project.panel import Panel
from tokstudio.project.panels import Panels
from tokstudio.project.text_buffer import TextBuffer
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.history import History
from tokstudio.utils.errors import Message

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


class ChosenComposition(QObject):
    """The composition of one panel's vocabulary at a time."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = WorkerThread(parent, low_priority=True)
        self._classifier = PieceClassifier()
        self._panel: Panel | None = None
        self._asked: History | Tokenizer | None = None
        self._result: Composition | None = None

    def of(self, panel: Panel | None) -> Composition | None:
        """The latest result for this panel. If a newer one is due, `changed` announces it."""
        source = panel and (panel.chart_history or panel.tokenizer)
        if panel is not self._panel or source is None:
            self._worker.cancel(self)
            self._panel, self._asked, self._result = panel, None, None
        # A job in progress may finish: cancelling it for each newer snapshot would show none.
        if source and source is not self._asked and not self._worker.has(self):
            self._asked = source
            if isinstance(source, History):
                if self._classifier.words is not source.single_words:
                    self._classifier = PieceClassifier(source.single_words)
                work = self._classifier.of_run(source)
            else:
                work = PieceClassifier().of_vocabulary(source.vocabulary)
            self._worker.submit(self, work, self._take, self._take)
        return self._result

    def _take(self, result: object) -> None:
        self._result = result if isinstance(result, Composition) else None
        self.changed.emit()


class CorpusPoints(QObject):
    """The compression of the corpus by the tokenizers that have no curve."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.problem: Message | None = None
        self._worker = WorkerThread(parent, low_priority=True)
        self._corpus = Corpus()
        self._points: dict[Tokenizer, Compression | None] = {}

    @property
    def is_busy(self) -> bool:
        return not self._worker.is_idle

    def of(
        self, tokenizers: list[Tokenizer], corpus: Corpus, may_start: bool
    ) -> dict[Tokenizer, Compression]:
        """The points that are known. With `may_start`, the others are measured, and `changed` follows."""
        is_same = corpus == self._corpus
        for tokenizer in [each for each in self._points if not is_same or each not in tokenizers]:
            self._worker.cancel(tokenizer)
            del self._points[tokenizer]
            self.problem = None
        self._corpus = corpus
        for tokenizer in tokenizers:
            if may_start and tokenizer not in self._points:
                self._points[tokenizer] = None
                take = functools.partial(self._take, tokenizer)
                self._worker.submit(tokenizer, corpus_point(tokenizer, corpus), take, self._fail)
        return {tokenizer: point for tokenizer, point in self._points.items() if point}

    def _take(self, tokenizer: Tokenizer, point: Compression | None) -> None:
        self._points[tokenizer] = point
        self.changed.emit()

    def _fail(self, problem: Message) -> None:
        self.problem = problem
        self.changed.emit()
