"""Keeps the text's tokens up to date: what is visible first, and the totals in the background."""

import functools
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.text.measures import MeasuredEncoding, measure
from tokstudio.gui.workers.threads import WorkerThread, debouncer
from tokstudio.project.panel import Panel
from tokstudio.project.panels import Panels
from tokstudio.project.text_buffer import Edit, TextBuffer
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work
from tokstudio.utils.utf8 import character_start

SHORT_TEXT = 8000
"""A text up to this many bytes is measured whole after every key."""
_MARGIN = 2000
_MARGIN_WHILE_TYPING = 600
"""Enough for one segment beyond the visible ones."""
_CONTEXT = 400
"""Extra bytes encoded on both sides of an excerpt, since tokens near its ends may be wrong."""
_DEBOUNCE_MS = 250


class _Request(NamedTuple):
    tokenizer: Tokenizer
    text: bytes
    options: EncodeOptions


class _Result(NamedTuple):
    request: _Request
    result: MeasuredEncoding | Message


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Each panel's tokens for at least the bytes from `start` to `end`."""

    text: bytes = b""
    start: int = 0
    end: int = 0
    tokens: dict[Panel, Encoding] = field(default_factory=dict)


class Analysis(QObject):
    excerpt_changed = Signal()
    totals_changed = Signal()
    options_changed = Signal()

    def __init__(self, parent: QObject, text: TextBuffer, panels: Panels, background: WorkerThread) -> None:
        super().__init__(parent)
        self.preview = WorkerThread(self)
        self.options = EncodeOptions()
        self.excerpt = Excerpt()
        self._text, self._panels, self._background = text, panels, background
        self._results: dict[Panel, _Result] = {}
        self._being_measured: list[Panel] = []
        self._visible = self._asked_for = (0, 0)
        self._debounce = debouncer(self, _DEBOUNCE_MS, self._measure_all)
        text.edited.connect(self._follow_edit)
        panels.members_changed.connect(self._refresh)
        panels.tokenizer_changed.connect(self._refresh)

    @property
    def is_short(self) -> bool:
        return len(self._text.data) <= SHORT_TEXT

    def result(self, panel: Panel) -> MeasuredEncoding | Message | None:
        """The latest totals, which may be those of an earlier text."""
        return self._results[panel].result if panel in self._results else None

    def is_current(self, panel: Panel) -> bool:
        if panel not in self._results:
            return False
        tokenizer, text, options = self._results[panel].request
        return tokenizer is panel.tokenizer and text is self._text.data and options == self.options

    @property
    def current(self) -> dict[Panel, MeasuredEncoding]:
        """The totals that hold for the text as it is now."""
        results = {panel: self.result(panel) for panel in self._panels.shown if self.is_current(panel)}
        return {panel: result for panel, result in results.items() if isinstance(result, MeasuredEncoding)}

    @property
    def is_complete(self) -> bool:
        return all(map(self.is_current, self._panels.usable))

    def count_within(self, panel: Panel, start: int, end: int) -> int | None:
        """How many tokens of the whole text cover a span. None until the worker has encoded the text."""
        result = self.result(panel)
        if not (isinstance(result, MeasuredEncoding) and self.is_current(panel)):
            return None
        covering = result.tokens.overlapping(start, end)
        return int(covering.stop - covering.start)

    def looks_stale(self, panel: Panel) -> bool:
        """Whether to grey the totals out. A short text is measured within a frame, and would flicker."""
        return not (self.is_short or panel.tokenizer is None or self.is_current(panel))

    def set_options(self, options: EncodeOptions) -> None:
        self.options = options
        self._refresh()
        self.options_changed.emit()

    def set_visible_range(self, start: int, end: int) -> None:
        self._visible = (start, end)
        low, high = self._asked_for
        needed = self._margin // 2
        if low > max(0, start - needed) or high < min(len(self._text.data), end + needed):
            self._update_excerpt()

    @property
    def _margin(self) -> int:
        return _MARGIN_WHILE_TYPING if self._debounce.isActive() else _MARGIN

    def _follow_edit(self, edit: Edit) -> None:
        start, end = self._visible
        self._visible = (edit.moved(start), edit.moved(start) + end - start)
        self._refresh()

    def _refresh(self) -> None:
        shown = self._panels.shown
        while self._being_measured:
            self._background.cancel((self._being_measured.pop(), "totals"))
        self._results = {panel: known for panel, known in self._results.items() if panel in shown}
        if not self.is_short:
            self._debounce.start()
        self._update_excerpt()
        if not self.is_short or self.is_complete:
            self.totals_changed.emit()

    def _open_requests(self) -> dict[Panel, _Request]:
        return {
            panel: _Request(panel.tokenizer, self._text.data, self.options)
            for panel in self._panels.shown
            if panel.tokenizer and not self.is_current(panel)
        }

    def _update_excerpt(self) -> None:
        text, requests = self._text.data, self._open_requests()
        start, end = self._asked_for = (0, len(text))
        if not requests:
            self.preview.cancel("excerpt")
            self._publish(start, end, {})
        elif self.is_short:
            work = _measure_each(list(requests.values()))
            self.preview.submit("excerpt", work, lambda found: self._store(list(requests), found), self._fail)
        else:
            start, end = max(0, self._visible[0] - self._margin), self._visible[1] + 2 * self._margin
            self._asked_for = (start, end)
            self.preview.submit(
                "excerpt",
                _encode_excerpts(list(requests.values()), start, end),
                lambda found: self._publish(start, end, dict(zip(requests, found, strict=True))),
                self._fail,
            )

    def _measure_all(self) -> None:
        for panel, request in self._open_requests().items():
            self._being_measured.append(panel)
            take = functools.partial(self._store, [panel])
            self._background.submit((panel, "totals"), _measure_each([request]), take, self._fail)

    def _store(self, panels: list[Panel], results: list[_Result]) -> None:
        self._results.update(zip(panels, results, strict=True))
        self._update_excerpt()
        self.totals_changed.emit()

    def _fail(self, problem: Message) -> None:
        requests = self._open_requests()
        self._store(list(requests), [_Result(request, problem) for request in requests.values()])

    def _publish(self, start: int, end: int, partial: dict[Panel, Encoding | None]) -> None:
        tokens = {panel: found for panel, found in partial.items() if found is not None}
        for panel, (_, result) in self._results.items():
            if self.is_current(panel) and isinstance(result, MeasuredEncoding):
                tokens[panel] = result.tokens
        self.excerpt = Excerpt(self._text.data, start, min(end, len(self._text.data)), tokens)
        self.excerpt_changed.emit()


def _measure_each(requests: list[_Request]) -> Work[list[_Result]]:
    """An error in one tokenizer does not stop the others."""
    results = []
    for request in requests:
        try:
            results.append(_Result(request, (yield from measure(*request))))
        except TokstudioError as error:
            results.append(_Result(request, error.message))
    return results


def _encode_excerpts(requests: list[_Request], start: int, end: int) -> Work[list[Encoding | None]]:
    found: list[Encoding | None] = []
    for tokenizer, text, options in requests:
        low, high = character_start(text, start - _CONTEXT), character_start(text, end + _CONTEXT)
        try:
            part = yield from tokenizer.tokenize(text[low:high], options)
        except TokstudioError:
            found.append(None)  # Measuring the whole text will say why.
            continue
        if options.add_special:
            part = tokenizer.spec.post_processor.apply(part)
        found.append(Encoding(text, part.vocabulary, part.id_array, part.byte_spans + np.int32(low)))
    return found
