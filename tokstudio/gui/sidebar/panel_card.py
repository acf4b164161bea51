"""A tokenizer's card in the sidebar."""

import functools
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu

from tokstudio.adapt.adaptation import AdaptationKind
from tokstudio.gui.dialogs.copying import add_copy_actions
from tokstudio.gui.dialogs.decode import DecodeDialog
from tokstudio.gui.dialogs.exporting import fill_formats
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, icon_button, in_frame, row, set_role
from tokstudio.gui.widgets.cards import NameLabel, Swatch
from tokstudio.gui.widgets.install_button import InstallButton
from tokstudio.gui.widgets.menu_actions import add_action, show_obstacle
from tokstudio.gui.widgets.status_text import short_status
from tokstudio.project.obstacles import why_no_adapting, why_no_tokenizer
from tokstudio.project.panel import Panel, Status

P = TypeVar("P", bound=Panel)

_STATUS_ROLES = {
    Status.WAITING: "busy",
    Status.WORKING: "busy",
    Status.OUT_OF_DATE: "caution",
    Status.UNTRAINED: "caution",
    Status.FAILED: "problem",
}


class PanelCard(QFrame, Generic[P]):
    """The base class of the cards. A subclass adds controls to `body`, or to `footer` under the note."""

    grown = Signal()
    """A result or a note has made it taller."""

    def __init__(self, session: Session, panel: P) -> None:
        super().__init__()
        self._session, self._panel = session, panel
        theme = session.theme
        self.setObjectName("panel")
        self._name = NameLabel(role="title")
        self.name_field = QLineEdit(maxLength=60)
        self.name_field.hide()
        self.name_field.setAccessibleName(tr("Name"))
        self.name_field.editingFinished.connect(self._finish_renaming)
        self.status = Label(role="secondary")
        self._more = icon_button(theme, "more", tr("More"))
        self._more.on_click(self._show_menu)
        self.note = Label(role="secondary", wraps=True)
        self.note.setMinimumWidth(1)  # A long path in an error must not widen the card.
        self._bar, self._percent = Swatch(theme, panel.colour, is_bar=True), Label(role="secondary")
        self._percent.setFixedWidth(32)
        self._percent.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.stop_button = Button(theme, tr("Stop"), "stop").on_click(lambda: session.stop([panel]))
        self._progress = in_frame(row((self._bar, 1), self._percent, self.stop_button))
        swatch = Swatch(theme, panel.colour)
        header = row(swatch, self._name, self.name_field, STRETCH, self.status, self._more, spacing=7)
        self.body, self.footer = column(spacing=4), column(spacing=4)
        self.sample_button = Button(theme, tr("Train on that sample")).on_click(self._take_sample)
        self.install_button = InstallButton()
        remedies = (self.sample_button, self.install_button)
        self._content = in_frame(
            column(self.body, self.note, *remedies, self.footer, self._progress, spacing=4)
        )
        self.setLayout(column(header, self._content, spacing=4, margins=(12, 7, 10, 7)))
        panel.changed.connect(self.refresh)
        for signal in (
            session.view.chosen_changed,
            session.view.workspace_changed,
            session.panels.members_changed,
        ):
            signal.connect(self._mark_if_chosen)
        self._mark_if_chosen()

    def refresh(self) -> None:
        panel = self._panel
        self._name.setText(panel.name)
        self._name.setEnabled(not panel.hidden)
        self.status.setText(short_status(panel))
        set_role(self.status, "secondary" if panel.hidden else _STATUS_ROLES.get(panel.status, "secondary"))
        self._content.setVisible(not panel.hidden or panel.is_busy)
        problem = panel.input_error or panel.problem
        note = translate(problem) if problem else self.remarks()
        self.note.show_text(note)
        set_role(self.note, "problem" if problem else "secondary")
        # Only an error is selectable, since a click on any other note chooses the card.
        self.note.selectable(bool(problem))
        self.install_button.offer(problem)
        self.sample_button.setVisible(bool(problem and "sample" in problem.values))
        share = panel.progress.share if panel.progress else 0.0
        self._progress.setVisible(self.shows_progress())
        self._bar.set_share(share)
        self._percent.setText(f"{share:.0%}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().height() > event.oldSize().height() and not self._panel.is_busy:
            self.grown.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.view.choose(self._panel)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.name_field.isVisible():
            self.name_field.setText(self._panel.name)
            self._finish_renaming()
        else:
            super().keyPressEvent(event)

    def remarks(self) -> str:
        return ""

    def shows_progress(self) -> bool:
        return self._panel.is_busy

    def menu(self) -> QMenu:
        session, panel = self._session, self._panel
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Rename"), self._start_renaming)
        self.add_actions(menu)
        menu.addAction(
            tr("Show") if panel.hidden else tr("Hide"), lambda: session.set_hidden(panel, not panel.hidden)
        )
        menu.addSeparator()
        export, missing = menu.addMenu(tr("Export")), why_no_tokenizer(panel)
        fill_formats(export, self.window(), session, panel)
        show_obstacle(export.menuAction(), export.title(), missing)
        add_copy_actions(menu, self.window(), session, panel)
        add_action(menu, tr("Decode IDs…"), lambda: dialogs.show(DecodeDialog(self, session, panel)), missing)
        for kind, title in (
            (AdaptationKind.EXTEND, tr("Extend on the Corpus")),
            (AdaptationKind.SHRINK, tr("Shrink for the Corpus")),
        ):
            obstacle = why_no_adapting(panel, kind, session.corpus.corpus)
            add_action(menu, title, functools.partial(session.adapt, panel, kind), obstacle)
        menu.addSeparator()
        menu.addAction(tr("Remove"), lambda: session.remove_with_undo(panel))
        return menu

    def add_actions(self, menu: QMenu) -> None:
        """For a subclass's own commands."""

    def _mark_if_chosen(self) -> None:
        is_chosen = self._session.shows_one_panel and self._panel in self._session.panels_in_view
        set_role(self, "chosen" if is_chosen else "")

    def _take_sample(self) -> None:
        """Trains on the sample that the error about the memory budget suggests."""
        assert self._panel.problem
        self._session.corpus.configure(sample=self._panel.problem.values["sample"])
        self._session.train()

    def _show_menu(self) -> None:
        self.menu().popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _start_renaming(self) -> None:
        self._name.hide()
        self.name_field.setText(self._panel.name)
        self.name_field.show()
        self.name_field.selectAll()
        self.name_field.setFocus()

    def _finish_renaming(self) -> None:
        # Left to itself, the focus would move on to the next field, and typing would land there.
        self.name_field.clearFocus()
        self.name_field.hide()
        self._name.show()
        self._session.panels.rename(self._panel, self.name_field.text())
