"""A project in memory. It only refers to frozen data, so it is cheap to make and safe on any thread."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tokstudio.adapt.adaptation import NO_OPTIONS, AdaptationKind, AdaptationOptions
from tokstudio.adapt.plan import Plan
from tokstudio.analysis.costs import Pricing
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.samples import SampleOrigin
from tokstudio.project.chat_state import Chat
from tokstudio.project.counted_files import FileChoice
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.algorithm import Algorithm
from tokstudio.trainers.options import Options
from tokstudio.trainers.training import Run

SUFFIX = ".tokstudio"


class Trained(NamedTuple):
    algorithm: Algorithm[Any]
    options: Options
    size: int
    run: Run | None

    @property
    def tokenizer(self) -> Tokenizer | None:
        """The run's tokenizer at the chosen size, or at the nearest size that the run reached."""
        if self.run is None:
            return None
        history = self.run.history
        return Tokenizer.trained(
            self.algorithm.name, history, max(history.smallest, min(self.size, history.largest))
        )


class Loaded(NamedTuple):
    source: str | Path
    pattern: str | None
    tokenizer: Tokenizer | None


@dataclass(frozen=True)
class Adapted:
    way: AdaptationKind
    base: Tokenizer
    size: int
    plan: Plan | None
    tokenizer: Tokenizer | None = field(default=None, compare=False)
    """Derived from the other fields."""
    options: AdaptationOptions = NO_OPTIONS


class Entry(NamedTuple):
    name: str
    colour: int
    hidden: bool
    terms: Pricing
    content: Trained | Loaded | Adapted


class FileStamp(msgspec.Struct, frozen=True):
    """A file's path, size and modification time, to detect that it has changed."""

    path: str
    size: int
    modified: int

    @classmethod
    def at(cls, path: Path) -> "FileStamp | None":
        try:
            status = path.stat()
        except OSError:
            return None
        return cls(str(path.absolute()), status.st_size, status.st_mtime_ns)


@dataclass(frozen=True)
class Project:
    corpus: Corpus
    """The pasted text, and then the files."""
    memory_budget: int
    """Repeated from the corpus, whose equality ignores it."""
    origin: SampleOrigin | None
    text: bytes
    entries: tuple[Entry, ...]
    chat: Chat = field(default_factory=Chat, kw_only=True)
    home: FileStamp | None = field(default=None, compare=False)
    is_unsaved: bool = field(default=False, compare=False)
    """Whether a working copy has changes that the user's file, `home`, lacks."""
    counted: FileChoice = field(default_factory=FileChoice, kw_only=True)
