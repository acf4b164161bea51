"""Long work is a generator: it yields after each short slice, and stopping it is ceasing to iterate."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias, TypeVar

T = TypeVar("T")


class Stage(Enum):
    COMPILING = auto()
    READING = auto()
    PREPARING = auto()
    TRAINING = auto()
    PRUNING = auto()
    ENCODING = auto()
    WRITING = auto()
    VERIFYING = auto()
    DOWNLOADING = auto()
    LOADING = auto()


@dataclass(frozen=True)
class Progress:
    stage: Stage
    done: int = 0
    total: int = 0

    @property
    def share(self) -> float:
        return min(1.0, self.done / self.total) if self.total else 0.0


Work: TypeAlias = Generator[Progress, None, T]


def finish(work: Work[T], on_progress: Callable[[Progress], None] = lambda _: None) -> T:
    """Runs work to its end."""
    while True:
        try:
            on_progress(next(work))
        except StopIteration as end:
            result: T = end.value
            return result


def as_part(work: Work[T], done: float, total: float, size: float = 1) -> Work[T]:
    """Runs `work`, rescaling its progress to the range from `done` to `done + size` out of `total`."""
    try:
        while True:
            progress = next(work)
            yield Progress(progress.stage, round(1e4 * (done + size * progress.share) / (total or 1)), 10**4)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        work.close()
