"""Locates a project's corpus files, which may have moved or changed since it was saved."""

import dataclasses
import os
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from tokstudio.corpus.files import SourceFile
from tokstudio.project.file import layout
from tokstudio.project.project import FileStamp
from tokstudio.utils.progress import Progress, Stage, Work


class SourceLocations(NamedTuple):
    files: list[SourceFile]
    """Every file. A missing one keeps its saved path."""
    moved: list[Path]
    changed: list[Path]
    missing: list[Path]

    def note(self, file: SourceFile, candidates: Iterable[Path]) -> None:
        """Records the first candidate that exists. A copy has a new date, so only its size is compared."""
        now = next(filter(None, map(FileStamp.at, candidates)), None)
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


def relative_path(path: Path, folder: Path) -> str | None:
    shares_drive = path.drive == folder.absolute().drive
    return Path(os.path.relpath(path, folder)).as_posix() if shares_drive else None


def located(path: str, relative: str | None, folder: Path) -> Path:
    """A path that is gone is looked for relative to the project, as the two may have moved together."""
    moved = relative and os.path.normpath(folder / relative)
    has_moved = moved and FileStamp.at(Path(moved)) and not FileStamp.at(Path(path))
    return Path(moved if moved and has_moved else path)


def locating(stored: list[layout.File], folder: Path) -> Work[SourceLocations]:
    """Looks for each file at its saved path, and then relative to the project's folder."""
    found = SourceLocations([], [], [], [])
    for each in stored:
        added_with = Path(each.folder) if each.folder else None
        settings = (each.encoding, each.kind, each.field, each.weight, added_with, each.share)
        file = SourceFile(Path(each.path), each.size, each.modified, *settings)
        nearby = [Path(os.path.normpath(folder / each.relative_path))] if each.relative_path else []
        found.note(file, [file.path, *nearby])
        yield Progress(Stage.READING)
    return found


def searching(files: Iterable[SourceFile], folder: Path) -> Work[SourceLocations]:
    """Searches a folder for missing files by name, preferring the path most like the old one."""
    by_name: dict[str, list[Path]] = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            by_name.setdefault(name, []).append(Path(parent, name))
        yield Progress(Stage.READING)
    found = SourceLocations([], [], [], [])
    for file in files:
        # PureWindowsPath splits at both / and \.
        old = PureWindowsPath(file.path).parts[::-1]
        namesakes = sorted(by_name.get(old[0], []))
        namesakes.sort(key=lambda path: list(map(str.__ne__, old, path.parts[::-1])))
        found.note(file, [file.path, *namesakes])
    return found
