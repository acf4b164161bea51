"""The Export menu: each tokenizer, and the formats that can or cannot hold it."""

import functools
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from tokstudio.formats import FORMATS
from tokstudio.formats.exporting import Export, exporting
from tokstudio.formats.format import Format
from tokstudio.gui.dialogs.exported import ExportedDialog
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import menu_text, tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.dialogs import Answer
from tokstudio.gui.widgets.menu_actions import show_obstacle
from tokstudio.project.obstacles import why_no_tokenizer
from tokstudio.project.panel import Panel
from tokstudio.tokenizer.tokenizer import Tokenizer


def fill_export_menu(menu: QMenu, window: QWidget, session: Session) -> None:
    for panel in session.panels:
        formats = menu.addMenu(menu_text(panel.name))
        fill_formats(formats, window, session, panel)
        show_obstacle(formats.menuAction(), formats.title(), why_no_tokenizer(panel))
    if menu.isEmpty():
        menu.addAction(tr("Add a tokenizer first")).setEnabled(False)


def fill_formats(menu: QMenu, window: QWidget, session: Session, panel: Panel) -> None:
    tokenizer = panel.tokenizer
    if tokenizer is None:
        return
    stem = re.sub(r"\W+", "-", panel.name.lower()).strip("-") or "tokenizer"
    for entry in FORMATS.values():
        if why_not := entry.why_not(tokenizer.spec):
            menu.addAction(menu_text(f"{tr(entry.title)} – {translate(why_not)}")).setEnabled(False)
            continue
        for suffix in entry.suffixes or ("",):
            kind = f" ({suffix[1:].upper()})" if len(entry.suffixes) > 1 else ""
            name = f"{stem}-{tokenizer.vocab_size}{'-table' * bool(kind)}{suffix}"
            ask = functools.partial(_ask_where, window, session, tokenizer, entry, name)
            menu.addAction(
                f"{tr(entry.title)}{kind}…", functools.partial(_confirm_outdated, window, panel, ask)
            )


def _confirm_outdated(window: QWidget, panel: Panel, export: Callable[[], object]) -> None:
    if not (panel.is_outdated or panel.is_busy):
        export()
        return
    question = tr(
        "{name} is not yet trained on the corpus and options as they are now. Export its earlier "
        "vocabulary all the same?",
        name=panel.name,
    )
    dialogs.ask(window, question, {Answer.Yes: export, Answer.No: None})


def _ask_where(window: QWidget, session: Session, tokenizer: Tokenizer, entry: Format, name: str) -> None:
    def report(export: Export) -> None:
        if export.snippet:
            dialogs.show(ExportedDialog(window, session.theme, export))
        files = ", ".join(map(str, export.files))
        session.notified.emit(
            tr("Exported {size:,} pieces to {files}", size=tokenizer.vocab_size, files=files)
        )

    def write(path: Path) -> None:
        work = exporting(tokenizer, path, entry, session.text.data)
        session.tasks.run(work, report, tr("Exporting and verifying…"), writes=True)

    title = tr("Export") if entry.suffixes else tr("Export to a New Folder")
    dialogs.choose_to_save(window, session.settings, title, name, write)
