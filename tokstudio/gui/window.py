"""The main window. It shows the user's own workbench, or that of a lesson."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QMenuBar

from tokstudio.explain.lessons import Lesson
from tokstudio.gui.language import Language
from tokstudio.gui.learning.lesson_panel import LessonPanel
from tokstudio.gui.menus import build_menus
from tokstudio.gui.project_commands import Answer, ProjectCommands
from tokstudio.gui.session import Session
from tokstudio.gui.state.project_store import ProjectStore
from tokstudio.gui.status_bar import StatusBar
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.wording import tr
from tokstudio.gui.workbench import Workbench
from tokstudio.project.project import SUFFIX
from tokstudio.utils import paths
from tokstudio.utils.errors import Message

_FRAME = QSize(0, 32)


class MainWindow(QMainWindow):
    bench: Workbench
    """The one in sight."""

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
        self._own = Workbench(session)
        self._show(self._own)
        session.warned.connect(self._warn)
        self.store.changed.connect(self._follow_project)
        self._follow_project()

    def take_lesson(self, lesson: Lesson, place: int = 0) -> None:
        """In a session of its own, so that nothing in it can touch the user's work."""
        self.leave_lesson()
        bench = Workbench(self.session.guest())
        bench.session.warned.connect(self._warn)
        self._show(bench)
        self.lesson_panel = LessonPanel(bench, lesson, place)
        self.lesson_panel.left.connect(self.leave_lesson)
        bench.add_at_right(self.lesson_panel)
        self.lesson_panel.next_button.setFocus()

    def leave_lesson(self) -> None:
        if self.lesson_panel:
            bench, self.lesson_panel = self.bench, None
            bench.session.close()
            self._show(self._own)
            bench.deleteLater()
            bench.session.deleteLater()

    def choose_language(self, choice: str) -> None:
        """The widgets are made anew, over the same session."""
        lesson = self.lesson_panel and (self.lesson_panel.lesson, self.lesson_panel.place)
        self.leave_lesson()
        old, session = self._own, self.session
        with session.panels.keeping_default_names():
            session.settings.language = choice
            self._language.choose(choice)
        old.remember_layout()
        session.dismiss_views()
        self._own = Workbench(session)
        self._show(self._own)
        self._own.results.open(old.results.current)
        self._follow_project()
        old.deleteLater()
        if lesson:
            self.take_lesson(*lesson)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._is_closed:
            return
        if not self._may_lose_work and (problem := self.store.keep_now()):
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

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dialogs.dropped_paths(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        """A file dropped on the text or its tokens is the text, and anywhere else it joins the corpus."""
        dropped = dialogs.dropped_paths(event.mimeData())
        target = self.childAt(event.position().toPoint())
        if dropped[0].suffix.lower() == SUFFIX:
            self.projects.open(dropped[0])
        elif target and self.bench.shows_text_in(target):
            self.bench.session.open_first(dropped)
        else:
            self.bench.session.add_files(dropped)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _show(self, bench: Workbench) -> None:
        if earlier := self.takeCentralWidget():
            earlier.setParent(self)
            earlier.hide()
        self.bench, self.status_bar = bench, StatusBar(bench.session)
        self.setCentralWidget(bench)
        self.setStatusBar(self.status_bar)
        self.setMenuBar(QMenuBar())
        build_menus(self)
        bench.show()
        bench.text_pane.editor.setFocus()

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
        def follow(answer: Answer) -> None:
            if answer == Answer.Save:
                self.projects.save_as(self.close)
            elif answer == Answer.Discard:
                self._may_lose_work = True
                self.close()

        question = tr("Your work cannot be kept for the next start. {reason}", reason=problem)
        dialogs.ask(self, question, Answer.Save | Answer.Discard | Answer.Cancel, follow)

    def _warn(self, text: str) -> None:
        dialogs.tell(self, text)
