"""The files and folders that a project counts, apart from its corpus."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from tokstudio.project.signals import StateSignal


@dataclass(frozen=True)
class FileChoice:
    paths: tuple[Path, ...] = ()
    field: str | None = None
    """The column that is counted in CSV, JSON Lines and Parquet files."""
    includes_ignored: bool = False
    """Whether the files that a .gitignore names are counted too."""
    encoding: str = "utf-8"
    """Of the files that are not valid UTF-8."""


class CountedFiles:
    def __init__(self) -> None:
        self.choice = FileChoice()
        self.changed = StateSignal[()]()

    def set(self, choice: FileChoice) -> None:
        """Announces an equal choice too, since the files themselves may have changed."""
        self.choice = choice
        self.changed.emit()

    def add(self, paths: Iterable[Path]) -> None:
        joined = dict.fromkeys((*self.choice.paths, *(path.absolute() for path in paths)))
        self.set(replace(self.choice, paths=tuple(joined)))
