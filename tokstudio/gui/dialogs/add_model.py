"""Choosing published models: presets, a name, files or a folder."""

import os
import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from tokstudio.gui.dialogs.model_table import ModelTable
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import WorkspaceId
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import Button, ElidedLabel, column, labelled, row
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.fields import text_field
from tokstudio.gui.widgets.parsing import parse_path
from tokstudio.gui.workers.query import Query
from tokstudio.hub.loading import cached_presets
from tokstudio.hub.presets import PRESETS, search_presets
from tokstudio.project.panel import TrainingPanel
from tokstudio.utils.display import one_line


class AddModelDialog(dialogs.Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        explanation = tr("Only their tokenizers are downloaded, once. None of your text is sent.")
        super().__init__(parent, tr("Add models"), explanation)
        self._session = session
        self._checked: list[str] = []
        theme = session.theme
        self.name = text_field(
            tr("Name"), tr("Search, or type an OpenAI model, owner/model on Hugging Face, or a path")
        )
        self.name.textChanged.connect(self._search)
        self.models = ModelTable(theme)
        self.models.toggled.connect(self._toggle)
        self.models.typed.connect(self._start_search)
        self.models.chosen.connect(self._show_choice)
        self.models.doubleClicked.connect(self._add_with_current)
        self.summary = ElidedLabel(role="secondary")
        self.hides_samples = QCheckBox(tr("Hide the tokenizers that were trained on the sample"), self)
        workspace = session.view.workspace
        is_offered = workspace in (WorkspaceId.COMPARE, WorkspaceId.COUNT) and bool(session.sample_panels)
        self.hides_samples.setChecked(is_offered and workspace is WorkspaceId.COUNT)
        self.hides_samples.setVisible(is_offered)
        example = os.environ.get("HF_ENDPOINT") or tr("None, or an address such as https://hf-mirror.com")
        self.mirror = text_field(tr("Hub mirror"), example, session.settings.hub_mirror)
        self.sends_token = QCheckBox(tr("Send my Hugging Face token to this mirror"))
        self.sends_token.setChecked(session.settings.mirror_gets_token)
        # Consent is for one server.
        self.mirror.textEdited.connect(lambda: self.sends_token.setChecked(False))
        self.add_button = Button(theme, tr("Add"), role="primary").on_click(self._add)
        self.finished.connect(self._keep_mirror)
        self.file_button = Button(theme, tr("Open files…")).on_click(
            lambda: self._choose(FileMode.ExistingFiles)
        )
        folder = Button(theme, tr("Open a folder…")).on_click(lambda: self._choose(FileMode.Directory))
        self.arrange(
            column(self.name, self.models, self.summary, self.hides_samples),
            row(*labelled(self.mirror), self.sends_token),
            buttons=(self.file_button, folder),
            main=self.add_button,
        )
        self._cached: Query[set[str]] = Query(self, session.results_worker, self._show_models)
        self._cached.ask(cached_presets())
        self.finished.connect(self._cached.stop)
        self._show_models()
        self.resize(860, 620)
        self.name.setFocus()

    @property
    def chosen(self) -> list[str]:
        """The checked models and a name that was typed in full, or else the current row."""
        current = self.models.current
        if current and current not in self._checked and not (self._checked and current in PRESETS):
            return [*self._checked, current]
        return self._checked

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.focusWidget() is self.name:
            self.models.setFocus()
            self.models.selectRow(0)
        else:
            super().keyPressEvent(event)

    def _show_models(self) -> None:
        text = self.name.text().strip()
        names = search_presets(text)
        if not text:
            names = [name for name in self._checked if name not in PRESETS] + names
        elif not names or re.search(r"[/\\:]", text):
            names.insert(0, text)
        self.models.show_models(names, self._checked, self._cached.result or ())
        self._show_choice()

    def _show_choice(self) -> None:
        titles = [PRESETS[name].title if name in PRESETS else one_line(name) for name in self.chosen]
        hint = tr("Click the models to add, or check them with Space.")
        self.summary.setText(tr("To add: {names}", names=", ".join(titles)) if titles else hint)
        self.add_button.setEnabled(bool(titles))
        self.add_button.setText(tr("Add {count} models", count=len(titles)) if titles[1:] else tr("Add"))

    def _search(self, text: str) -> None:
        self._show_models()
        if text.strip():
            self.models.selectRow(0)

    def _start_search(self, text: str) -> None:
        self.name.setFocus()
        self.name.setText(text)

    def _toggle(self, name: str) -> None:
        if name in self._checked:
            self._checked.remove(name)
        else:
            self._checked.append(name)
        self._show_models()

    def _keep_mirror(self) -> None:
        self._session.settings.mirror_gets_token = self.sends_token.isChecked()
        address = self.mirror.text().strip().rstrip("/")
        self._session.settings.hub_mirror = (
            address if "://" in address or not address else f"https://{address}"
        )

    def _add_with_current(self) -> None:
        if (current := self.models.current) and current not in self._checked:
            self._checked.append(current)
        self._add()

    def _add(self) -> None:
        names, hide = self.chosen, self._panels_to_hide
        self.accept()
        self._session.add_models(map(_source_of, names), hide)

    @property
    def _panels_to_hide(self) -> list[TrainingPanel]:
        return self._session.sample_panels if self.hides_samples.isChecked() else []

    def _choose(self, mode: FileMode) -> None:
        """The files are added together with the checked models."""

        def add(paths: list[Path]) -> None:
            session.add_models((*map(_source_of, checked), *paths), hide)

        hide = self._panels_to_hide
        session, window, checked = self._session, self.parentWidget(), self._checked
        assert window
        self.reject()
        dialogs.choose_to_open(window, session.settings, tr("Open a Tokenizer"), mode, add)


def _source_of(name: str) -> str | Path:
    if os.path.lexists(path := Path(parse_path(name))) and path.is_absolute():
        return path
    is_repository = name.startswith("http") or (
        name.count("/") == 1 and ":" not in name and name[0].isalnum()
    )
    return f"hf:{name}" if is_repository else name
