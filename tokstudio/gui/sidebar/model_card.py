"""The card of a published model's tokenizer."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QMenu

from tokstudio.gui.sidebar.panel_card import PanelCard
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, in_frame, row, set_tip
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.fields import guard_wheel
from tokstudio.gui.widgets.menu_actions import add_action
from tokstudio.project.panel import LoadedPanel
from tokstudio.tokenizer.patterns import PATTERN_NAMES
from tokstudio.utils.errors import Message, Obstacle


class ModelCard(PanelCard[LoadedPanel]):
    def __init__(self, session: Session, panel: LoadedPanel) -> None:
        super().__init__(session, panel)
        self.pieces = Label()
        self._facts = in_frame(
            row(Label(tr("Vocabulary"), "secondary"), STRETCH, self.pieces, margins=(0, 0, 4, 4))
        )
        self.patterns = QComboBox(editable=True)
        self.patterns.setAccessibleName(tr("Splitting"))
        self.patterns.addItems(list(PATTERN_NAMES))
        self.patterns.setCurrentText(panel.pattern or "gpt-4")
        self.patterns.activated.connect(self._load)
        guard_wheel(self.patterns)
        self.load_button = Button(session.theme, tr("Load"), role="primary").on_click(self._load)
        self.file_button = Button(session.theme, tr("Open a file instead…")).on_click(self._choose_file)
        self._remedies = in_frame(row(self.file_button, STRETCH, self.load_button, margins=(0, 2, 0, 4)))
        self.stop_button.setText(tr("Cancel"))
        self.body.addWidget(self._facts)
        self.footer.addWidget(self.patterns)
        self.footer.addWidget(self._remedies)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        panel = self._panel
        set_tip(self._name, str(panel.source))
        self._facts.setVisible(panel.tokenizer is not None)
        if panel.tokenizer:
            self.pieces.setText(tr("{size:,}, fixed", size=panel.tokenizer.vocab_size))
        self.patterns.setVisible(panel.needs_pattern)
        self._remedies.setVisible(panel.needs_work)

    def remarks(self) -> str:
        tokenizer = self._panel.tokenizer
        return "\n".join(map(translate, tokenizer.spec.warnings if tokenizer else ()))

    def add_actions(self, menu: QMenu) -> None:
        obstacle = Obstacle(Message("it is loading")) if self._panel.is_busy else None
        add_action(menu, tr("Load Again"), self._load, obstacle)

    def _load(self) -> None:
        if self._panel.needs_pattern:
            self._panel.pattern = self.patterns.currentText()
        self._session.loader.load(self._panel)

    def _choose_file(self) -> None:
        def take(paths: list[Path]) -> None:
            panel.source, panel.pattern, panel.needs_pattern = paths[0], None, False
            session.loader.load(panel)

        session, panel = self._session, self._panel
        dialogs.choose_to_open(self, session.settings, tr("Open a Tokenizer"), FileMode.ExistingFile, take)
