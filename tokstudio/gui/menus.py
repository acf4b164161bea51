"""The menu bar.

Shortcuts avoid the keys of macOS and of Chinese input methods, and Ctrl+Alt, which is AltGr on Windows.
"""

import dataclasses
import functools
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from tokstudio.adapt.adaptation import AdaptationKind
from tokstudio.explain.lessons import Lesson, lessons
from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.dialogs.decode import DecodeDialog
from tokstudio.gui.dialogs.exporting import fill_export_menu
from tokstudio.gui.dialogs.manual import ManualDialog
from tokstudio.gui.language import LANGUAGES
from tokstudio.gui.project_commands import ProjectCommands
from tokstudio.gui.sidebar.corpus_pane import choose_corpus_files
from tokstudio.gui.sidebar.panel_list import fill_add_menu
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput, Mode, TabId, WorkspaceId
from tokstudio.gui.tokens.text_pane import choose_text_file
from tokstudio.gui.translation import menu_text, tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import fill_on_show
from tokstudio.gui.widgets.edit_commands import EDIT_COMMANDS
from tokstudio.gui.widgets.fields import finish_typing
from tokstudio.gui.widgets.menu_actions import add_action, show_obstacle
from tokstudio.gui.workspaces.workspace import Workspace
from tokstudio.project.obstacles import why_no_adapting, why_no_training
from tokstudio.utils.errors import Message, Obstacle
from tokstudio.utils.text_files import ENCODINGS

T = TypeVar("T")
Key = QKeySequence.StandardKey


class WindowCommands(NamedTuple):
    projects: ProjectCommands
    take_lesson: Callable[[Lesson], object]
    leave_lesson: Callable[[], object]
    language: str
    choose_language: Callable[[str], object]


def build_menus(window: QMainWindow, workspace: Workspace, commands: WindowCommands) -> None:
    bar, session = window.menuBar(), workspace.session
    _file_menu(bar.addMenu(tr("&File")), window, workspace, commands.projects)
    _edit_menu(bar.addMenu(tr("&Edit")), session)
    _tokenizers_menu(bar.addMenu(tr("&Tokenizers")), window, session)
    _view_menu(bar.addMenu(tr("&View")), workspace, commands)
    course = bar.addMenu(tr("&Lessons"))
    for number, lesson in enumerate(lessons(), 1):
        _add(course, f"&{number}  {tr(lesson.title)}", functools.partial(commands.take_lesson, lesson))
    course.addSeparator()
    _add(course, tr("&Leave the Lesson"), commands.leave_lesson).setEnabled(session.is_lesson)
    helps = bar.addMenu(tr("&Help"))
    _add(helps, tr("&Manual"), lambda: ManualDialog(window).show(), "F1")
    _add(helps, tr("&About tokstudio"), lambda: _about(window))


def _add(menu: QMenu, title: str, action: Callable[[], object], keys: str | Key = "") -> QAction:
    entry = menu.addAction(title)
    entry.setShortcut(QKeySequence(keys))
    entry.triggered.connect(finish_typing)
    entry.triggered.connect(lambda: action())
    return entry


def _add_check(
    menu: QMenu, title: str, is_on: Callable[[], bool], action: Callable[[], object], keys: str = ""
) -> QAction:
    entry = _add(menu, title, action, keys)
    entry.setCheckable(True)
    menu.aboutToShow.connect(lambda: entry.setChecked(is_on()))
    return entry


def _add_choices(
    menu: QMenu,
    titles: dict[T, str],
    chosen: Callable[[], T],
    choose: Callable[[T], object],
    shortcuts: Sequence[str] = (),
) -> None:
    group = QActionGroup(menu)

    def add(choice: T, title: str, keys: str) -> None:
        group.addAction(_add_check(menu, title, lambda: chosen() == choice, lambda: choose(choice), keys))

    for index, (choice, title) in enumerate(titles.items()):
        add(choice, title, shortcuts[index] if shortcuts else "")


def _file_menu(menu: QMenu, window: QMainWindow, workspace: Workspace, projects: ProjectCommands) -> None:
    session = workspace.session
    _add(menu, tr("&New Project"), projects.new, Key.New)
    _add(menu, tr("&Open Project…"), projects.choose_to_open, Key.Open)
    fill_on_show(menu.addMenu(tr("Open &Recent")), projects.fill_recent_menu)
    _add(menu, tr("&Save"), projects.save, Key.Save)
    _add(menu, tr("Sa&ve As…"), projects.save_as, "Ctrl+Shift+S")
    for action in menu.actions():
        action.setEnabled(not session.is_lesson)
    menu.addSeparator()
    _add(menu, tr("Open &Text…"), lambda: choose_text_file(window, session), "Ctrl+T")
    reopen = menu.addMenu(tr("Reopen Text in En&coding"))
    for encoding in ENCODINGS:
        _add(reopen, encoding, functools.partial(session.reopen_text, encoding))
    menu.aboutToShow.connect(lambda: reopen.setEnabled(session.text_file is not None))
    menu.addSeparator()
    _add(menu, tr("&Add Corpus Files…"), lambda: choose_corpus_files(window, session), "Ctrl+Shift+O")
    _add(menu, tr("Add Corpus &Folder…"), lambda: choose_corpus_files(window, session, folder=True))
    _add(menu, tr("Find &Moved Corpus Files…"), projects.find_files).setEnabled(not session.is_lesson)
    menu.addSeparator()
    export = menu.addMenu(tr("&Export"))
    fill_on_show(export, lambda _: fill_export_menu(export, window, session))
    workspace.bar.export_button.setShortcut(QKeySequence("Ctrl+E"))
    fill_on_show(menu.addMenu(tr("Save Res&ults")), workspace.results.fill_save_menu)
    menu.addSeparator()
    _add(menu, tr("&Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _edit_menu(menu: QMenu, session: Session) -> None:
    def run(method: str) -> None:
        if action := getattr(QApplication.focusWidget(), method, None):
            action()
        elif method == "undo":
            session.removals.undo()

    def name_removal() -> None:
        name = session.removals.latest
        undo.setText(tr("Undo Removal of {name}", name=menu_text(name)) if name else tr("Undo Removal"))
        undo.setEnabled(name is not None)

    for command in EDIT_COMMANDS:
        menu.addAction(tr(command.title), QKeySequence(command.key), functools.partial(run, command.method))
    menu.addSeparator()
    undo = _add(menu, "", session.removals.undo)
    menu.aboutToShow.connect(name_removal)
    name_removal()


def _tokenizers_menu(menu: QMenu, window: QMainWindow, session: Session) -> None:
    def add_switch(title: str, name: str) -> None:
        def is_on() -> bool:
            return bool(getattr(session.analysis.options, name))

        def toggle() -> None:
            session.analysis.set_options(dataclasses.replace(session.analysis.options, **{name: not is_on()}))

        _add_check(menu, title, is_on, toggle)

    def fill_bases(kind: AdaptationKind, bases: QMenu) -> None:
        for panel in session.panels.shown:
            obstacle = why_no_adapting(panel, kind, session.corpus.corpus)
            add_action(bases, menu_text(panel.name), functools.partial(session.adapt, panel, kind), obstacle)
        if bases.isEmpty():
            bases.addAction(tr("Add a tokenizer first")).setEnabled(False)

    def guard(action: QAction, obstacle: Callable[[], Obstacle | None]) -> None:
        """Only while the menu is open, or the shortcut would stay disabled when the obstacle has gone."""
        title = action.text()
        menu.aboutToShow.connect(lambda: show_obstacle(action, title, obstacle()))
        menu.aboutToHide.connect(lambda: show_obstacle(action, title, None))

    def why_not_train() -> Obstacle | None:
        if session.panels.trainable or session.panels.adapted:
            return why_no_training(session.corpus.corpus)
        return Obstacle(Message("add an algorithm first"))

    def why_not_decode() -> Obstacle | None:
        return None if session.panels.usable else Obstacle(Message("no tokenizer is ready"))

    def split_to_fit() -> None:
        session.view.set_workspace(WorkspaceId.COUNT)
        session.view.set_count_input(CountInput.TEXT)
        session.view.set_splits_text(True)

    fill_add_menu(menu.addMenu(tr("&Add")), window, session)
    _add(menu, tr("Add &Model…"), lambda: dialogs.show(AddModelDialog(window, session)), "Ctrl+L")
    extend, shrink = menu.addMenu(tr("E&xtend on the Corpus")), menu.addMenu(tr("S&hrink for the Corpus"))
    fill_on_show(extend, functools.partial(fill_bases, AdaptationKind.EXTEND))
    fill_on_show(shrink, functools.partial(fill_bases, AdaptationKind.SHRINK))
    menu.addSeparator()
    guard(_add(menu, tr("&Train All"), session.train, "Ctrl+R"), why_not_train)
    _add(menu, tr("&Stop"), session.stop, "Ctrl+Shift+R")
    menu.addSeparator()
    add_switch(tr("&Read Special Tokens in the Text"), "special")
    add_switch(tr("Add BOS and &EOS Tokens"), "add_special")
    decode = _add(menu, tr("&Decode IDs…"), lambda: dialogs.show(DecodeDialog(window, session)), "Ctrl+D")
    guard(decode, why_not_decode)
    _add(menu, tr("Split to &Fit"), split_to_fit, "Ctrl+K").setEnabled(not session.is_lesson)


def _view_menu(menu: QMenu, workspace: Workspace, commands: WindowCommands) -> None:
    session, results = workspace.session, workspace.results
    view, theme = session.view, session.theme
    workspaces = {each: tr(each.value) for each in WorkspaceId}
    _add_choices(menu, workspaces, lambda: view.workspace, view.set_workspace, ("F5", "F6", "F7", "F8"))
    menu.addSeparator()
    modes = {mode: tr(mode.value) for mode in Mode}
    _add_choices(menu, modes, lambda: view.mode, view.set_mode, ("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4"))
    menu.addSeparator()
    _add_check(
        menu, tr("Show &Spaces"), lambda: view.show_spaces, lambda: view.set_show_spaces(not view.show_spaces)
    )
    _add(menu, tr("Zoom &In"), lambda: view.zoom_by(1), "Ctrl++").setShortcuts(
        [QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")]
    )
    _add(menu, tr("Zoom &Out"), lambda: view.zoom_by(-1), "Ctrl+-")
    _add(menu, tr("&Actual Size"), lambda: view.set_zoom(1), "Ctrl+0")
    menu.addSeparator()
    differences = session.differences
    _add_check(
        menu,
        tr("&Mark Differences"),
        lambda: differences.is_on,
        lambda: differences.switch(not differences.is_on),
    )
    _add(menu, tr("&Next Difference"), lambda: differences.step(1), "F3")
    _add(menu, tr("&Previous Difference"), lambda: differences.step(-1), "Shift+F3")
    menu.addSeparator()
    tabs = menu.addMenu(tr("Res&ults"))
    for number, tab_id in enumerate(TabId, 1):
        # On macOS, Option and a digit types a character.
        keys = f"Alt+{number % 10}" if number <= 10 and sys.platform != "darwin" else ""
        _add(tabs, tr(tab_id.value), functools.partial(results.open, tab_id), keys)
    enlarge = results.enlarge_button
    _add_check(menu, tr("&Enlarge Results"), enlarge.isChecked, enlarge.toggle, "Ctrl+J")
    menu.addSeparator()
    themes = {"system": tr("As the &System"), "light": tr("&Light"), "dark": tr("&Dark")}
    _add_choices(menu.addMenu(tr("&Theme")), themes, lambda: theme.choice, theme.choose)
    languages, language_menu = {"system": themes["system"], **LANGUAGES}, menu.addMenu(tr("&Language / 语言"))
    _add_choices(language_menu, languages, lambda: commands.language, commands.choose_language)
    _add(menu, tr("&Reset Layout"), workspace.reset_layout)


def _about(window: QMainWindow) -> None:
    import importlib.metadata  # Too slow an import for every start.

    text = tr(
        "tokstudio {version}\n\nSee, compare, train and export tokenizers. Your text never leaves this "
        "machine.\n\nFree software under the MIT licence.",
        version=importlib.metadata.version("tokstudio"),
    )
    dialogs.show_message(window, text).setIconPixmap(window.windowIcon().pixmap(64))
