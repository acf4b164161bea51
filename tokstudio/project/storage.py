"""Reads and writes a user's project file, and the working copies that autosave keeps."""

import contextlib
import dataclasses
import json
import os
import zipfile
from pathlib import Path
from typing import NamedTuple

import msgspec

from tokstudio.project.file import layout
from tokstudio.project.file.archive import INDEX
from tokstudio.project.file.reading import DAMAGE_ERRORS, DamagedProjectError, opening
from tokstudio.project.file.source_locations import SourceLocations
from tokstudio.project.file.writing import saving
from tokstudio.project.project import SUFFIX, FileStamp, Project, Trained
from tokstudio.utils import paths
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Work


class Autosave(NamedTuple):
    project: Project
    home: FileStamp | None
    is_unsaved: bool


class CopyHeader(msgspec.Struct):
    """The fields of a working copy that say whose it is."""

    version: int = layout.VERSION
    home: FileStamp | None = None
    is_unsaved: bool = False

    @classmethod
    def of(cls, copy: FileStamp) -> "CopyHeader":
        """The defaults if the copy cannot be read. Opening it then says why."""
        try:
            with zipfile.ZipFile(copy.path) as archive:
                return msgspec.convert(json.loads(archive.read(INDEX)), cls)
        except (*DAMAGE_ERRORS, OSError):
            return cls()

    @property
    def is_too_new(self) -> bool:
        return self.version > layout.VERSION

    def has_edits_of(self, path: Path) -> bool:
        is_same_file = self.home and os.path.realpath(self.home.path) == os.path.realpath(path)
        return bool(is_same_file and self.is_unsaved)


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
    try:
        project, locations = yield from opening(path)
    except DamagedProjectError as error:
        raise (_set_aside(path, error) if is_working_copy(path) else error) from None
    if not is_working_copy(path):
        return dataclasses.replace(project, is_unsaved=False), locations, home
    if project.home and not project.is_unsaved:
        now = FileStamp.at(Path(project.home.path))
        if now and now != project.home:
            return (yield from read_project(Path(now.path)))
        project = dataclasses.replace(project, is_unsaved=now is None)
    return project, locations, project.home


def _set_aside(copy: Path, damage: DamagedProjectError) -> TokstudioError:
    """Moves a working copy to where no start finds it. Returns the error to show."""
    kept = paths.data_folder() / f"work-damaged-{copy.parent.name}{SUFFIX}"
    try:
        copy.replace(kept)
    except OSError:
        return damage
    return TokstudioError(
        "Autosaved work is damaged ({reason}). The file was moved to {path}.",
        reason=damage.message.values["reason"],
        path=kept,
    )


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


def remember_closed(home: FileStamp | None) -> None:
    """Notes the project that a window closed without changes, since that leaves no working copy."""
    with contextlib.suppress(OSError, TokstudioError):
        if home:
            write_files({_last_project_file(): os.fsencode(home.path)}, paths.data_folder())
        else:
            _last_project_file().unlink()


def take_closed_project(after: int) -> Path | None:
    """The noted project, if it still exists and was closed after this time. Only one window gets it."""
    try:
        note = _last_project_file()
        path, closed_at = Path(os.fsdecode(note.read_bytes())), note.stat().st_mtime_ns
        note.unlink()
        return path if closed_at >= after and path.is_file() else None
    except OSError:
        return None


def _last_project_file() -> Path:
    return paths.data_folder() / "last-project"


def is_working_copy(path: Path) -> bool:
    return path.parent.parent == working_copy_folder()


def working_copy_folder() -> Path:
    return (paths.data_folder() / "work").absolute()
