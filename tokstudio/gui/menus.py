"""The menu bar."""

import dataclasses
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from tokstudio.adapt.adaptation import AdaptationKind
from tokstudio.explain.lessons import lessons
from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.dialogs.decode import DecodeDialog
from tokstudio.gui.dialogs.manual import ManualDialog
from tokstudio.gui.exporting import fill_export_menu
from tokstudio.gui.language import LANGUAGES
from tokstudio.gui.results.area import TABS, Results
from tokstudio.gui.session import Session
from tokstudio.gui.sidebar.corpus_pane import choose_corpus_files
from tokstudio.gui.sidebar.panel_list import fill_add_menu
from tokstudio.gui.state.view import Mode
from tokstudio.gui.tokens.text_pane import choose_text_file
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.edit_commands import EDIT_COMMANDS
from tokstudio.gui.widgets.fields import finish_typing
from tokstudio.gui.wording import menu_text, tr
from tokstudio.utils.text_files import ENCODINGS

if TYPE_CHECKING:
    from tokstudio.gui.window import MainWindow

Key = QKeySequence.StandardKey


def build_menus(window: "MainWindow") -> None:
    bar, session, results = window.menuBar(), window.bench.session, window.bench.results
    _file_menu(bar.addMenu(tr("&File")), window, session, results)
    _edit_menu(bar.addMenu(tr("&Edit")))
    _tokenizers_menu(bar.addMenu(tr("&Tokenizers")), window, session)
    _view_menu(bar.addMenu(tr("&View")), window, session, results)
    _lessons_menu(bar.addMenu(tr("&Lessons")), window)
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


def _project_menu(menu: QMenu, window: "MainWindow") -> None:
    projects = window.projects
    _add(menu, tr("&New Project"), projects.new, Key.New)
    _add(menu, tr("&Open Project…"), projects.choose_to_open, Key.Open)
    recent = menu.addMenu(tr("Open &Recent"))
    recent.aboutToShow.connect(lambda: projects.fill_recent_menu(recent))
    _add(menu, tr("&Save"), projects.save, Key.Save)
    _add(menu, tr("Sa&ve As…"), projects.save_as, "Ctrl+Shift+S")
    for action in menu.actions():
        action.setEnabled(window.bench.session is window.session)
    menu.addSeparator()


def _file_menu(menu: QMenu, window: "MainWindow", session: Session, results: Results) -> None:
    _project_menu(menu, window)
    _add(menu, tr("Open &Text…"), lambda: choose_text_file(window, session), "Ctrl+T")
    reopen = menu.addMenu(tr("Reopen Text in En&coding"))
    for encoding in ENCODINGS:
        _add(reopen, encoding, functools.partial(session.reopen_text, encoding))
    menu.aboutToShow.connect(lambda: reopen.setEnabled(session.text_file is not None))
    menu.addSeparator()
    _add(menu, tr("&Add Corpus Files…"), lambda: choose_corpus_files(window, session), "Ctrl+Shift+O")
    _add(menu, tr("Add Corpus &Folder…"), lambda: choose_corpus_files(window, session, folder=True))
    _add(menu, tr("Find &Moved Corpus Files…"), window.projects.find_files).setEnabled(
        session is window.session
    )
    menu.addSeparator()
    export = menu.addMenu(tr("&Export"))
    export.aboutToShow.connect(lambda: fill_export_menu(export, window, session))
    shortcut = QAction(menu, shortcut=QKeySequence("Ctrl+E"))
    shortcut.triggered.connect(
        lambda: export.popup(window.mapToGlobal(window.menuBar().geometry().bottomLeft()))
    )
    window.addAction(shortcut)
    pictures = menu.addMenu(tr("Save Res&ults"))
    pictures.aboutToShow.connect(lambda: results.fill_save_menu(pictures))
    menu.addSeparator()
    _add(menu, tr("&Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _edit_menu(menu: QMenu) -> None:
    def run(method: str) -> None:
        if action := getattr(QApplication.focusWidget(), method, None):
            action()

    for command in EDIT_COMMANDS:
        menu.addAction(tr(command.title), QKeySequence(command.key), functools.partial(run, command.method))


def _tokenizers_menu(menu: QMenu, window: QMainWindow, session: Session) -> None:
    def add_switch(title: str, name: str) -> None:
        def is_on() -> bool:
            return bool(getattr(session.analysis.options, name))

        def toggle() -> None:
            session.analysis.set_options(dataclasses.replace(session.analysis.options, **{name: not is_on()}))

        _add_check(menu, title, is_on, toggle)

    def add_way(title: str, way: AdaptationKind) -> None:
        def fill() -> None:
            bases.clear()
            for panel in session.panels.usable:
                bases.addAction(menu_text(panel.name), functools.partial(session.adapt, panel, way))
            if bases.isEmpty():
                bases.addAction(tr("Add a tokenizer first")).setEnabled(False)

        bases = menu.addMenu(title)
        bases.aboutToShow.connect(fill)

    fill_add_menu(menu.addMenu(tr("&Add")), window, session)
    _add(menu, tr("Add &Model…"), lambda: dialogs.show(AddModelDialog(window, session)), "Ctrl+M")
    add_way(tr("E&xtend on the Corpus"), AdaptationKind.EXTEND)
    add_way(tr("S&hrink for the Corpus"), AdaptationKind.SHRINK)
    menu.addSeparator()
    _add(menu, tr("&Train All"), session.train, "Ctrl+R")
    _add(menu, tr("&Stop"), session.stop, "Ctrl+.")
    menu.addSeparator()
    add_switch(tr("&Read Special Tokens in the Text"), "special")
    add_switch(tr("Add Start and &End Tokens"), "add_special")
    _add(menu, tr("&Decode IDs…"), lambda: dialogs.show(DecodeDialog(window, session)), "Ctrl+D")


def _view_menu(menu: QMenu, window: "MainWindow", session: Session, results: Results) -> None:
    view, theme = session.view, session.theme

    def add_mode(mode: Mode, keys: str) -> QAction:
        return _add_check(menu, tr(mode.value), lambda: view.mode is mode, lambda: view.set_mode(mode), keys)

    def add_theme(title: str, choice: str) -> QAction:
        return _add_check(themes, title, lambda: theme.choice == choice, lambda: theme.choose(choice))

    modes = QActionGroup(menu)
    for number, mode in enumerate(Mode, 1):
        modes.addAction(add_mode(mode, f"Ctrl+{number}"))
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
    for number, name in enumerate(TABS, 1):
        _add(
            tabs, tr(TABS[name]), functools.partial(results.open, name), f"Alt+{number % 10}" * (number <= 10)
        )
    enlarge = results.enlarge_button
    _add_check(menu, tr("&Enlarge Results"), enlarge.isChecked, enlarge.toggle, "Ctrl+Shift+M")
    menu.addSeparator()
    themes = menu.addMenu(tr("&Theme"))
    choices = QActionGroup(themes)
    for title, choice in ((tr("As the &System"), "system"), (tr("&Light"), "light"), (tr("&Dark"), "dark")):
        choices.addAction(add_theme(title, choice))
    _language_menu(menu.addMenu(tr("&Language / 语言")), window)
    _add(menu, tr("&Reset Layout"), window.bench.reset_layout)


def _language_menu(menu: QMenu, window: "MainWindow") -> None:
    choices = QActionGroup(menu)
    for choice, title in {"system": tr("As the &System"), **LANGUAGES}.items():
        action = choices.addAction(_add(menu, title, functools.partial(window.choose_language, choice)))
        action.setCheckable(True)
        action.setChecked(choice == window.session.settings.language)


def _lessons_menu(menu: QMenu, window: "MainWindow") -> None:
    for number, lesson in enumerate(lessons(), 1):
        _add(menu, f"&{number}  {tr(lesson.title)}", functools.partial(window.take_lesson, lesson))
    menu.addSeparator()
    _add(menu, tr("&Leave the Lesson"), window.leave_lesson).setEnabled(
        window.bench.session is not window.session
    )


def _about(window: QMainWindow) -> None:
    import importlib.metadata  # Too slow an import for every start.

    text = tr(
        "tokstudio {version}\n\nSee, compare, train and export tokenizers. Your text never leaves this "
        "machine.\n\nFree software under the MIT licence.",
        version=importlib.metadata.version("tokstudio"),
    )
    dialogs.tell(window, text).setIconPixmap(window.windowIcon().pixmap(64))
