"""Exports a panel's tokenizer, from the Export tab or from a menu of the formats."""

import functools
import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget
from shiboken6 import isValid

from tokstudio.formats import FORMATS
from tokstudio.formats.exporting import Export
from tokstudio.formats.format import Format
from tokstudio.gui.dialogs.exported import ExportedDialog
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import TabId
from tokstudio.gui.translation import menu_text, tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import as_tip
from tokstudio.gui.widgets.dialogs import Answer
from tokstudio.gui.widgets.menu_actions import show_obstacle
from tokstudio.project.obstacles import why_no_tokenizer
from tokstudio.project.panel import Panel
from tokstudio.project.panel_export import PanelExport
from tokstudio.utils.errors import Message, TokstudioError

_WIDEST_ENTRY = 640


def fill_export_menu(menu: QMenu, window: QWidget, session: Session) -> None:
    for panel in session.panels:
        formats = menu.addMenu(menu_text(panel.name))
        fill_formats(formats, window, session, panel)
        show_obstacle(formats.menuAction(), formats.title(), why_no_tokenizer(panel))
    if menu.isEmpty():
        menu.addAction(tr("Add a tokenizer first")).setEnabled(False)


def fill_formats(menu: QMenu, window: QWidget, session: Session, panel: Panel) -> None:
    """Checking the formats can take half a second, so entries are disabled when a worker has done so."""

    def open_tab() -> None:
        session.set_hidden(panel, False)
        session.view.choose(panel)
        session.view.tab_wanted.emit(TabId.EXPORT)

    def show_refusals(problem: Message | None = None) -> None:
        for action, (entry, title) in entries.items():
            # The menu may have been closed or filled again since.
            if (reason := problem or refusals.get(entry.name)) and isValid(action):
                brief = menu.fontMetrics().elidedText(
                    f"{title} – {translate(reason)}", Qt.TextElideMode.ElideRight, _WIDEST_ENTRY
                )
                action.setEnabled(False)
                action.setText(menu_text(brief))
                action.setToolTip(as_tip(translate(reason)))

    if (completed := panel.completed) is None:
        return
    menu.setToolTipsVisible(True)
    menu.addAction(tr("Special Tokens and Chat Template…"), open_tab)
    menu.addSeparator()
    entries, refusals = {}, completed.refusals
    for entry in FORMATS.values():
        for suffix in entry.suffixes or ("",):
            title = tr(entry.title) + (f" ({suffix[1:].upper()})" if len(entry.suffixes) > 1 else "")
            export = functools.partial(export_panel, window, session, panel, entry, suffix)
            entries[menu.addAction(f"{title}…", export)] = entry, title
    show_refusals()
    session.results_worker.submit(
        (fill_formats, panel), completed.checking_formats(), show_refusals, show_refusals
    )


def export_panel(window: QWidget, session: Session, panel: Panel, entry: Format, suffix: str = "") -> None:
    """Asks where, writes and verifies the files, and shows the verdict. `suffix` is one of the format's."""

    def ask_where() -> None:
        stem = re.sub(r"\W+", "-", panel.name.lower()).strip("-") or "tokenizer"
        name = f"{stem}-{request.tokenizer.vocab_size}{'-table' * (not entry.library)}"
        write = functools.partial(_write, window, session, request)
        if entry.suffixes:
            dialogs.choose_to_save(
                window, session.settings, tr("Export"), name + (suffix or entry.suffixes[0]), write
            )
        else:
            dialogs.choose_folder_to_save(
                window, session.settings, tr("Export to a Folder"), name, tr("Export"), write
            )

    try:
        request = PanelExport.of(panel, entry)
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


def _write(
    window: QWidget, session: Session, request: PanelExport, path: Path, replace_chat_template: bool = False
) -> None:
    def report(export: Export | None) -> None:
        if export is None:
            question = tr("{folder} has a different chat template. Replace it?", folder=path)
            replace = functools.partial(_write, window, session, request, path, replace_chat_template=True)
            dialogs.ask(window, question, {Answer.Yes: replace, Answer.No: None})
            return
        if export.snippet:
            dialogs.show(ExportedDialog(window, session.theme, export))
        size, files = request.tokenizer.vocab_size, ", ".join(map(str, export.files))
        session.notified.emit(tr("Exported {size:,} pieces to {files}", size=size, files=files))

    work = request.writing(path, session.text.data, session.settings.writes_manifest, replace_chat_template)
    session.tasks.run(work, report, tr("Exporting and verifying…"), writes=True)
