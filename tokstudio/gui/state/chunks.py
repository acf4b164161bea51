"""The text, split into parts that fit a number of tokens."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.text.chunking import ChunkSize, Part, chunking
from tokstudio.gui.state.analysis import Analysis
from tokstudio.gui.state.view import Mark, ViewState
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.threads import WorkerThread, debouncer
from tokstudio.project.text_buffer import TextBuffer
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.progress import Progress, Stage, Work

_PAUSE_MS = 200
_OVERLAP_COLOUR = 2


class SplitText(NamedTuple):
    text: str
    parts: list[Part]
    byte_spans: list[tuple[int, int]]
    bands: list[tuple[int, int, int]]
    """The start and end in bytes, and the colour, of each stretch that is in one part or in several."""
    tokens: int


class Chunks(QObject):
    """Splits only while the parts are in view. Any change drops the old parts at once."""

    changed = Signal()

    def __init__(self, workers: QObject, text: TextBuffer, analysis: Analysis, view: ViewState) -> None:
        super().__init__(workers)
        self._text, self._analysis, self._view = text, analysis, view
        self.tokenizer: Tokenizer | None = None
        self.max_tokens, self.overlap = 512, 0
        self._mark: Mark | None = None
        self.query: Query[SplitText] = Query(
            self, WorkerThread(workers, low_priority=True), self.changed.emit
        )
        self._pause = debouncer(self, _PAUSE_MS, self._split)
        for signal in (text.changed, analysis.options_changed, *view.arrangement_signals):
            signal.connect(self.restart)

    @property
    def is_busy(self) -> bool:
        return self._pause.isActive() or self.query.is_busy

    def choose(self, tokenizer: Tokenizer | None, max_tokens: int, overlap: int) -> None:
        if (tokenizer, max_tokens, overlap) != (self.tokenizer, self.max_tokens, self.overlap):
            self.tokenizer, self.max_tokens, self.overlap = tokenizer, max_tokens, overlap
            self.restart()

    def restart(self) -> None:
        self._pause.stop()
        if self._view.shows_parts and self.tokenizer:
            self._pause.start()
        if self._view.mark is self._mark:
            self._view.set_mark(None)
        self.query.clear()

    def stop(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._split()
        self.query.stop()

    def mark(self, index: int) -> None:
        if self.query.result:
            self._mark = Mark(*self.query.result.byte_spans[index])
            self._view.set_mark(self._mark)

    def _split(self) -> None:
        assert self.tokenizer
        options = self._analysis.options
        self.query.ask(_splitting(self.tokenizer, self._text.data, self.max_tokens, self.overlap, options))


def _splitting(
    tokenizer: Tokenizer, data: bytes, max_tokens: int, overlap: int, options: EncodeOptions
) -> Work[SplitText]:
    text = data.decode()
    parts = yield from chunking(tokenizer, text, ChunkSize(max_tokens, overlap), options)
    spans: list[tuple[int, int]] = []
    bands: list[tuple[int, int, int]] = []
    done = done_bytes = 0
    for index, part in enumerate(parts):
        start = done_bytes - len(text[part.start : done].encode())
        end = done_bytes + len(text[done : part.end].encode())
        if start < done_bytes:
            own_start, _, colour = bands.pop()
            bands += [(own_start, start, colour)] * (own_start < start)
            bands.append((max(start, own_start), done_bytes, _OVERLAP_COLOUR))
        bands.append((done_bytes, end, index % 2))
        spans.append((start, end))
        done, done_bytes = part.end, end
        yield Progress(Stage.ENCODING, 1, 1)
    return SplitText(text, parts, spans, bands, sum(part.tokens for part in parts))
