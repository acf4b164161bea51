"""Counts short texts together on another thread, while the next ones are read."""

import itertools
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeAlias

from tokstudio.analysis.file_counts.results import FileCount, TokenCount
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work

BATCH_BYTES = 1 << 21
_BATCH_TEXTS = 20_000
_BATCH_SECONDS = 0.25
"""Files that are slow to read, such as PDFs, are handed out without waiting for a full batch."""
_SLICE_SECONDS = 0.02

_Part: TypeAlias = tuple[FileCount, list[bytes]]
_Outcome: TypeAlias = tuple[TokenCount, list[int] | Message]


class Batches:
    """Only the calling thread changes a FileCount, or gives it to `take`."""

    def __init__(
        self, tokenizers: Sequence[Tokenizer], special: bool, take: Callable[[FileCount], None]
    ) -> None:
        self.tokenizers, self.special, self._take = tokenizers, special, take
        self._pool, self._is_closed = ThreadPoolExecutor(1), threading.Event()
        self._running: tuple[Future[list[_Outcome]], list[FileCount]] | None = None
        self._start_batch()

    @property
    def is_full(self) -> bool:
        return self._size >= BATCH_BYTES or self._texts >= _BATCH_TEXTS

    @property
    def is_due(self) -> bool:
        return self.is_full or time.monotonic() - self._started > _BATCH_SECONDS

    def add(self, text: bytes, file: FileCount) -> None:
        if not self._parts or self._parts[-1][0] is not file:
            self._parts.append((file, []))
        self._parts[-1][1].append(text)
        self._size += len(text)
        self._texts += 1

    def end_file(self, file: FileCount) -> None:
        """The file is handed out once all of its texts are counted."""
        self._files.append(file)

    def sending(self) -> Work[None]:
        """Waits for the last batch, and starts to count this one."""
        yield from self._collecting()
        self._running = self._pool.submit(self._count, self._parts), self._files
        self._start_batch()

    def draining(self) -> Work[None]:
        yield from self.sending()
        yield from self._collecting()

    def close(self) -> None:
        self._is_closed.set()
        self._pool.shutdown()

    def _start_batch(self) -> None:
        self._parts: list[_Part] = []
        self._files: list[FileCount] = []
        self._size, self._texts, self._started = 0, 0, time.monotonic()

    def _collecting(self) -> Work[None]:
        if self._running is None:
            return
        (future, files), self._running = self._running, None
        while not wait([future], _SLICE_SECONDS).done:
            yield Progress(Stage.ENCODING)
        for count, outcome in future.result():
            if isinstance(outcome, Message):
                count.fail(count.problem or outcome)
            else:
                count.add(outcome)
        for file in files:
            self._take(file)
        yield Progress(Stage.ENCODING)

    def _count(self, parts: list[_Part]) -> list[_Outcome]:
        outcomes: list[_Outcome] = []
        for index in range(len(self.tokenizers) if parts else 0):
            for _ in self._counting(index, parts, outcomes):
                if self._is_closed.is_set():
                    return []
        return outcomes

    def _counting(self, index: int, parts: list[_Part], outcomes: list[_Outcome]) -> Work[None]:
        texts = [text for _, own in parts for text in own]
        try:
            counts = iter((yield from self.tokenizers[index].counting_each(texts, self.special)).tolist())
        except TokstudioError as error:
            if len(parts) == 1:
                outcomes.append((parts[0][0].counts[index], error.message))
            else:
                for part in parts:  # To find the file that the tokenizer fails on.
                    yield from self._counting(index, [part], outcomes)
        else:
            outcomes += [
                (file.counts[index], list(itertools.islice(counts, len(own)))) for file, own in parts
            ]
