"""Reads and writes a user's project file, and the working copies that autosave keeps."""

import dataclasses
from pathlib import Path
from typing import NamedTuple

from tokstudio.project.file.reading import opening
from tokstudio.project.file.source_locations import SourceLocations
from tokstudio.project.file.writing import saving
from tokstudio.project.project import FileStamp, Project, Trained
from tokstudio.utils import paths
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Work


class Autosave(NamedTuple):
    project: Project
    home: FileStamp | None
    is_unsaved: bool


def without_runs(project: Project) -> Project:
    entries = tuple(
        entry._replace(content=entry.content._replace(run=None))
        if isinstance(entry.content, Trained)
        else entry
        for entry in project.entries
    )
    return dataclasses.replace(project, entries=entries)


def read_project(path: Path) -> Work[tuple[Project, SourceLocations, FileStamp | None]]:
    """A working copy with no unsaved changes yields to its project file, if that has changed since."""
    home = FileStamp.at(path)
    project, locations = yield from opening(path)
    if not is_working_copy(path):
        return dataclasses.replace(project, is_unsaved=False), locations, home
    if project.home and not project.is_unsaved:
        now = FileStamp.at(Path(project.home.path))
        if now and now != project.home:
            return (yield from read_project(Path(now.path)))
        project = dataclasses.replace(project, is_unsaved=now is None)
    return project, locations, project.home


def write_project(project: Project, path: Path, expected: FileStamp | None) -> Work[FileStamp | None]:
    if expected and FileStamp.at(path) not in (expected, None):
        raise TokstudioError(
            "{name} was changed by another window or program since you opened it. Use Save As, so that "
            "neither is lost.",
            name=path.name,
        )
    yield from saving(project, path)
    return FileStamp.at(path)


def write_working_copy(state: Autosave, path: Path) -> Work[Autosave]:
    project, home, is_unsaved = state
    yield from saving(dataclasses.replace(project, home=home, is_unsaved=is_unsaved), path, compresses=False)
    return state


def is_working_copy(path: Path) -> bool:
    return path.parent.parent == working_copy_folder()


def working_copy_folder() -> Path:
    return (paths.data_folder() / "work").absolute()
