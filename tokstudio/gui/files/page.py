"""The files that the Count workspace counts."""

from PySide6.QtWidgets import QWidget

from tokstudio.gui.state.session import Session


class FilesPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
