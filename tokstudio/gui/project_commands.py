"""The New, Open, Save and Open Recent commands, and their prompts."""

import datetime
import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from tokstudio.gui.dialogs.missing_files import MissingFilesDialog
from tokstudio.gui.state.project_store import ProjectStore
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.working_copies import discard_unclaimed, unclaimed_copies
from tokstudio.gui.translation import menu_text, tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.dialogs import Answer, FileMode
from tokstudio.project.file.source_locations import SourceLocations
from tokstudio.project.project import SUFFIX, FileStamp
from tokstudio.project.storage import CopyHeader
from tokstudio.utils.display import one_line


class ProjectCommands(QObject):
    def __init__(self, window: QWidget, session: Session, store: ProjectStore) -> None:
        super().__init__(window)
        self._window, self._session, self._store = window, session, store
        store.files_missing.connect(self._report_files)
        store.edits_found.connect(self._offer_edits)

    @property
    def title(self) -> str:
        return _name_of(self._store.home)

    def new(self) -> None:
        self._after_asking(self._store.begin_new)

    def open(self, path: Path) -> None:
        self._after_asking(lambda: self._store.open(path))

    def choose_to_open(self) -> None:
        self._choose(tr("Open a Project"), FileMode.ExistingFile, self.open, SUFFIX)

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._store.home or self._store.is_saving:
            self._store.save(None, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        name = Path(self._store.home.path).name if self._store.home else f"project{SUFFIX}"
        save = functools.partial(self._store.save, then=then)
        dialogs.choose_to_save(self._window, self._session.settings, tr("Save the Project"), name, save)

    def find_files(self) -> None:
        self._choose(
            tr("Choose the Folder That Contains the Files"), FileMode.Directory, self._store.find_files_in
        )

    def fill_recent_menu(self, menu: QMenu) -> None:
        for path in self._session.settings.recent:
            menu.addAction(menu_text(one_line(path, 200)), functools.partial(self.open, Path(path)))
        menu.addSeparator()
        for copy in unclaimed_copies():
            name = _name_of(CopyHeader.of(copy).home)
            title = tr("{name}, autosaved at {time:%Y-%m-%d %H:%M}", name=name, time=_time_of(copy))
            menu.addAction(menu_text(title), functools.partial(self.open, Path(copy.path)))
        if all(action.isSeparator() for action in menu.actions()):
            menu.addAction(tr("Nothing yet")).setEnabled(False)

    def _choose(self, title: str, mode: FileMode, use: Callable[[Path], object], suffix: str = "") -> None:
        settings = self._session.settings
        dialogs.choose_to_open(self._window, settings, title, mode, lambda paths: use(paths[0]), suffix)

    def _after_asking(self, action: Callable[[], object]) -> None:
        if self._store.is_modified:
            question = tr("Save the changes to “{name}” first?", name=self.title)
            # It asks again if the user has typed on while the file was written.
            save = functools.partial(self.save, lambda: self._after_asking(action))
            dialogs.ask(
                self._window, question, {Answer.Save: save, Answer.Discard: action, Answer.Cancel: None}
            )
        else:
            action()

    def _offer_edits(self, copy: FileStamp) -> None:
        question = tr(
            "“{name}” has changes from {time:%Y-%m-%d %H:%M} that were never saved. Restore them? "
            "If you choose No, they stay under File > Open Recent.",
            name=self.title,
            time=_time_of(copy),
        )
        restore = functools.partial(self._store.open, Path(copy.path))
        discard = functools.partial(discard_unclaimed, copy)
        dialogs.ask(self._window, question, {Answer.Yes: restore, Answer.No: None, Answer.Discard: discard})

    def _report_files(self, locations: SourceLocations) -> None:
        if locations.missing or locations.changed:
            dialogs.show(MissingFilesDialog(self._window, self._session.theme, locations, self.find_files))
        else:
            names = one_line(", ".join(path.name for path in locations.moved), 200)
            moved = tr("Found in their new location: {names}", names=names)
            self._session.notified.emit(moved if names else tr("No corpus file is missing."))


def _name_of(home: FileStamp | None) -> str:
    return one_line(Path(home.path).stem, 80) if home else tr("Untitled")


def _time_of(copy: FileStamp) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(copy.modified / 1e9)
