"""Stores the paths of a project's files, and finds them again after a move, even to another system.

Paths are stored with forward slashes, which every system reads.
"""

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


def stored_path(path: Path, folder: Path) -> layout.StoredPath:
    """With the path from `folder`, unless it is on another drive or is a missing one from another system."""
    is_reachable = path.is_absolute() and path.drive.lower() == folder.absolute().drive.lower()
    relative = Path(os.path.relpath(path, folder)).as_posix() if is_reachable else None
    return layout.StoredPath(path.as_posix(), relative)


def located(stored: layout.StoredPath | layout.File, folder: Path) -> Path:
    """A path that is gone is looked for relative to the project, as the two may have moved together."""
    path = Path(stored.path)
    if stored.relative_path and not FileStamp.at(path):
        moved = Path(os.path.normpath(folder / stored.relative_path))
        return moved if FileStamp.at(moved) else path
    return path


def locating(stored: list[layout.File], folder: Path) -> Work[SourceLocations]:
    """Looks for each file at its saved path, and then relative to the project's folder."""
    found = []
    for each in stored:
        added_with = Path(each.folder) if each.folder else None
        settings = (each.encoding, each.kind, each.field, each.weight, added_with, each.share)
        file = SourceFile(Path(each.path), each.size, each.modified, *settings)
        found.append((file, FileStamp.at(located(each, folder))))
        yield Progress(Stage.READING)
    return _locations(found)


def searching(files: Iterable[SourceFile], folder: Path) -> Work[SourceLocations]:
    """Searches a folder for missing files by name, preferring the path most like the old one."""
    by_name: dict[str, list[Path]] = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            by_name.setdefault(name, []).append(Path(parent, name))
        yield Progress(Stage.READING)
    found = []
    for file in files:
        old = _parts(file.path)[::-1]
        namesakes = sorted(by_name.get(old[0], []))
        namesakes.sort(key=lambda path: list(map(str.__ne__, old, path.parts[::-1])))
        found.append((file, next(filter(None, map(FileStamp.at, [file.path, *namesakes])), None)))
    return _locations(found)


def _locations(found: list[tuple[SourceFile, FileStamp | None]]) -> SourceLocations:
    """From each file as it was saved and as it is now. A copy has a new date, so only its size counts."""
    locations, folders = SourceLocations([], [], [], []), _moved_folders(found)
    for saved, now in found:
        file = dataclasses.replace(saved, folder=saved.folder and folders.get(saved.folder, saved.folder))
        if now is None:
            locations.files.append(file)
            locations.missing.append(file.path)
            continue
        path = Path(now.path)
        locations.files.append(dataclasses.replace(file, path=path, size=now.size, modified=now.modified))
        if now.size != file.size or (path == file.path and now.modified != file.modified):
            locations.changed.append(path)
        elif path != file.path:
            locations.moved.append(path)
    return locations


def _moved_folders(found: list[tuple[SourceFile, FileStamp | None]]) -> dict[Path, Path]:
    """The new path of each added folder whose files moved together. Its files stay one source either way."""
    places: dict[Path, set[Path | None]] = {}
    for file, now in found:
        if file.folder and now:
            old, top, path = _parts(file.path), _parts(file.folder), Path(now.path)
            inside = old[len(top) :] if old[: len(top)] == top else ()
            kept_its_place = inside and _parts(path)[-len(inside) :] == inside
            place = path.parents[len(inside) - 1] if kept_its_place else None
            places.setdefault(file.folder, set()).add(place)
    return {old: new for old, (new, *others) in places.items() if new and not others}


def _parts(path: Path) -> tuple[str, ...]:
    """Splits at backslashes too, whichever system the path is from."""
    return PureWindowsPath(path).parts
