"""Keeps a session's work: in the user's project file when asked, and in a working copy all the time."""

import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tokstudio.gui.jobs import Pause, WorkerThread
from tokstudio.gui.session import Session
from tokstudio.gui.state import snapshots
from tokstudio.gui.state.working_copies import WorkingCopy, is_working_copy, left_behind
from tokstudio.gui.wording import tr
from tokstudio.project.file.reading import opening
from tokstudio.project.file.source_locations import SourceLocations, searching
from tokstudio.project.file.writing import saving
from tokstudio.project.project import SUFFIX, Home, Project, Trained
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work, finish

_KEEP_MS = 1500


class _State(NamedTuple):
    project: Project
    home: Home | None
    is_unsaved: bool


class ProjectStore(QObject):
    changed = Signal()
    files_missing = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._lane, self._copy = session, WorkerThread(self, gives_way=True), WorkingCopy()
        self.home: Home | None = None
        self.is_opening = False
        self._saved: Project | None = snapshots.snapshot_of(session)
        """What the home holds, or a new project as it began."""
        self._kept: _State | None = None
        self._has_warned = False
        self._due = Pause(self, _KEEP_MS)
        self._due.timeout.connect(self._keep)
        panels = session.panels
        for signal in (
            session.text.edited,
            session.corpus.changed,
            panels.members_changed,
            panels.panel_changed,
        ):
            signal.connect(self._notice_change)

    @property
    def is_idle(self) -> bool:
        return self._lane.is_idle and self._due.is_idle

    @property
    def is_modified(self) -> bool:
        now = snapshots.snapshot_of(self._session)
        # A new project trains by itself, and that is no work of the user's.
        return (now if self.home else _without_runs(now)) != self._saved

    def start(self, arguments: list[Path]) -> None:
        """On a project, on corpus files, or else where the user left off."""
        projects = [path for path in arguments if path.suffix.lower() == SUFFIX]
        files = [path for path in arguments if path not in projects]
        if projects:
            self.open(projects[0], lambda: self._session.add_files(files) if files else None, self.begin_new)
        elif not files and (copies := left_behind()):
            self.open(Path(copies[0].path), otherwise=self.begin_new)
        else:
            self.begin_new(files)

    def begin_new(self, files: list[Path] | None = None) -> None:
        self._session.start(files or [])
        self._move_to(WorkingCopy(), None, _without_runs(snapshots.snapshot_of(self._session)))

    def open(
        self,
        path: Path,
        then: Callable[[], object] | None = None,
        otherwise: Callable[[], object] | None = None,
    ) -> None:
        """The present work is given up only once the other has been read whole."""
        resumes = is_working_copy(path)
        copy = WorkingCopy(path if resumes else None)

        def take(found: tuple[Project, SourceLocations, Home | None]) -> None:
            project, locations, home = found
            snapshots.restore(self._session, project)
            self._set_opening(False)
            self._move_to(copy, home, None if project.is_unsaved else snapshots.snapshot_of(self._session))
            if locations.missing or locations.changed or locations.moved:
                self.files_missing.emit(locations)
            if then:
                then()

        def fail(problem: Message) -> None:
            self._set_opening(False)
            copy.release()
            if otherwise:
                otherwise()
            self._session.warn(problem)

        self._lane.cancel("keep")
        if resumes and not copy.claim():
            fail(Message("That work is open in another window."))
            return
        self._set_opening(True)
        self._lane.submit("open", self._session.when_compiled(_reading(path, resumes)), take, fail)

    def save(self, path: Path | None = None, then: Callable[[], object] | None = None) -> None:
        """To its home, unless another has written there, or to a path that the user has chosen."""
        self._lane.cancel("keep")
        self._lane.drain()  # An earlier save must have said what the file now is.
        project = snapshots.snapshot_of(self._session)

        def done(home: Home | None) -> None:
            self.home, self._saved = home, project
            self._remember_home()
            self._session.noticed.emit(tr("Saved {path}", path=target))
            self._notice_change()
            if then:
                then()

        target = path or Path(self.home.path if self.home else "")
        work = _writing(project, target, None if path else self.home)
        self._lane.submit("save", work, done, self._session.warn, outlasts=True)

    def find_files_in(self, folder: Path) -> None:
        def take(found: SourceLocations) -> None:
            if self._session.corpus.files is files:
                snapshots.relocate(self._session, found.files, not found.changed)
                self.files_missing.emit(found)

        files = self._session.corpus.files
        self._session.tasks.run(searching(files, folder), take, tr("Looking for the files…"))

    def keep_now(self) -> Message | None:
        """Before the window closes. Returns why the work could not be kept."""
        if self.is_opening:
            return None
        self._lane.cancel("keep")
        self._lane.drain()
        try:
            if work := self._keeping():
                self._kept = finish(work)
        except TokstudioError as error:
            return error.message if self.is_modified else None
        return None

    def close(self) -> None:
        self._due.close()
        self._lane.close()
        self._copy.release()

    def _move_to(self, copy: WorkingCopy, home: Home | None, saved: Project | None) -> None:
        self._lane.cancel("keep")
        self._lane.drain()
        self._copy.discard()
        self._copy, self.home, self._saved, self._kept = copy, home, saved, None
        self._remember_home()
        self._notice_change()

    def _remember_home(self) -> None:
        if self.home:
            self._session.settings.add_recent(self.home.path)

    def _set_opening(self, is_opening: bool) -> None:
        self.is_opening = is_opening
        self.changed.emit()

    def _notice_change(self) -> None:
        if self._due.is_idle:
            self._due.start()
        self.changed.emit()

    def _keeping(self) -> Work[_State] | None:
        state = _State(snapshots.snapshot_of(self._session), self.home, self.is_modified)
        is_worth_it = self.home or state.is_unsaved or self._kept
        if self.is_opening or state == self._kept or not is_worth_it:
            return None
        self._copy.claim()
        return _copying(state, self._copy.path)

    def _keep(self) -> None:
        def done(state: _State) -> None:
            self._kept, self._has_warned = state, False

        def fail(problem: Message) -> None:
            if not self._has_warned:
                self._has_warned = True
                self._session.warn(
                    Message("Your work cannot be kept in the background. {reason}", reason=problem)
                )

        if self._lane.has("keep"):
            self._due.start()
        elif work := self._keeping():
            self._lane.submit("keep", work, done, fail)


def _without_runs(project: Project) -> Project:
    entries = tuple(
        entry._replace(content=entry.content._replace(run=None))
        if isinstance(entry.content, Trained)
        else entry
        for entry in project.entries
    )
    return dataclasses.replace(project, entries=entries)


def _reading(path: Path, resumes: bool) -> Work[tuple[Project, SourceLocations, Home | None]]:
    home = Home.at(path)
    project, locations = yield from opening(path)
    if not resumes:
        return dataclasses.replace(project, is_unsaved=False), locations, home
    if project.home and not project.is_unsaved:
        now = Home.at(Path(project.home.path))
        if now and now != project.home:
            return (yield from _reading(Path(now.path), False))
        project = dataclasses.replace(project, is_unsaved=now is None)
    return project, locations, project.home


def _writing(project: Project, path: Path, expected: Home | None) -> Work[Home | None]:
    if expected and Home.at(path) not in (expected, None):
        raise TokstudioError(
            "{name} was changed by another window or program since you opened it. Use Save As, so that "
            "neither is lost.",
            name=path.name,
        )
    yield from saving(project, path)
    return Home.at(path)


def _copying(state: _State, path: Path) -> Work[_State]:
    project, home, is_unsaved = state
    yield from saving(dataclasses.replace(project, home=home, is_unsaved=is_unsaved), path, compresses=False)
    return state
