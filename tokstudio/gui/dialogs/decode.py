"""The dialog that decodes a pasted list of ids."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tokstudio.analysis.text.id_lists import parse_ids
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, row, titled
from tokstudio.gui.widgets.dialogs import Dialog
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.text_editor import TextEditor
from tokstudio.gui.widgets.text_page import shown_text
from tokstudio.gui.workers.query import Query
from tokstudio.project.panel import Panel
from tokstudio.project.text_buffer import TextBuffer
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import to_utf8

_CHARACTERS_SHOWN = 20_000


class DecodeDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, panel: Panel | None = None) -> None:
        super().__init__(
            parent, tr("Decode ids"), tr("Paste a list of ids, with commas or spaces between them.")
        )
        self._session = session
        self.picker = PanelPicker(session, tr("Tokenizer"))
        self.picker.pick(panel)
        self.ids = TextBuffer()
        editor, self.decoded = TextEditor(self.ids), QPlainTextEdit(readOnly=True)
        editor.setPlaceholderText("[9906, 11, 1268]")
        panes = row(titled(tr("IDs"), editor), titled(tr("Text"), self.decoded), spacing=12)
        self.problem = Label(role="problem", wraps=True)
        self.use_button = Button(session.theme, tr("Use as the text")).on_click(self._use)
        self.arrange(row(self.picker, STRETCH), panes, self.problem, buttons=(self.use_button,))
        self._text: Query[str] = Query(self, session.results_worker, self._show)
        self.ids.changed.connect(self._decode)
        self.picker.changed.connect(self._decode)
        self.finished.connect(self._text.stop)
        self._decode()
        self.resize(760, 380)
        editor.setFocus()

    def _decode(self) -> None:
        panel = self.picker.panel
        self._text.ask(_decoding(panel.tokenizer if panel else None, self.ids.data))

    def _show(self) -> None:
        text, problem = self._text.result or "", self._text.problem
        self.decoded.setPlainText(
            shown_text(text[:_CHARACTERS_SHOWN]) + "…" * (len(text) > _CHARACTERS_SHOWN)
        )
        self.problem.setText(translate(problem))
        self.use_button.setEnabled(bool(text))

    def _use(self) -> None:
        try:
            self._session.text.set(to_utf8(self._text.result or ""))
        except TokstudioError as error:
            self.problem.setText(translate(error.message))
        else:
            self.accept()


def _decoding(tokenizer: Tokenizer | None, ids: bytes) -> Work[str]:
    yield Progress(Stage.ENCODING)
    if tokenizer is None:
        raise TokstudioError("Add a tokenizer first.")
    return tokenizer.decode(parse_ids(ids.decode()))
