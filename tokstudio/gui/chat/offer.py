"""The line that offers to count the text as a chat, when it looks like a request."""

from PySide6.QtWidgets import QWidget

from tokstudio.gui.chat.document import looks_like_request
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput, WorkspaceId
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import Button, Label, row


class ChatOffer(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        text = Label(tr("This looks like a chat request."), "secondary", wraps=True)
        self.button = Button(session.theme, tr("Count as a chat"), role="link").on_click(self._accept)
        self.setLayout(row((text, 1), self.button, spacing=4))
        session.text.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.setVisible(not self._session.is_lesson and looks_like_request(self._session.text.data))

    def _accept(self) -> None:
        session = self._session
        session.set_chat(session.text.data)
        session.view.set_count_input(CountInput.CHAT)
        session.view.set_workspace(WorkspaceId.COUNT)
