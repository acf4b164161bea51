"""The files that the Count workspace counts, with their tokens, cost and fit."""

import dataclasses
import functools
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QStackedWidget, QWidget

from tokstudio.gui.files.rows import file_table
from tokstudio.gui.files.tokens_dialog import open_tokens
from tokstudio.gui.results.saving import add_picture_action, add_table_actions
from tokstudio.gui.state.file_results import FileResults
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import menu_text, tr, translate, trn
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import (
    STRETCH,
    Button,
    Notice,
    column,
    fill_on_show,
    icon_button,
    in_frame,
    labelled,
    row,
    set_tip,
)
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.fields import choice_field, long_choice_field
from tokstudio.gui.widgets.job_controls import JobControls
from tokstudio.gui.widgets.segmented import SegmentedControl
from tokstudio.gui.widgets.table import DENSE_ROW_HEIGHT, Table, TableContent
from tokstudio.project.counted_files import FileChoice
from tokstudio.utils.display import one_line
from tokstudio.utils.libraries import load_library
from tokstudio.utils.text_files import ENCODINGS

if TYPE_CHECKING:
    from tokstudio.gui.files.records import RecordsView

_MOST_LISTED = 20


class FilesPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._counts, self._counted = session, session.file_counts, session.project.counted
        self._shown: object = None
        """What the table was last made from."""
        self.records: RecordsView | None = None
        self.table = Table(session.theme, tr("Files"), sorts=True, row_height=DENSE_ROW_HEIGHT)
        self.table.pinned_rows, self.table.copy_queue = 1, session.tasks
        self.table.clicked.connect(self._open)
        self.table.activated.connect(self._open)
        self.notice = Notice()
        self._body = QStackedWidget()
        for part in (self.notice, self.table):
            self._body.addWidget(part)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._empty_state())
        self._pages.addWidget(in_frame(column(self._header(), (self._body, 1), self._footer(), spacing=4)))
        self.setLayout(column(in_frame(column(self._pages, margins=(4, 6)), "card")))
        for signal in (self._counts.changed, session.prices.changed, session.panels.panel_changed):
            signal.connect(self._refresh)
        self._counts.query.progressed.connect(self._show_progress)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def fill_save_menu(self, menu: QMenu) -> None:
        table = self.records.table if self.records and self.records.isVisible() else self.table
        menu.addAction(tr("Copy"), table.copy)
        content = TableContent(table.columns, table.rows)
        add_table_actions(menu, self, self._session, table.accessibleName(), content)
        if self.records and table is self.records.table:
            chart = self.records.chart
            add_picture_action(menu, self._session, chart.title, chart, [chart])

    def _empty_state(self) -> QWidget:
        kinds = tr("Text, source code, Markdown, HTML, PDF, Word, notebooks, CSV, JSON Lines and Parquet.")
        privacy = tr("They are counted on this computer, and do not join the corpus.")
        return in_frame(
            column(
                STRETCH,
                Notice(tr("Drop files or folders here"), "display"),
                Notice(f"{kinds}\n{privacy}"),
                row(STRETCH, *self._add_buttons(""), STRETCH, margins=(0, 6)),
                STRETCH,
            )
        )

    def _add_buttons(self, role: str) -> list[Button]:
        def button(title: str, image: str, mode: FileMode) -> Button:
            return Button(self._session.theme, title, image, role).on_click(
                lambda: dialogs.choose_to_open(
                    self, self._session.settings, title.rstrip("…"), mode, self._counted.add
                )
            )

        return [
            button(tr("Add Files…"), "file", FileMode.ExistingFiles),
            button(tr("Add Folder…"), "plus", FileMode.Directory),
        ]

    def _header(self) -> QWidget:
        theme = self._session.theme
        self.views = SegmentedControl(
            theme, {False: tr("By File"), True: tr("Records")}, lambda _: self._refresh()
        )
        self.views.buttons[False].setChecked(True)
        self.remove_button = Button(theme, tr("Remove"), "close", "flat")
        fill_on_show(self.remove_button.add_menu(), self._fill_remove_menu)
        self.field, self.baseline = long_choice_field(tr("Column")), long_choice_field(tr("Baseline"))
        set_tip(self.field, tr("The column that is counted in CSV, JSON Lines and Parquet files."))
        set_tip(self.baseline, tr("Shows each file's tokens as a ratio to this file's."))
        self.field.activated.connect(lambda: self._change(field=self.field.currentData()))
        self.baseline.activated.connect(self._choose_baseline)
        self._field_group = in_frame(row(*labelled(self.field), spacing=6))
        self._baseline_group = in_frame(row(*labelled(self.baseline), spacing=6))
        self.save_button = icon_button(theme, "save", tr("Copy or save the table"))
        fill_on_show(self.save_button.add_menu(), self.fill_save_menu)
        controls = (self._field_group, self._baseline_group, self.views, self.save_button)
        header = in_frame(
            row(*self._add_buttons("flat"), self.remove_button, STRETCH, *controls, margins=(6, 0))
        )
        header.setMinimumHeight(28)
        return header

    def _footer(self) -> QWidget:
        theme = self._session.theme
        self.ignored = QCheckBox()
        self.ignored.clicked.connect(lambda is_on: self._change(includes_ignored=is_on))
        self.encoding = choice_field(tr("Encoding"), [(name, name) for name in ENCODINGS])
        set_tip(self.encoding, tr("For the files that are not UTF-8. The others are still read as UTF-8."))
        self.encoding.activated.connect(lambda: self._change(encoding=self.encoding.currentData()))
        self._encoding_group = in_frame(row(*labelled(self.encoding), spacing=6))
        self.job = job = JobControls(theme, self._counts.stop, self._counts.count_again, tr("Count Again"))
        set_tip(job.again_button, tr("Reads the files again, with any changes to them."))
        controls = (self._encoding_group, self.ignored, job.stop_button, job.again_button)
        return in_frame(row(job.status, STRETCH, *controls, spacing=12, margins=(11, 0, 6, 0)))

    def _change(self, **changes: object) -> None:
        self._counted.set(dataclasses.replace(self._counted.choice, **changes))  # type: ignore[arg-type]

    def _fill_remove_menu(self, menu: QMenu) -> None:
        paths = self._counted.choice.paths
        for path in paths[:_MOST_LISTED]:
            menu.addAction(
                menu_text(one_line(str(path), 200)), functools.partial(self._session.remove_counted, [path])
            )
        menu.addSeparator()
        menu.addAction(tr("Remove All"), functools.partial(self._session.remove_counted, list(paths)))

    def _choose_baseline(self, index: int) -> None:
        results = self._counts.query.result
        self._counts.set_baseline(results.files[index - 1].path if results and index else None)

    def _open(self, index: QModelIndex) -> None:
        """With Shift or Ctrl held, a click only selects rows."""
        results, number = self._counts.query.result, self.table.given_index(index)
        selects = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
        if (
            results
            and number
            and not (QGuiApplication.keyboardModifiers() & selects or self._session.tasks.title)
        ):
            open_tokens(self, self._session, results.files[number - 1].path)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        choice, results = self._counted.choice, self._counts.query.result
        self._pages.setCurrentIndex(int(bool(choice.paths)))
        self._show_ignored(choice, results.left_out if results else [])
        self._show_encoding(choice, results)
        self._show_progress()
        self.notice.setText(translate(self._counts.notice))
        has_rows = bool(results and results.files)
        self.save_button.setEnabled(has_rows and not self._counts.is_counting)
        self._baseline_group.setVisible(has_rows)
        self._field_group.setVisible(bool(results and (results.columns or choice.field)))
        has_records = bool(results and results.has_records)
        self.views.setVisible(has_records)
        if not (results and has_rows):
            self._body.setCurrentWidget(self.notice)
            return
        shows_records = has_records and self.views.buttons[True].isChecked()
        self._baseline_group.setHidden(shows_records)
        if shows_records and self.records is None:
            # pyqtgraph is slow to import, so the window starts without it.
            self.records = load_library("tokstudio.gui.files.records").RecordsView(self._session)
            self._body.addWidget(self.records)
            self._shown = None
        self._body.setCurrentWidget(self.records if self.records and shows_records else self.table)
        self._show_results(results, choice)

    def _show_results(self, results: FileResults, choice: FileChoice) -> None:
        rates = [self._session.prices.rate(panel) for panel in results.panels]
        wanted = (
            results,
            rates,
            self._counts.baseline,
            [(each.name, each.is_outdated) for each in results.panels],
        )
        if wanted == self._shown:
            return
        self._shown = wanted
        paths = [file.path for file in results.files] if self._counts.baseline else []
        base = paths.index(self._counts.baseline) if self._counts.baseline in paths else None
        self.table.show_rows(*file_table(results, rates, None if base is None else results.files[base]))
        self.baseline.clear()
        self.baseline.addItems([tr("None"), *results.names])
        self.baseline.setCurrentIndex(0 if base is None else base + 1)
        self.field.clear()
        for name in dict.fromkeys((None, *results.columns, choice.field)):
            self.field.addItem(tr("Automatic") if name is None else one_line(name, 80), name)
        self.field.setCurrentIndex(self.field.findData(choice.field) if choice.field else 0)
        if self.records:
            self.records.show_results(results)

    def _show_encoding(self, choice: FileChoice, results: FileResults | None) -> None:
        """The choice appears once a file's reason suggests it."""
        reasons = {file.problem.template for file in results.files if file.problem} if results else set()
        self._encoding_group.setVisible(
            choice.encoding != "utf-8" or any("encoding" in each for each in reasons)
        )
        self.encoding.setCurrentIndex(self.encoding.findData(choice.encoding))

    def _show_ignored(self, choice: FileChoice, left_out: list[Path]) -> None:
        self.ignored.setChecked(choice.includes_ignored)
        self.ignored.setVisible(choice.includes_ignored or bool(left_out))
        self.ignored.setText(
            tr("Include ignored files ({count:,} left out)", count=len(left_out))
            if left_out
            else tr("Include ignored files")
        )
        listed = [one_line(str(path), 200) for path in left_out[:_MOST_LISTED]]
        rule = tr("What .gitignore names, and .git itself. An ignored folder counts as one.")
        set_tip(self.ignored, "\n".join([rule, *listed, *["…"] * (len(left_out) > _MOST_LISTED)]))

    def _show_progress(self) -> None:
        query = self._counts.query
        if self._counts.is_counting:
            self.job.show_busy(query.share)
        elif query.result and query.result.not_reached:
            total = len(query.result.files)
            text = tr(
                "Stopped after {done:,} of {total:,} files. The totals are partial.",
                done=total - query.result.not_reached,
                total=total,
            )
            self.job.show_idle(True, text, "caution")
        elif query.result and (unread := sum(bool(file.problem) for file in query.result.files)):
            text = trn(
                "{count} file could not be read, and is not in the total.",
                "{count:,} files could not be read, and are not in the total.",
                unread,
            )
            self.job.show_idle(True, text, "caution")
        else:
            self.job.show_idle(True, "" if self._counts.notice else tr("Click a file to see its tokens."))
