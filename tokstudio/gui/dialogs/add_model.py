"""Choosing a published model: a preset, a name, a file or a folder."""

import os
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import Button, Label
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.table import ROW_HEIGHT, Cell, Column, Table
from tokstudio.hub.presets import PRESETS


class AddModelDialog(dialogs.Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        explanation = tr("Only its tokenizer is downloaded, once. None of your text is sent.")
        super().__init__(parent, tr("Add a model"), explanation)
        self._session = session
        theme = session.theme
        self.presets = Table(theme, tr("Models"))
        self.presets.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.presets.show_rows(
            [Column(tr("Model")), Column(tr("From"), stretches=True), Column(tr("Access"))],
            [
                [
                    Cell(preset.title, bold=True),
                    Cell(preset.source.partition(":")[2], colour="secondary"),
                    Cell(tr("Gated: needs your login"), colour="caution") if preset.is_gated else Cell(),
                ]
                for preset in PRESETS.values()
            ],
        )
        self.presets.setMinimumHeight(6 * ROW_HEIGHT)
        self.presets.doubleClicked.connect(self._add_named)
        self.name = QLineEdit(
            placeholderText=tr("A model above, an OpenAI model or encoding, or owner/model on Hugging Face")
        )
        self.presets.chosen.connect(lambda index: self.name.setText(list(PRESETS)[index]))
        self.mirror = QLineEdit(session.settings.hub_mirror)
        self.mirror.setPlaceholderText(
            os.environ.get("HF_ENDPOINT") or tr("None, or an address such as https://hf-mirror.com")
        )
        self.sends_token = QCheckBox(tr("Send my Hugging Face token to this mirror"))
        self.sends_token.setChecked(session.settings.mirror_gets_token)
        # Consent is for one server.
        self.mirror.textEdited.connect(lambda: self.sends_token.setChecked(False))
        form = QFormLayout()
        for title, field in ((tr("Name"), self.name), (tr("Hub mirror"), self.mirror)):
            field.setAccessibleName(title)
            form.addRow(Label(title, "secondary"), field)
        form.addRow("", self.sends_token)
        self.add_button = Button(theme, tr("Add"), role="primary").on_click(self._add_named)
        self.add_button.setEnabled(False)
        self.name.textChanged.connect(lambda text: self.add_button.setEnabled(bool(text.strip())))
        self.finished.connect(self._keep_mirror)
        self.file_button = Button(theme, tr("Open a file…")).on_click(
            lambda: self._choose(FileMode.ExistingFile)
        )
        folder = Button(theme, tr("Open a folder…")).on_click(lambda: self._choose(FileMode.Directory))
        self.arrange(self.presets, form, buttons=(self.file_button, folder), main=self.add_button)
        self.resize(640, 580)

    def _keep_mirror(self) -> None:
        self._session.settings.mirror_gets_token = self.sends_token.isChecked()
        address = self.mirror.text().strip().rstrip("/")
        self._session.settings.hub_mirror = (
            address if "://" in address or not address else f"https://{address}"
        )

    def _add_named(self) -> None:
        name = self.name.text().strip()
        self.accept()
        if os.path.lexists(name) and Path(name).is_absolute():
            self._session.add_model(Path(name))
        else:
            is_repository = name.startswith("http") or (
                name.count("/") == 1 and ":" not in name and name[0].isalnum()
            )
            self._session.add_model(f"hf:{name}" if is_repository else name)

    def _choose(self, mode: FileMode) -> None:
        session, window = self._session, self.parentWidget()
        assert window
        self.reject()
        dialogs.choose_to_open(
            window, session.settings, tr("Open a Tokenizer"), mode, lambda paths: session.add_model(paths[0])
        )
