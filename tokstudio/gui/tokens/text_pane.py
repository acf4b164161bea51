"""The editor of the text."""

from PySide6.QtWidgets import QWidget

from tokstudio.gui.state.drops import take_drop
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, FiguresLabel, Label, column, row, set_tip
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.text_editor import TextEditor


def choose_text_file(parent: QWidget, session: Session) -> None:
    mode = FileMode.ExistingFile
    dialogs.choose_to_open(parent, session.settings, tr("Open Text"), mode, session.open_text)


class TextPane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.editor = TextEditor(session.text)
        self.editor.setObjectName("text")
        self.editor.setAccessibleName(tr("Text"))
        self.editor.setPlaceholderText(tr("Type or paste a text, or drop a file here."))
        self.editor.setMinimumHeight(40)
        self._size = FiguresLabel(role="secondary")
        opener = Button(session.theme, tr("Open…"), "file", "flat").on_click(
            lambda: choose_text_file(self, session)
        )
        self.heading = Label(tr("Text"), "heading")
        self.header = row(self.heading, self._size, opener, STRETCH, spacing=8)
        self.body = column(self.header, self.editor, spacing=6)
        self.setLayout(self.body)
        self.editor.files_dropped.connect(lambda paths: take_drop(session, paths, CountInput.TEXT))
        self.editor.refused.connect(session.warn)
        self.editor.caret_moved.connect(session.view.caret_moved)
        self.editor.selected.connect(self._share_selection)
        session.text.changed.connect(self._clear_selection)
        session.view.selection_changed.connect(self._follow_selection)
        self.editor.scrolled.connect(session.view.editor_scrolled)
        session.view.tokens_scrolled.connect(self.editor.scroll_to)
        session.view.hover_changed.connect(self._highlight_hover)
        session.view.mark_changed.connect(self._highlight_hover)
        session.theme.changed.connect(self._highlight_hover)
        session.chunks.changed.connect(self._mark_parts)
        session.theme.changed.connect(self._mark_parts)
        session.view.style_changed.connect(self._show_style)
        session.text.changed.connect(self._show_size)
        self._show_style()
        self._show_size()
        self._mark_parts()
        self._clear_selection()

    def _share_selection(self) -> None:
        start, end = self.editor.selection
        self._session.view.select((start, end) if start < end else None)

    def _clear_selection(self) -> None:
        self._session.view.select(None)

    def _follow_selection(self) -> None:
        """A selection in a token view replaces the editor's own."""
        if self._session.view.selection != self.editor.selection and not self.editor.hasFocus():
            self.editor.deselect()
        self._highlight_hover()

    def _highlight_hover(self) -> None:
        view = self._session.view
        pointed = view.hover.chip if view.hover else view.mark
        selection = None if view.selection == self.editor.selection else view.selection
        self.editor.highlight(
            (pointed.start, pointed.end) if pointed else selection, self._session.theme.colours.selection
        )

    def _mark_parts(self) -> None:
        split = self._session.chunks.query.result
        self.editor.set_bands(split.bands if split else (), self._session.theme.colours.chips)

    def _show_style(self) -> None:
        if (
            style := f"#text {{ font-size: {round(14 * self._session.view.zoom)}px }}"
        ) != self.editor.styleSheet():
            self.editor.setStyleSheet(style)

    def _show_size(self) -> None:
        text = self._session.text
        characters = trn("{count} character", "{count:,} characters", text.characters)
        self._size.setText(f"{characters} · {trn('{count} byte', '{count:,} bytes', len(text.data))}")
        set_tip(self._size, self._size.text())
