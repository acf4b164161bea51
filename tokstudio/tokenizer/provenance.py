"""Where a tokenizer came from, for an export's manifest."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class CorpusPart(NamedTuple):
    """A file is hashed only when a manifest is written, and a text in memory at once."""

    path: str | None
    size: int
    modified: int | None
    sha256: str | None
    reading: dict[str, Any]


class Step(NamedTuple):
    action: str
    """train, extend or shrink."""
    options: dict[str, Any]
    corpus: tuple[CorpusPart, ...]


@dataclass(frozen=True)
class Provenance:
    source: str | None = None
    """What was loaded: a preset, a repository, or the name of a file."""
    revision: str | None = None
    """The commit of a Hub repository."""
    steps: tuple[Step, ...] = ()
