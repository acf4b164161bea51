"""Pairs a dev file with each source of the corpus."""

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QPushButton, QWidget

from tokstudio.corpus.languages import MOST_LANGUAGES, DevText, languages_of
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate, trn
from tokstudio.gui.widgets.basics import ElidedLabel, Label, form_layout, row, scroll_area, set_tip
from tokstudio.gui.widgets.dialogs import Dialog, choose_to_open, show
from tokstudio.utils.display import one_line

Setter = Callable[[tuple[DevText, ...]], object]


class DevTextsButton(QPushButton):
    def __init__(self, session: Session, texts: tuple[DevText, ...], set_value: Setter) -> None:
        super().__init__()
        self._set_value = set_value
        self._show_texts(texts)
        self.clicked.connect(lambda: show(DevTextsDialog(self, session, self._texts, self._take)))

    def _take(self, texts: tuple[DevText, ...]) -> None:
        self._show_texts(texts)
        self._set_value(texts)

    def _show_texts(self, texts: tuple[DevText, ...]) -> None:
        self._texts = texts
        self.setText(trn("{count} text…", "{count:,} texts…", len(texts)) if texts else tr("Choose…"))


class DevTextsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, texts: tuple[DevText, ...], take: Setter) -> None:
        explanation = tr(
            "Each source is a language. Choose a file for each, all translations of one text. Each merge "
            "goes to the language whose file takes the most tokens."
        )
        super().__init__(parent, tr("Dev texts"), explanation)
        self._session = session
        names = [
            name if isinstance(name, str) else translate(name)
            for name, _ in languages_of(session.corpus.corpus)[:MOST_LANGUAGES]
        ]
        self._texts: dict[int, DevText] = dict(enumerate(texts[: len(names)]))
        self._labels = [ElidedLabel() for _ in names]
        self.choose_buttons = [QPushButton(tr("Choose…"), autoDefault=False) for _ in names]
        form = form_layout(16, 6)
        for index, (name, button) in enumerate(zip(names, self.choose_buttons, strict=True)):
            title = tr("Dev text for {name}", name=name)
            button.setAccessibleName(title)
            button.clicked.connect(functools.partial(self._choose, index, title))
            form.addRow(Label(one_line(name, 30), "secondary"), row((self._labels[index], 1), button))
        self.use_button, self.clear_button = QPushButton(tr("Use These")), QPushButton(tr("Use None"))
        self.use_button.clicked.connect(lambda: take(tuple(self._texts[i] for i in range(len(names)))))
        self.clear_button.clicked.connect(lambda: take(()))
        for button in (self.use_button, self.clear_button):
            button.clicked.connect(self.accept)
        self.arrange(scroll_area(form), buttons=(self.clear_button,), main=self.use_button)
        self.resize(560, 140 + 34 * min(len(names), 10))
        self._refresh()

    def pair(self, index: int, paths: list[Path]) -> None:
        self._texts[index] = paths[0]
        self._refresh()

    def _choose(self, index: int, title: str, _checked: bool = False) -> None:
        mode = QFileDialog.FileMode.ExistingFile
        choose_to_open(self, self._session.settings, title, mode, functools.partial(self.pair, index))

    def _refresh(self) -> None:
        for index, label in enumerate(self._labels):
            text = self._texts.get(index, tr("No file yet"))
            label.setText(
                str(Path(*text.parts[-2:])) if isinstance(text, Path) else one_line("".join(text), 80)
            )
            set_tip(label, str(text) if isinstance(text, Path) else "")
        self.use_button.setEnabled(0 < len(self._texts) == len(self._labels))
