"""New, Open, Save and Recent, with the questions that they need."""

import datetime
import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox, QWidget

from tokstudio.gui.dialogs.missing_files import MissingFilesDialog
from tokstudio.gui.session import Session
from tokstudio.gui.state.project_store import ProjectStore
from tokstudio.gui.state.working_copies import left_behind
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.wording import menu_text, tr
from tokstudio.project.file.source_locations import SourceLocations
from tokstudio.project.project import SUFFIX
from tokstudio.utils.display import one_line

Answer = QMessageBox.StandardButton


class ProjectCommands(QObject):
    def __init__(self, window: QWidget, session: Session, store: ProjectStore) -> None:
        super().__init__(window)
        self._window, self._session, self._store = window, session, store
        store.files_missing.connect(self._tell_of_files)

    @property
    def title(self) -> str:
        return one_line(Path(self._store.home.path).stem, 80) if self._store.home else tr("Untitled")

    def new(self) -> None:
        self._after_asking(self._store.begin_new)

    def open(self, path: Path) -> None:
        self._after_asking(lambda: self._store.open(path))

    def choose_to_open(self) -> None:
        mode = QFileDialog.FileMode.ExistingFile
        dialogs.choose_to_open(
            self._window,
            self._session.settings,
            tr("Open a Project"),
            mode,
            lambda paths: self.open(paths[0]),
            SUFFIX,
        )

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._store.home:
            self._store.save(None, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        name = Path(self._store.home.path).name if self._store.home else f"project{SUFFIX}"
        dialogs.choose_to_save(
            self._window,
            self._session.settings,
            tr("Save the Project"),
            name,
            lambda path: self._store.save(path, then),
        )

    def find_files(self) -> None:
        title, mode = tr("The Folder That Holds the Files"), QFileDialog.FileMode.Directory
        dialogs.choose_to_open(
            self._window,
            self._session.settings,
            title,
            mode,
            lambda paths: self._store.find_files_in(paths[0]),
        )

    def fill_recent_menu(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._session.settings.recent:
            menu.addAction(menu_text(one_line(path, 200)), functools.partial(self.open, Path(path)))
        menu.addSeparator()
        for copy in left_behind():
            time = datetime.datetime.fromtimestamp(copy.modified / 1e9)
            title = tr("Work left at {time:%Y-%m-%d %H:%M}", time=time)
            menu.addAction(title, functools.partial(self.open, Path(copy.path)))
        if all(action.isSeparator() for action in menu.actions()):
            menu.addAction(tr("Nothing yet")).setEnabled(False)

    def _after_asking(self, action: Callable[[], object]) -> None:
        def follow(answer: Answer) -> None:
            if answer == Answer.Save:
                self.save(action)
            elif answer == Answer.Discard:
                action()

        if self._store.is_modified:
            question = tr("Save the changes to “{name}” first?", name=self.title)
            dialogs.ask(self._window, question, Answer.Save | Answer.Discard | Answer.Cancel, follow)
        else:
            action()

    def _tell_of_files(self, locations: SourceLocations) -> None:
        if locations.missing or locations.changed:
            dialogs.show(MissingFilesDialog(self._window, self._session.theme, locations, self.find_files))
        else:
            names = one_line(", ".join(path.name for path in locations.moved), 200)
            self._session.noticed.emit(
                tr("Found in their new place: {names}", names=names)
                if names
                else tr("No corpus file is missing.")
            )
