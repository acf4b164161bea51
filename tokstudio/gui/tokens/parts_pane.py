"""Split to fit: the size of the parts, their list, and copying and saving them."""

import functools
from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame

from tokstudio.analysis.text.part_files import as_json_lines, writing_part_files
from tokstudio.gui.state.chunks import SplitText
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate, trn
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Notice,
    column,
    labelled,
    row,
    set_role,
    set_tip,
)
from tokstudio.gui.widgets.fields import number_field
from tokstudio.gui.widgets.job_controls import JobControls
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.table import DENSE_ROW_HEIGHT, Cell, Column, LazySequence, Table, number
from tokstudio.gui.widgets.text_page import for_qt
from tokstudio.utils.display import one_line
from tokstudio.utils.progress import Work

_MOST_TOKENS = 99_999_999
_PREVIEW = 160


def _cells(split: SplitText, index: int) -> list[Cell]:
    start, end, tokens = split.parts[index]
    preview = one_line(split.text[start : min(end, start + _PREVIEW + 1)], _PREVIEW)
    return [number(index + 1, colour="secondary"), number(tokens), number(end - start), Cell(preview)]


class _PartsTable(Table):
    def __init__(self, session: Session, copy: Callable[[], None]) -> None:
        super().__init__(session.theme, tr("Parts"), row_height=DENSE_ROW_HEIGHT)
        self.setSelectionMode(Table.SelectionMode.SingleSelection)
        self._copy = copy

    def copy(self) -> None:
        self._copy()


class PartsPane(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session, self._chunks, theme = session, session.chunks, session.theme
        self.picker = PanelPicker(session, tr("Tokenizer")).share_choice()
        self.max_tokens = number_field(1, _MOST_TOKENS, self._chunks.max_tokens, tr("Max tokens"))
        self.overlap = number_field(0, _MOST_TOKENS, self._chunks.overlap, tr("Overlap"))
        set_tip(self.max_tokens, tr("The most tokens in a part, as it encodes alone."))
        set_tip(self.overlap, tr("The most tokens that a part repeats of the one before."))
        for field in (self.max_tokens, self.overlap):
            field.setFixedWidth(88)
            field.valueChanged.connect(self._choose)
        self.notice = Notice()
        self.job = job = JobControls(theme, self._chunks.stop, self._chunks.restart, tr("Split Again"))
        self.copy_button = Button(theme, tr("Copy Part")).on_click(self._copy_part)
        self.copy_all_button = Button(theme, tr("Copy All")).on_click(self._copy_all)
        set_tip(self.copy_all_button, tr("Copy all parts as JSON Lines."))
        self.save_button = Button(theme, tr("Save"), "save")
        menu = self.save_button.add_menu()
        menu.addAction(tr("As JSON Lines…"), self._save_lines)
        menu.addAction(tr("As One File Each…"), self._save_files)
        self.table = _PartsTable(session, self._copy_part)
        self.table.chosen.connect(self._chunks.mark)
        self.table.chosen.connect(self._show_state)
        sizes = labelled(self.max_tokens, self.overlap)
        state = (job.status, job.stop_button, job.again_button)
        self.setLayout(
            column(
                row(Label(tr("Parts"), "title"), self.picker, STRETCH, *sizes),
                (self.table, 1),
                (self.notice, 1),
                row(*state, STRETCH, self.copy_button, self.copy_all_button, self.save_button),
                margins=(12, 8),
            )
        )
        for signal in (self.picker.changed, session.panels.tokenizer_changed):
            signal.connect(self._choose)
        self._chunks.changed.connect(self._show_parts)
        self._chunks.query.progressed.connect(self._show_state)
        self._choose()
        self._show_parts()

    def _choose(self) -> None:
        panel = self.picker.panel
        self._chunks.choose(panel.tokenizer if panel else None, self.max_tokens.value(), self.overlap.value())

    def _show_parts(self) -> None:
        split = self._chunks.query.result
        if split or self.table.rows:
            numbers = [
                Column(title, is_number=True) for title in (tr("Part"), tr("Tokens"), tr("Characters"))
            ]
            rows = LazySequence(len(split.parts), functools.partial(_cells, split)) if split else ()
            self.table.show_rows([*numbers, Column(tr("Text"), stretches=True)], rows)
        self._show_state()

    def _show_state(self) -> None:
        query, has_parts = self._chunks.query, bool(self.table.rows)
        self.table.setVisible(has_parts)
        self.notice.show_text("" if has_parts else self._why_no_parts())
        set_role(self.notice, "problem" if query.problem else "secondary")
        self.copy_button.setEnabled(self.table.currentIndex().isValid())
        for button in (self.copy_all_button, self.save_button):
            button.setEnabled(has_parts)
        if self._chunks.is_busy:
            self.job.show_busy(query.share)
        elif (split := query.result) and split.parts:
            parts = trn("{count} part", "{count:,} parts", len(split.parts))
            self.job.show_idle(False, f"{parts} · {trn('{count} token', '{count:,} tokens', split.tokens)}")
        else:
            self.job.show_idle(query.was_stopped)

    def _why_no_parts(self) -> str:
        query = self._chunks.query
        if query.problem:
            return translate(query.problem)
        if self._chunks.is_busy:
            return tr("Splitting…")
        if query.was_stopped:
            return tr("Stopped.")
        return tr("There is no text to split.") if self._chunks.tokenizer else tr("Add a tokenizer first")

    def _copy_part(self) -> None:
        if (split := self._chunks.query.result) and (index := self.table.currentIndex().row()) >= 0:
            start, end, _ = split.parts[index]
            QGuiApplication.clipboard().setText(for_qt(split.text[start:end]))
            self._session.notified.emit(tr("Copied part {number:,}.", number=index + 1))

    def _copy_all(self) -> None:
        def copy(lines: str) -> None:
            QGuiApplication.clipboard().setText(lines)
            session.notified.emit(tr("Copied all parts as JSON Lines."))

        session = self._session
        if split := self._chunks.query.result:
            session.tasks.run(as_json_lines(split.text, split.parts), copy, tr("Copying…"))

    def _save_lines(self) -> None:
        def content(split: SplitText) -> Work[bytes]:
            return (yield from as_json_lines(split.text, split.parts)).encode()

        if split := self._chunks.query.result:
            save = functools.partial(self._session.save_file, content(split))
            dialogs.choose_to_save(self, self._session.settings, tr("Save the Parts"), "parts.jsonl", save)

    def _save_files(self) -> None:
        if split := self._chunks.query.result:
            dialogs.choose_to_open(
                self,
                self._session.settings,
                tr("Choose Where to Put the Folder of Parts"),
                dialogs.FileMode.Directory,
                lambda paths: self._session.run_saving(writing_part_files(split.text, split.parts, paths[0])),
            )
