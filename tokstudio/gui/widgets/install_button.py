"""The button that copies the command which installs a missing extra."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton, QSizePolicy

from tokstudio.gui.translation import tr
from tokstudio.utils.errors import Message


def install_command_in(message: Message | None) -> str:
    """The command that this message, or one inside it, tells the user to run. Empty if there is none."""
    values = message.values if message else {}
    inner = (install_command_in(value) for value in values.values() if isinstance(value, Message))
    return str(values.get("command") or next(filter(None, inner), ""))


class InstallButton(QPushButton):
    """Hidden until it is offered a problem that names a command."""

    def __init__(self) -> None:
        super().__init__(autoDefault=False)
        self._command = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setText(tr("Copy the install command"))
        self.setAccessibleName(self.text())
        self.clicked.connect(lambda: QGuiApplication.clipboard().setText(self._command))
        self.hide()

    def offer(self, problem: Message | None) -> None:
        self._command = install_command_in(problem)
        self.setVisible(bool(self._command))
