"""Exports a panel's tokenizer, from the Export tab or from a menu of the formats."""

import functools
import re
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from tokstudio.formats import FORMATS
from tokstudio.formats.exporting import Export, exporting
from tokstudio.formats.format import Format
from tokstudio.gui.dialogs.exported import ExportedDialog
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import TabId
from tokstudio.gui.translation import menu_text, tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.dialogs import Answer
from tokstudio.gui.widgets.menu_actions import show_obstacle
from tokstudio.project.obstacles import why_no_tokenizer
from tokstudio.project.panel import Panel
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError


def fill_export_menu(menu: QMenu, window: QWidget, session: Session) -> None:
    for panel in session.panels:
        formats = menu.addMenu(menu_text(panel.name))
        fill_formats(formats, window, session, panel)
        show_obstacle(formats.menuAction(), formats.title(), why_no_tokenizer(panel))
    if menu.isEmpty():
        menu.addAction(tr("Add a tokenizer first")).setEnabled(False)


def fill_formats(menu: QMenu, window: QWidget, session: Session, panel: Panel) -> None:
    def open_tab() -> None:
        session.set_hidden(panel, False)
        session.view.choose(panel)
        session.view.tab_wanted.emit(TabId.EXPORT)

    if panel.completed is None:
        return
    menu.addAction(tr("Special Tokens and Chat Template…"), open_tab)
    menu.addSeparator()
    try:
        spec = panel.completed.tokenizer.spec
    except TokstudioError as error:
        menu.addAction(menu_text(translate(error.message))).setEnabled(False)
        return
    for entry in FORMATS.values():
        if why_not := entry.why_not(spec):
            menu.addAction(menu_text(f"{tr(entry.title)} – {translate(why_not)}")).setEnabled(False)
            continue
        for suffix in entry.suffixes or ("",):
            kind = f" ({suffix[1:].upper()})" if len(entry.suffixes) > 1 else ""
            export = functools.partial(export_panel, window, session, panel, entry, suffix)
            menu.addAction(f"{tr(entry.title)}{kind}…", export)


def export_panel(window: QWidget, session: Session, panel: Panel, entry: Format, suffix: str = "") -> None:
    """Asks where, writes and verifies the files, and shows the verdict. `suffix` is one of the format's."""

    def ask_where() -> None:
        stem = re.sub(r"\W+", "-", panel.name.lower()).strip("-") or "tokenizer"
        name = f"{stem}-{tokenizer.vocab_size}{'-table' * (not entry.library)}"
        write = functools.partial(_write, window, session, tokenizer, entry)
        if entry.suffixes:
            dialogs.choose_to_save(
                window, session.settings, tr("Export"), name + (suffix or entry.suffixes[0]), write
            )
        else:
            dialogs.choose_folder_to_save(window, session.settings, tr("Export to a Folder"), name, write)

    assert panel.completed
    try:
        tokenizer = panel.completed.tokenizer
    except TokstudioError as error:
        session.warn(error.message)
        return
    if not (panel.is_outdated or panel.is_busy):
        ask_where()
        return
    question = tr(
        "{name} is not yet trained on the corpus and options as they are now. Export its earlier "
        "vocabulary all the same?",
        name=panel.name,
    )
    dialogs.ask(window, question, {Answer.Yes: ask_where, Answer.No: None})


def _write(window: QWidget, session: Session, tokenizer: Tokenizer, entry: Format, path: Path) -> None:
    def report(export: Export) -> None:
        if export.snippet:
            dialogs.show(ExportedDialog(window, session.theme, export))
        files = ", ".join(map(str, export.files))
        session.notified.emit(
            tr("Exported {size:,} pieces to {files}", size=tokenizer.vocab_size, files=files)
        )

    work = exporting(tokenizer, path, entry, session.text.data)
    session.tasks.run(work, report, tr("Exporting and verifying…"), writes=True)
