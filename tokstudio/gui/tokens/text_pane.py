"""The editor of the text, under the controls for how its tokens are shown."""

import functools

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QWidget

from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import Mode
from tokstudio.gui.tokens.dropout_bar import DropoutBar
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, ElidedLabel, Label, column, in_frame, row, set_tip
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
        self._size = ElidedLabel(role="secondary")
        self.modes = {mode: Button(session.theme, tr(mode.value)) for mode in Mode}
        group = QButtonGroup(self)
        for mode, button in self.modes.items():
            button.setCheckable(True)
            button.on_click(functools.partial(session.view.set_mode, mode))
            group.addButton(button)
        self._spaces = QCheckBox(tr("Show spaces"))
        self._spaces.clicked.connect(session.view.set_show_spaces)
        opener = Button(session.theme, tr("Open…"), "file", "flat").on_click(
            lambda: choose_text_file(self, session)
        )
        segments = in_frame(row(*self.modes.values(), spacing=0, margins=(2,)), "segments")
        self.dropout = DropoutBar(session)
        self.dropout_switch = QCheckBox(tr("Dropout"))
        set_tip(self.dropout_switch, tr("Segment at random, as in subword regularization."))
        self.dropout_switch.toggled.connect(self.dropout.switch)
        self._differences = QCheckBox(tr("Mark differences"))
        self._differences.clicked.connect(session.differences.switch)
        session.differences.changed.connect(self._show_style)
        switches = (self._differences, self._spaces, self.dropout_switch)
        header = row(
            Label(tr("Text"), "heading"), self._size, opener, STRETCH, segments, *switches, spacing=14
        )
        self.setLayout(column(header, self.editor, self.dropout))
        self.editor.files_dropped.connect(session.open_text)
        self.editor.refused.connect(session.warn)
        self.editor.caret_moved.connect(session.view.caret_moved)
        self.editor.scrolled.connect(session.view.editor_scrolled)
        session.view.tokens_scrolled.connect(self.editor.scroll_to)
        session.view.hover_changed.connect(self._highlight_hover)
        session.view.mark_changed.connect(self._highlight_hover)
        session.view.style_changed.connect(self._show_style)
        session.text.changed.connect(self._show_size)
        self._show_style()
        self._show_size()

    def _highlight_hover(self) -> None:
        view = self._session.view
        pointed = view.hover.chip if view.hover else view.mark
        self.editor.highlight(pointed and (pointed.start, pointed.end), self._session.theme.colours.selection)

    def _show_style(self) -> None:
        self.modes[self._session.view.mode].setChecked(True)
        if (
            style := f"#text {{ font-size: {round(14 * self._session.view.zoom)}px }}"
        ) != self.editor.styleSheet():
            self.editor.setStyleSheet(style)
        self._spaces.setChecked(self._session.view.show_spaces)
        # The checkbox is visible while chips are faded, to show why.
        self._differences.setChecked(self._session.differences.is_on)
        self._differences.setVisible(self._session.differences.is_on)

    def _show_size(self) -> None:
        text = self._session.text
        characters = trn("{count} character", "{count:,} characters", text.characters)
        self._size.setText(f"{characters} · {trn('{count} byte', '{count:,} bytes', len(text.data))}")
