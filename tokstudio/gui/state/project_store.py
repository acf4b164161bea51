"""Opens and saves a session's project, and autosaves it to a working copy."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tokstudio.gui.state.session import Session
from tokstudio.gui.state.working_copies import WorkingCopy, unclaimed_copies
from tokstudio.gui.translation import tr
from tokstudio.gui.workers.threads import WorkerThread, debouncer
from tokstudio.project.file.source_locations import SourceLocations, searching
from tokstudio.project.project import SUFFIX, FileStamp, Project
from tokstudio.project.storage import (
    Autosave,
    CopyHeader,
    is_working_copy,
    read_project,
    remember_closed,
    take_closed_project,
    without_runs,
    write_project,
    write_working_copy,
)
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work, finish

_AUTOSAVE_MS = 1500


class ProjectStore(QObject):
    changed = Signal()
    files_missing = Signal(object)
    edits_found = Signal(object)
    """The newest working copy with unsaved changes to the project that was just opened."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._worker, self._copy = (
            session,
            WorkerThread(self, low_priority=True),
            WorkingCopy(),
        )
        self.home: FileStamp | None = None
        self.is_opening = False
        self._saved: Project | None = session.project.snapshot()
        """The project as last saved or opened, or a new project's first state."""
        self._autosaved: Autosave | None = None
        self._has_warned = False
        self._leaves_after_saving = False
        self._timer = debouncer(self, _AUTOSAVE_MS, self._autosave)
        session.project.changed.connect(self._notice_change)

    @property
    def is_modified(self) -> bool:
        now = self._session.project.snapshot()
        # A new project trains automatically, which does not count as a change.
        return (now if self.home else without_runs(now)) != self._saved

    @property
    def is_saving(self) -> bool:
        return self._worker.has("save")

    def start(self, arguments: list[Path]) -> None:
        """Opens the project or corpus files given, or else resumes the latest work."""
        projects = [path for path in arguments if path.suffix.lower() == SUFFIX]
        files = [path for path in arguments if path not in projects]
        if projects:
            self.open(projects[0], lambda: self._session.add_files(files) if files else None, self.begin_new)
        elif not files and (latest := _latest_work()):
            self.open(latest, otherwise=self.begin_new)
        else:
            self.begin_new(files)

    def begin_new(self, files: list[Path] | None = None) -> None:
        self._session.start(files or [])
        self._move_to(WorkingCopy(), None, without_runs(self._session.project.snapshot()))

    def open(
        self,
        path: Path,
        then: Callable[[], object] | None = None,
        otherwise: Callable[[], object] | None = None,
    ) -> None:
        """The current project is replaced only after the new one has been read completely."""
        resumes = is_working_copy(path)
        copy = WorkingCopy(path if resumes else None)

        def take(found: tuple[Project, SourceLocations, FileStamp | None]) -> None:
            project, locations, home = found
            self._session.restore(project)
            self._set_opening(False)
            self._move_to(copy, home, None if project.is_unsaved else self._session.project.snapshot())
            if locations.missing or locations.changed or locations.moved:
                self.files_missing.emit(locations)
            if then:
                then()
            if not resumes and (edits := _newest_edits_of(path)):
                self.edits_found.emit(edits)

        def fail(problem: Message) -> None:
            self._set_opening(False)
            copy.release()
            if otherwise:
                otherwise()
            self._session.warn(problem)

        self._worker.cancel("autosave")
        if resumes and not copy.claim():
            fail(Message("That work is open in another window."))
            return
        self._set_opening(True)
        self._worker.submit("open", self._session.when_compiled(read_project(path)), take, fail)

    def save(self, path: Path | None = None, then: Callable[[], object] | None = None) -> None:
        """Saves to `path`, or to the project's own file unless another program has changed that."""
        if self.is_saving and self._leaves_after_saving:
            return
        self._worker.cancel("autosave")
        self._worker.drain()  # An earlier save must first record the file's size and time.
        target = path or (self.home and Path(self.home.path))
        if not target:  # The first save has failed, and has said why.
            return
        project, self._leaves_after_saving = self._session.project.snapshot(), then is not None

        def done(home: FileStamp | None) -> None:
            self.home, self._saved = home, project
            self._remember_home()
            self._session.notified.emit(tr("Saved {path}", path=target))
            self._notice_change()
            if then:
                then()

        work = write_project(project, target, None if path else self.home)
        self._worker.submit("save", work, done, self._session.warn, must_finish=True)

    def find_files_in(self, folder: Path) -> None:
        def take(found: SourceLocations) -> None:
            if self._session.corpus.files is files:
                self._session.relocate(found)
                self.files_missing.emit(found)

        files = self._session.corpus.files
        self._session.tasks.run(searching(files, folder), take, tr("Looking for the files…"))

    def autosave_now(self) -> Message | None:
        """Autosaves before the window closes. Returns the error if unsaved work would be lost."""
        if self.is_opening:
            return None
        self._worker.cancel("autosave")
        self._worker.drain()
        try:
            if work := self._autosaving():
                self._autosaved = finish(work)
        except TokstudioError as error:
            return error.message if self.is_modified else None
        return None

    def close(self) -> None:
        self._timer.stop()
        self._worker.close()
        self._copy.release()
        if not self.is_opening:
            remember_closed(None if self.is_modified else self.home)

    def _move_to(self, copy: WorkingCopy, home: FileStamp | None, saved: Project | None) -> None:
        self._worker.cancel("autosave")
        self._worker.drain()
        self._copy.discard()
        self._copy, self.home, self._saved, self._autosaved = copy, home, saved, None
        self._remember_home()
        self._notice_change()

    def _remember_home(self) -> None:
        if self.home:
            self._session.settings.add_recent(self.home.path)

    def _set_opening(self, is_opening: bool) -> None:
        self.is_opening = is_opening
        self.changed.emit()

    def _notice_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()
        self.changed.emit()

    def _autosaving(self) -> Work[Autosave] | None:
        state = Autosave(self._session.project.snapshot(), self.home, self.is_modified)
        if self.is_opening or state == self._autosaved:
            return None
        if not state.is_unsaved:
            self._copy.discard()
            self._autosaved = None
            return None
        self._copy.claim()
        return write_working_copy(state, self._copy.path)

    def _autosave(self) -> None:
        def done(state: Autosave) -> None:
            self._autosaved, self._has_warned = state, False

        def fail(problem: Message) -> None:
            if not self._has_warned:
                self._has_warned = True
                self._session.warn(Message("Your work cannot be autosaved. {reason}", reason=problem))

        if self._worker.has("autosave"):
            self._timer.start()
        elif work := self._autosaving():
            self._worker.submit("autosave", work, done, fail)


def _latest_work() -> Path | None:
    copy = next((each for each in unclaimed_copies() if not CopyHeader.of(each).is_too_new), None)
    return take_closed_project(copy.modified if copy else 0) or (Path(copy.path) if copy else None)


def _newest_edits_of(path: Path) -> FileStamp | None:
    return next((copy for copy in unclaimed_copies() if CopyHeader.of(copy).has_edits_of(path)), None)
