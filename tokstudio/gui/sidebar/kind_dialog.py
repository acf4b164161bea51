"""Asks how to read files that have several plausible readings."""

import functools
from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from tokstudio.corpus.kinds import KINDS, Doubt
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import Label
from tokstudio.gui.widgets.dialogs import Dialog
from tokstudio.gui.widgets.text_page import shown_text
from tokstudio.utils.display import one_line

_PREVIEW_CHARACTERS = 2000


class KindDialog(Dialog):
    def __init__(self, parent: QWidget, doubts: list[Doubt], answer: Callable[[str | None], object]) -> None:
        first, *others = doubts
        super().__init__(parent, tr("How Should This File Be Read?"), translate(first.reason))
        self._chosen: str | None = None
        preview = QPlainTextEdit(shown_text(first.start[:_PREVIEW_CHARACTERS]), readOnly=True)
        preview.setAccessibleName(tr("Preview"))
        preview.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        content: list[QWidget] = [preview]
        if others:
            names = one_line(", ".join(doubt.path.name for doubt in others), 200)
            content.append(Label(tr("The answer also applies to: {names}", names=names), wraps=True))
        self.buttons = {kind: QPushButton(tr(KINDS[kind])) for kind in first.kinds}
        for kind, button in self.buttons.items():
            button.clicked.connect(functools.partial(self._choose, kind))
        self.arrange(*content, buttons=tuple(self.buttons.values()))
        self.close_button.setText(tr("Leave Out"))
        self.finished.connect(lambda: answer(self._chosen))
        self.resize(520, 340)

    def _choose(self, kind: str) -> None:
        self._chosen = kind
        self.accept()
