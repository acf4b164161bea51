"""Keeps each panel's count of the chat request up to date, while the Chat page is in view."""

import dataclasses

from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.chat import ChatCount, ChatRequest, can_count_chat, counting_chat, parse_request
from tokstudio.gui.state.prices import Prices, Tally
from tokstudio.gui.state.view import CountInput, ViewState
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread, debouncer
from tokstudio.project.completed import Completed
from tokstudio.project.panel import Panel
from tokstudio.project.state import ProjectState
from tokstudio.utils.errors import Message, TokstudioError, phrase
from tokstudio.utils.progress import Progress, Stage, Work

_DEBOUNCE_MS = 120
_STALE_MS = 600
"""How long an earlier request's counts stay in view, so that typing does not flicker."""
_NO_REQUEST = phrase("Write a message or paste a request to see its tokens.")
_BAD_REQUEST = phrase("Correct the request to see its tokens.")
_COUNTING = phrase("Counting…")


class ChatCounts(QObject):
    changed = Signal()

    def __init__(self, workers: WorkerGroup, project: ProjectState, view: ViewState, prices: Prices) -> None:
        super().__init__(workers)
        self._chat, self._panels, self._view, self._prices = project.chat, project.panels, view, prices
        self.results: dict[Panel, ChatCount | Message] = {}
        """While the user types, these are still the counts of the previous request."""
        self.notice = Message(_NO_REQUEST)
        """Why a panel has no result."""
        self._worker = WorkerThread(self)
        self._request: Query[ChatRequest] = Query(self, self._worker, self._count_all)
        self._counters: dict[Panel, Completed] = {}
        self._is_parsed = True
        self._debounce = debouncer(self, _DEBOUNCE_MS, self._parse)
        self._expiry = debouncer(self, _STALE_MS, self._drop_stale)
        self._chat.changed.connect(self._follow_request)
        for signal in (view.workspace_changed, view.count_input_changed):
            signal.connect(self._follow_view)
        for changed in (
            self._panels.members_changed,
            self._panels.tokenizer_changed,
            self._panels.panel_changed,
        ):
            changed.connect(self._follow_panels)
        self._publish()

    @property
    def problem(self) -> Message | None:
        """What is wrong with the request."""
        return self._request.problem

    @property
    def uncounted(self) -> tuple[Message, ...]:
        """The parts of the request that no tokenizer can count."""
        return self._request.result.uncounted if self._request.result else ()

    @property
    def _is_in_view(self) -> bool:
        return self._view.input_in_view is CountInput.CHAT

    def _follow_request(self) -> None:
        self._is_parsed = False
        if self._is_in_view:
            self._debounce.start()

    def _follow_view(self) -> None:
        if self._is_in_view and not self._is_parsed:
            self.results = {}
            self._parse()
            self._publish()
        self._follow_panels()

    def _parse(self) -> None:
        self._is_parsed = True
        self._expiry.start()
        for panel in self._counters:
            self._worker.cancel(panel)
        if (data := self._chat.request.data) and not data.isspace():
            self._request.ask(_parsing(data, self._chat.add_generation_prompt))
        else:
            self._request.clear()

    def _drop_stale(self) -> None:
        for panel in self._counters:
            if self._request.is_busy or self._worker.has(panel):
                self.results.pop(panel, None)
        self._publish()

    def _count_all(self) -> None:
        if self._request.result is None:
            self.results = {}
        for panel in self._counters:
            self._count(panel)
        self._publish()

    def _follow_panels(self) -> None:
        if not self._is_in_view:
            return
        wanted = {panel: panel.completed for panel in self._panels.shown if panel.completed}
        if wanted == self._counters:
            return
        for panel in [panel for panel in self._counters if wanted.get(panel) != self._counters[panel]]:
            self._worker.cancel(panel)
            self.results.pop(panel, None)
            del self._counters[panel]
        for panel in wanted:
            if panel not in self._counters:
                self._counters[panel] = wanted[panel]
                self._count(panel)
        self._publish()

    def _count(self, panel: Panel) -> None:
        def store(result: ChatCount | Message) -> None:
            self.results[panel] = result
            self._publish()

        if self._request.result and not self._request.is_busy:
            self._worker.submit(panel, _counting(self._counters[panel], self._request.result), store, store)

    def _publish(self) -> None:
        """Hands the figures to the cards and the Cost tab."""
        if not self._worker.keys:
            self._expiry.stop()
        has_request = self._request.result or self._request.is_busy
        self.notice = Message(_COUNTING if has_request else _BAD_REQUEST if self.problem else _NO_REQUEST)
        tallies = {
            panel: _tally(self.results[panel]) for panel in self._panels.shown if panel in self.results
        }
        notice = self.notice if self._counters else Message("Add a model to count this chat.")
        self._prices.set_tallies(CountInput.CHAT, tallies, None if tallies else notice)
        self.changed.emit()


def _parsing(data: bytes, add_generation_prompt: bool) -> Work[ChatRequest]:
    yield Progress(Stage.READING)
    return dataclasses.replace(parse_request(data.decode()), add_generation_prompt=add_generation_prompt)


def _counting(completed: Completed, request: ChatRequest) -> Work[ChatCount]:
    if not can_count_chat(completed.tokenizer):
        raise TokstudioError("This tokenizer has no chat template.")
    counted = yield from counting_chat(completed.tokenizer, request)
    _ = counted.is_content  # Computed here, and not on the GUI thread.
    return counted


def _tally(result: ChatCount | Message) -> Tally:
    if isinstance(result, Message):
        return Tally(problem=result)
    return Tally([result.total], result.is_estimate, len(result.uncounted))
