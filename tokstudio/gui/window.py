"""The main window. It shows the user's workspace, or that of a lesson."""

import functools

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QMenuBar, QWidget

from tokstudio.explain.lessons import Lesson
from tokstudio.gui.language import Language
from tokstudio.gui.lessons.lesson_panel import LessonPanel
from tokstudio.gui.menus import WindowCommands, build_menus
from tokstudio.gui.project_commands import ProjectCommands
from tokstudio.gui.state.drops import take_drop
from tokstudio.gui.state.project_store import ProjectStore
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import WorkspaceId
from tokstudio.gui.status_bar import StatusBar
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import column
from tokstudio.gui.widgets.dialogs import Answer
from tokstudio.gui.widgets.focus_order import move_focus
from tokstudio.gui.workspaces.workspace import Workspace
from tokstudio.project.project import SUFFIX
from tokstudio.utils import paths
from tokstudio.utils.errors import Message

_FRAME = QSize(0, 32)


class MainWindow(QMainWindow):
    workspace: Workspace
    """The visible workspace."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.lesson_panel: LessonPanel | None = None
        self._language = Language(self, session.settings.language)
        self.store = ProjectStore(session)
        self.projects = ProjectCommands(self, session, self.store)
        self._may_lose_work = self._is_closed = False
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(paths.resource("icons/tokstudio.svg"))))
        if not self.restoreGeometry(session.settings.geometry):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1440, 900)))
        # A workspace never changes its parent, since Qt would apply the style sheet to all of it again.
        self._centre, self._workspaces = QWidget(self), column()
        self._centre.setLayout(self._workspaces)
        self.setCentralWidget(self._centre)
        self._show_own()
        session.warned.connect(self._warn)
        self.store.changed.connect(self._follow_project)
        self._follow_project()

    def take_lesson(self, lesson: Lesson, index: int = 0) -> None:
        """Runs a lesson in a separate session, so that it cannot touch the user's work."""
        self.leave_lesson()
        workspace = Workspace(self.session.scratch_session(), self._centre)
        workspace.session.warned.connect(self._warn)
        workspace.session.view.workspace_changed.connect(self._leave_lesson_for_workspace)
        self.session.view.set_workspace(WorkspaceId.LEARN)
        self._show(workspace)
        self.lesson_panel = LessonPanel(workspace, lesson, index)
        self.lesson_panel.left.connect(self.leave_lesson)
        workspace.add_at_right(self.lesson_panel)
        self.lesson_panel.next_button.setFocus()

    def leave_lesson(self) -> None:
        if self.lesson_panel:
            workspace, self.lesson_panel = self.workspace, None
            workspace.session.close()
            self._show(self._own)
            workspace.deleteLater()
            workspace.session.deleteLater()

    def choose_language(self, choice: str) -> None:
        """Rebuilds the widgets in the new language, over the same session."""
        lesson = self.lesson_panel and (self.lesson_panel.lesson, self.lesson_panel.index)
        self.leave_lesson()
        old, session = self._own, self.session
        unnamed = [panel for panel in session.panels.trainable if panel.name == tr(panel.algorithm.title)]
        session.settings.language = choice
        self._language.choose(choice)
        for panel in unnamed:
            session.panels.rename(panel, tr(panel.algorithm.title))
        old.remember_layout()
        session.close_view_workers()
        self._show_own()
        self._own.results.open(old.results.current)
        self._follow_project()
        old.deleteLater()
        if lesson:
            self.take_lesson(*lesson)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._is_closed:
            return
        if not self._may_lose_work and (problem := self.store.autosave_now()):
            event.ignore()
            self._ask_before_losing(problem)
            return
        self._is_closed = True
        self.store.close()
        self.leave_lesson()
        self.session.settings.geometry = bytes(self.saveGeometry().data())
        self._own.remember_layout()
        self.session.close()
        self._language.close()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus([self.workspace, self.status_bar], forwards) or super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dialogs.dropped_paths(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = dialogs.dropped_paths(event.mimeData())
        target = self.childAt(event.position().toPoint())
        if projects := [path for path in dropped if path.suffix.lower() == SUFFIX]:
            self.projects.open(projects[0])
            if len(dropped) > 1:
                notice = tr("{name} is a project, so the other files were left out.", name=projects[0].name)
                self.session.notified.emit(notice)
        else:
            take_drop(self.workspace.session, dropped, self.workspace.input_shown_in(target))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _leave_lesson_for_workspace(self) -> None:
        wanted = self.workspace.session.view.workspace
        self.leave_lesson()
        self.session.view.set_workspace(wanted)

    def _show_own(self) -> None:
        self._own = Workspace(self.session, self._centre)
        self._own.lesson_list.chosen.connect(self.take_lesson)
        self._show(self._own)

    def _show(self, workspace: Workspace) -> None:
        if not self._workspaces.isEmpty():
            self.workspace.hide()
            self._workspaces.removeWidget(self.workspace)
        self.workspace, self.status_bar = workspace, StatusBar(workspace.session)
        self._workspaces.addWidget(workspace)
        self.setStatusBar(self.status_bar)
        self.setMenuBar(QMenuBar())
        language = self.session.settings.language
        commands = WindowCommands(
            self.projects, self.take_lesson, self.leave_lesson, language, self.choose_language
        )
        build_menus(self, workspace, commands)
        workspace.show()
        workspace.text_pane.editor.setFocus()

    def _follow_project(self) -> None:
        is_opening = self.store.is_opening
        if is_opening:
            self.leave_lesson()
        if is_opening == self._own.isEnabled():
            for part in (self._own, self.menuBar()):
                part.setEnabled(not is_opening)
            self._own.text_pane.editor.setFocus()
        name = tr("Opening…") if is_opening else self.projects.title + " •" * self.store.is_modified
        self.setWindowTitle(f"{name} – tokstudio")

    def _ask_before_losing(self, problem: Message) -> None:
        def discard() -> None:
            self._may_lose_work = True
            self.close()

        question = tr("Your work cannot be kept for the next start. {reason}", reason=problem)
        save = functools.partial(self.projects.save_as, self.close)
        dialogs.ask(self, question, {Answer.Save: save, Answer.Discard: discard, Answer.Cancel: None})

    def _warn(self, problem: Message) -> None:
        dialogs.show_problem(self, problem)
