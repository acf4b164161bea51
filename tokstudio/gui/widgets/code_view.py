"""Read-only Python code, and the button that copies it."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import Button


class CodeView(QPlainTextEdit):
    """The caller places `copy_button` in its own layout."""

    def __init__(self, theme: Theme, name: str, code: str = "") -> None:
        super().__init__(code.rstrip(), readOnly=True, tabChangesFocus=True)
        self.setObjectName("code")
        self.setAccessibleName(name)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.copy_button = Button(theme, tr("Copy the code")).on_click(self._copy_all)

    def _copy_all(self) -> None:
        # toPlainText would change a no-break space, in a path or a token, to a plain one.
        QGuiApplication.clipboard().setText(self.document().toRawText().replace("\u2029", "\n") + "\n")
