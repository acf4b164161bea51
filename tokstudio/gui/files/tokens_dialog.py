"""One file's tokens. They are shown in a session of their own, so the project's text stays as it is."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from tokstudio.corpus.documents import open_document, utf8_or
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput, Mode, WorkspaceId
from tokstudio.gui.status_bar import StatusBar
from tokstudio.gui.tokens.grid import TokenGrid
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import ElidedLabel, column, row
from tokstudio.gui.widgets.panel_names import marked_name
from tokstudio.gui.widgets.segmented import SegmentedControl
from tokstudio.project.counted_files import FileChoice
from tokstudio.project.panel import Panel
from tokstudio.tokenizer.tokenizer import LONGEST_PASTED, EncodeOptions
from tokstudio.utils.display import one_line
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import to_utf8

_INSET = QSize(80, 80)
_MOST_SHOWN = LONGEST_PASTED // 8
"""In characters, which take up to four bytes each."""


def open_tokens(parent: QWidget, session: Session, path: Path) -> None:
    window = parent.window()
    session.tasks.run(
        _reading(path, session.project.counted.choice),
        lambda read: dialogs.show(FileTokensDialog(window, session, path, *read)),
        tr("Reading…"),
    )


class FileTokensDialog(dialogs.Dialog):
    def __init__(self, parent: QWidget, main: Session, path: Path, text: bytes, remark: str) -> None:
        super().__init__(parent, one_line(path.name, 80), remark)
        self.session = session = main.scratch_session()
        # Its threads must end with the window's, even if this dialog is still open.
        session.setParent(main.view_workers)
        session.view.set_workspace(WorkspaceId.COUNT)
        session.view.set_count_input(CountInput.FILES)
        session.view.set_mode(main.view.mode)
        session.view.set_show_spaces(main.view.show_spaces)
        session.analysis.set_options(EncodeOptions(special=main.analysis.options.special))
        session.warned.connect(main.warned)
        session.text.reset(text)
        for panel in main.panels.models_first:
            if panel.tokenizer:
                copy = Panel(marked_name(panel), panel.colour)
                copy.set_tokenizer(panel.tokenizer)
                session.panels.add(copy)
        self.grid = TokenGrid(session)
        modes = SegmentedControl(
            session.theme, {mode: tr(mode.value) for mode in Mode}, session.view.set_mode
        )
        modes.buttons[session.view.mode].setChecked(True)
        top = row(
            self.heading,
            (ElidedLabel(remark, "secondary"), 1),
            modes,
            self.close_button,
            spacing=12,
            margins=(0, 0, 12, 0),
        )
        body = column(top, (self.grid, 1), margins=(16, 12, 4, 8))
        self.setLayout(column((body, 1), StatusBar(session), spacing=0))
        self.resize(parent.window().size() - _INSET)
        self.finished.connect(self._end_session)

    def _end_session(self) -> None:
        self.session.close()
        self.session.setParent(self)


def _reading(path: Path, choice: FileChoice) -> Work[tuple[bytes, str]]:
    """The file's text, and a remark on how it differs from the text that was counted."""
    document, parts, size = open_document(path, utf8_or(choice.encoding, path), field=choice.field), [], 0
    remarks = [
        tr("Each record is on a new line here. The table counts each by itself.")
    ] * document.is_records
    for chunk in document.chunks():
        parts.append(chunk.text + "\n" * (document.is_records and chunk.ends_document))
        size += len(parts[-1])
        if size > _MOST_SHOWN:
            remarks.append(tr("Only the first {count:,} characters are shown.", count=_MOST_SHOWN))
            break
        yield Progress(Stage.READING, chunk.bytes_read, document.size)
    return to_utf8("".join(parts)[:_MOST_SHOWN]), " ".join([*remarks, *map(translate, document.notes)])
