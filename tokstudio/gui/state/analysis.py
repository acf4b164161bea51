"""Keeps the text's tokens up to date: what is visible first, and the totals in the background."""

import functools
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from tokstudio.analysis.text.measures import Measured, measure
from tokstudio.gui.jobs import WorkerThread
from tokstudio.gui.state.comparison import Comparison
from tokstudio.gui.state.panel import Panel
from tokstudio.gui.state.text_buffer import Edit, TextBuffer
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work
from tokstudio.utils.utf8 import character_start

SHORT_TEXT = 8000
"""A text up to this many bytes is measured whole after every key."""
_MARGIN = 2000
_MARGIN_WHILE_TYPING = 600
"""Room for one segment more than is in sight."""
_CONTEXT = 400
"""Encoded on both sides of an excerpt and never shown, as cutting the text there changes its tokens."""
_PAUSE_MS = 250


class Question(NamedTuple):
    tokenizer: Tokenizer
    text: bytes
    options: EncodeOptions


class Answer(NamedTuple):
    question: Question
    result: Measured | Message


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

    def __init__(
        self, parent: QObject, text: TextBuffer, panels: Comparison, background: WorkerThread
    ) -> None:
        super().__init__(parent)
        self.preview = WorkerThread(self)
        self.options = EncodeOptions()
        self.excerpt = Excerpt()
        self._text, self._panels, self._background = text, panels, background
        self._answers: dict[Panel, Answer] = {}
        self._being_measured: list[Panel] = []
        self._visible = self._asked_for = (0, 0)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._measure_all)
        text.edited.connect(self._follow_edit)
        panels.members_changed.connect(self._refresh)
        panels.tokenizer_changed.connect(self._refresh)

    @property
    def is_idle(self) -> bool:
        return self.preview.is_idle and not self._pause.isActive()

    @property
    def is_short(self) -> bool:
        return len(self._text.data) <= SHORT_TEXT

    def result(self, panel: Panel) -> Measured | Message | None:
        """The latest totals, which may be those of an earlier text."""
        return self._answers[panel].result if panel in self._answers else None

    def is_current(self, panel: Panel) -> bool:
        if panel not in self._answers:
            return False
        tokenizer, text, options = self._answers[panel].question
        return tokenizer is panel.tokenizer and text is self._text.data and options == self.options

    @property
    def current(self) -> dict[Panel, Measured]:
        """The totals that hold for the text as it is now."""
        results = {panel: self.result(panel) for panel in self._panels.shown if self.is_current(panel)}
        return {panel: result for panel, result in results.items() if isinstance(result, Measured)}

    @property
    def is_complete(self) -> bool:
        return all(map(self.is_current, self._panels.usable))

    def looks_stale(self, panel: Panel) -> bool:
        """A short text is measured again within a frame, and marking that would only flicker."""
        return not (self.is_short or panel.tokenizer is None or self.is_current(panel))

    def set_options(self, options: EncodeOptions) -> None:
        self.options = options
        self._refresh()
        self.options_changed.emit()

    def look_at(self, start: int, end: int) -> None:
        self._visible = (start, end)
        low, high = self._asked_for
        needed = self._margin // 2
        if low > max(0, start - needed) or high < min(len(self._text.data), end + needed):
            self._show()

    def close(self) -> None:
        self._pause.stop()
        self.preview.close()

    @property
    def _margin(self) -> int:
        return _MARGIN_WHILE_TYPING if self._pause.isActive() else _MARGIN

    def _follow_edit(self, edit: Edit) -> None:
        start, end = self._visible
        self._visible = (edit.moved(start), edit.moved(start) + end - start)
        self._refresh()

    def _refresh(self) -> None:
        shown = self._panels.shown
        while self._being_measured:
            self._background.cancel((self._being_measured.pop(), "totals"))
        self._answers = {panel: answer for panel, answer in self._answers.items() if panel in shown}
        if not self.is_short:
            self._pause.start()
        self._show()
        if not self.is_short or self.is_complete:
            self.totals_changed.emit()

    def _open_questions(self) -> dict[Panel, Question]:
        return {
            panel: Question(panel.tokenizer, self._text.data, self.options)
            for panel in self._panels.shown
            if panel.tokenizer and not self.is_current(panel)
        }

    def _show(self) -> None:
        text, questions = self._text.data, self._open_questions()
        start, end = self._asked_for = (0, len(text))
        if not questions:
            self.preview.cancel("excerpt")
            self._publish(start, end, {})
        elif self.is_short:
            work = _answer_all(list(questions.values()))
            self.preview.submit("excerpt", work, lambda found: self._take(list(questions), found), self._drop)
        else:
            start, end = self._asked_for = (
                max(0, self._visible[0] - self._margin),
                self._visible[1] + 2 * self._margin,
            )
            self.preview.submit(
                "excerpt",
                _encode_excerpts(list(questions.values()), start, end),
                lambda found: self._publish(start, end, dict(zip(questions, found, strict=True))),
                self._drop,
            )

    def _measure_all(self) -> None:
        for panel, question in self._open_questions().items():
            self._being_measured.append(panel)
            take = functools.partial(self._take, [panel])
            self._background.submit((panel, "totals"), _answer_all([question]), take, self._drop)

    def _take(self, panels: list[Panel], answers: list[Answer]) -> None:
        self._answers.update(zip(panels, answers, strict=True))
        self._show()
        self.totals_changed.emit()

    def _drop(self, problem: Message) -> None:
        questions = self._open_questions()
        self._take(list(questions), [Answer(question, problem) for question in questions.values()])

    def _publish(self, start: int, end: int, partial: dict[Panel, Encoding | None]) -> None:
        tokens = {panel: found for panel, found in partial.items() if found is not None}
        for panel, (_, result) in self._answers.items():
            if self.is_current(panel) and isinstance(result, Measured):
                tokens[panel] = result.tokens
        self.excerpt = Excerpt(self._text.data, start, min(end, len(self._text.data)), tokens)
        self.excerpt_changed.emit()


def _answer_all(questions: list[Question]) -> Work[list[Answer]]:
    """Where one tokenizer gives up, the others carry on."""
    answers = []
    for question in questions:
        try:
            answers.append(Answer(question, (yield from measure(*question))))
        except TokstudioError as error:
            answers.append(Answer(question, error.message))
    return answers


def _encode_excerpts(questions: list[Question], start: int, end: int) -> Work[list[Encoding | None]]:
    found: list[Encoding | None] = []
    for tokenizer, text, options in questions:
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
