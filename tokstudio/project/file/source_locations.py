"""Where a project's corpus files are now."""

import dataclasses
import os
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from tokstudio.corpus.files import SourceFile
from tokstudio.project.file import layout
from tokstudio.project.project import Home
from tokstudio.utils.progress import Progress, Stage, Work


class SourceLocations(NamedTuple):
    files: list[SourceFile]
    """All of them. A missing one is as it was."""
    moved: list[Path]
    changed: list[Path]
    missing: list[Path]

    def note(self, file: SourceFile, places: Iterable[Path]) -> None:
        """Takes the first place that holds a file. A copy has a new date, so only its size is compared."""
        now = next(filter(None, map(Home.at, places)), None)
        if now is None:
            self.files.append(file)
            self.missing.append(file.path)
            return
        path = Path(now.path)
        self.files.append(dataclasses.replace(file, path=path, size=now.size, modified=now.modified))
        if now.size != file.size or (path == file.path and now.modified != file.modified):
            self.changed.append(path)
        elif path != file.path:
            self.moved.append(path)


def looking_for(stored: list[layout.File], folder: Path) -> Work[SourceLocations]:
    """Where each file was, and else where it was from the project's folder."""
    found = SourceLocations([], [], [], [])
    for each in stored:
        settings = (
            each.encoding,
            each.kind,
            each.field,
            each.weight,
            Path(each.folder) if each.folder else None,
        )
        file = SourceFile(Path(each.path), each.size, each.modified, *settings)
        nearby = [Path(os.path.normpath(folder / each.relative_path))] if each.relative_path else []
        found.note(file, [file.path, *nearby])
        yield Progress(Stage.READING)
    return found


def searching(files: Iterable[SourceFile], folder: Path) -> Work[SourceLocations]:
    """Looks for the missing files by name. Of several, that with the most of the old path is taken."""
    by_name: dict[str, list[Path]] = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            by_name.setdefault(name, []).append(Path(parent, name))
        yield Progress(Stage.READING)
    found = SourceLocations([], [], [], [])
    for file in files:
        # This parts a path of either system.
        old = PureWindowsPath(file.path).parts[::-1]
        rivals = sorted(by_name.get(old[0], []))
        rivals.sort(key=lambda path: list(map(str.__ne__, old, path.parts[::-1])))
        found.note(file, [file.path, *rivals])
    return found
