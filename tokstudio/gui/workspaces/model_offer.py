"""The line that offers published models, until the user adds one or dismisses it."""

from PySide6.QtWidgets import QWidget

from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import WorkspaceId
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import Button, ElidedLabel, icon_button, row
from tokstudio.project.panel import LoadedPanel


class ModelOffer(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        text = ElidedLabel(tr("See how GPT-4o, Llama or Qwen splits this text."), "secondary")
        self.add_button = Button(session.theme, tr("Add a real model"), role="link").on_click(
            lambda: dialogs.show(AddModelDialog(self.window(), session))
        )
        self.dismiss_button = icon_button(session.theme, "close", tr("Dismiss")).on_click(self._dismiss)
        self.setLayout(row(text, self.add_button, self.dismiss_button, spacing=4))
        session.panels.members_changed.connect(self._refresh)
        session.view.workspace_changed.connect(self._refresh)
        self._refresh()

    def _dismiss(self) -> None:
        self._session.settings.offers_models = False
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        has_model = any(isinstance(panel, LoadedPanel) for panel in session.panels)
        is_comparing = session.view.workspace is WorkspaceId.COMPARE
        self.setVisible(session.settings.offers_models and is_comparing and not has_model)
