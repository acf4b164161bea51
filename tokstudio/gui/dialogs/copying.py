"""Copy as Command and Copy as Python."""

import functools
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.dialogs import Answer
from tokstudio.gui.widgets.menu_actions import add_action
from tokstudio.project.calls.call import Call, call_of
from tokstudio.project.calls.writing import SHELL, Syntax, WrittenCall, needs_text_file, writing_call
from tokstudio.project.panel import Panel
from tokstudio.utils.errors import Message, Obstacle


def add_copy_actions(menu: QMenu, window: QWidget, session: Session, panel: Panel) -> None:
    def copy(syntax: Syntax) -> None:
        assert isinstance(call, Call)
        _copy(window, session, call, syntax, is_outdated)

    call, is_outdated = call_of(panel, session.panels), panel.is_outdated or panel.is_busy
    for title, syntax in ((tr("Copy as Command"), SHELL), (tr("Copy as Python"), Syntax.PYTHON)):
        add_action(menu, title, functools.partial(copy, syntax), call if isinstance(call, Obstacle) else None)


def _copy(window: QWidget, session: Session, call: Call, syntax: Syntax, is_outdated: bool) -> None:
    def take(written: WrittenCall) -> None:
        QGuiApplication.clipboard().setText(written.text)
        notices = {
            Syntax.PYTHON: tr("Copied the Python code."),
            Syntax.POSIX: tr("Copied the command."),
            Syntax.POWERSHELL: tr("Copied the command, for PowerShell."),
        }
        session.notified.emit(notices[syntax])
        warnings = list(map(translate, written.warnings))
        if is_outdated:
            warnings.append(
                tr("It repeats the earlier training, not the corpus and options as they are now.")
            )
        if warnings:
            details = "\n\n".join(warnings)
            session.warn(Message("{notice}\n\n{details}", notice=notices[syntax], details=details))

    def write(text_file: Path | None = None) -> None:
        session.tasks.run(writing_call(call, syntax, text_file), take, writes=bool(text_file))

    def choose_file() -> None:
        dialogs.choose_to_save(window, session.settings, tr("Save the Corpus Text"), "corpus.txt", write)

    if needs_text_file(call, syntax):
        question = tr("The text in the corpus editor must be in a file for the call to read it. Save it now?")
        dialogs.ask(window, question, {Answer.Save: choose_file, Answer.Cancel: None})
    else:
        write()
