"""Dialogs that never block the event loop."""

import functools
import operator
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QLayout,
    QLineEdit,
    QListView,
    QMessageBox,
    QPushButton,
    QWidget,
)

from tokstudio.gui.state.settings import Settings
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Label, column, row
from tokstudio.gui.widgets.install_button import InstallButton, install_command_in
from tokstudio.utils.errors import Message

Answer = QMessageBox.StandardButton
FileMode = QFileDialog.FileMode


class Dialog(QDialog):
    """A dialog with a heading and an explanation, above its content and a row of buttons."""

    def __init__(self, parent: QWidget, title: str, explanation: str = "") -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.heading = Label(title, "heading")
        self.explanation = Label(explanation, "secondary", wraps=True)
        self.close_button = QPushButton(tr("Close"), autoDefault=False)
        self.close_button.clicked.connect(self.reject)

    def arrange(
        self,
        *content: QWidget | QLayout,
        buttons: tuple[QPushButton, ...] = (),
        main: QPushButton | None = None,
    ) -> None:
        """`main` is the default button, which Return presses."""
        bottom = row(*buttons, STRETCH, self.close_button)
        for button in buttons:
            button.setAutoDefault(False)
        if main:
            self.close_button.setText(tr("Cancel"))
            bottom.addWidget(main)
            main.setDefault(True)
        top = column(self.heading, self.explanation, spacing=2)
        self.setLayout(column(top, *content, bottom, spacing=12, margins=(16,)))


class _FolderDialog(QFileDialog):
    """Accepts the name of a folder, whether it exists or not. No system's own dialog does both."""

    def __init__(self, parent: QWidget, title: str, folder: str) -> None:
        super().__init__(parent, title, folder)
        self.setOptions(
            QFileDialog.Option.DontUseNativeDialog
            | QFileDialog.Option.ShowDirsOnly
            | QFileDialog.Option.DontConfirmOverwrite
        )
        self.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        self.setLabelText(QFileDialog.DialogLabel.FileName, tr("Folder:"))

    def accept(self) -> None:
        if names := self.selectedFiles():
            self.filesSelected.emit(names)
            self.done(QDialog.DialogCode.Accepted)


def show(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def ask(parent: QWidget, text: str, actions: dict[Answer, Callable[[], object] | None]) -> None:
    """Offers a button for each answer, and runs the action of the one that is clicked."""

    def follow() -> None:
        if action := actions.get(box.standardButton(box.clickedButton())):
            action()

    box = _box(parent, text, QMessageBox.Icon.Question, functools.reduce(operator.or_, actions))
    box.finished.connect(follow)
    show(box)


def show_message(parent: QWidget, text: str) -> QMessageBox:
    show(box := _box(parent, text, QMessageBox.Icon.Warning, Answer.Ok))
    return box


def show_problem(parent: QWidget, problem: Message) -> None:
    box = _box(parent, translate(problem), QMessageBox.Icon.Warning, Answer.Ok)
    if install_command_in(problem):
        box.addButton(button := InstallButton(), QMessageBox.ButtonRole.ActionRole)
        button.offer(problem)
        box.setEscapeButton(Answer.Ok)
    show(box)


def _box(parent: QWidget, text: str, icon: QMessageBox.Icon, buttons: Answer) -> QMessageBox:
    box = QMessageBox(icon, "tokstudio", "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def choose_to_open(
    parent: QWidget,
    settings: Settings,
    title: str,
    mode: FileMode,
    chosen: Callable[[list[Path]], object],
    suffix: str = "",
) -> None:
    dialog = _file_dialog(parent, settings, title, chosen)
    dialog.setFileMode(mode)
    if suffix:
        dialog.setNameFilter(f"*{suffix}")
    show(dialog)


def choose_to_save(
    parent: QWidget, settings: Settings, title: str, name: str, chosen: Callable[[Path], object]
) -> None:
    dialog = _file_dialog(parent, settings, title, lambda paths: chosen(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    if suffix := Path(name).suffix:
        dialog.setDefaultSuffix(suffix)
        dialog.setNameFilter(f"*{suffix}")
    dialog.selectFile(name)
    show(dialog)


def choose_folder_to_save(
    parent: QWidget, settings: Settings, title: str, name: str, button: str, chosen: Callable[[Path], object]
) -> None:
    """Asks for a new or an existing folder. `button` is the text of the button that accepts it."""
    dialog = _file_dialog(parent, settings, title, lambda paths: chosen(paths[0]), _FolderDialog)
    dialog.setLabelText(QFileDialog.DialogLabel.Accept, button)
    dialog.selectFile(name)
    show(dialog)


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _file_dialog(
    parent: QWidget,
    settings: Settings,
    title: str,
    chosen: Callable[[list[Path]], object],
    kind: Callable[[QWidget, str, str], QFileDialog] = QFileDialog,
) -> QFileDialog:
    def accept(names: list[str]) -> None:
        settings.folder = str(Path(names[0]).parent)
        chosen([Path(name) for name in names])

    dialog = kind(parent.window(), title, settings.folder)
    dialog.resize(820, 500)
    dialog.filesSelected.connect(accept)
    typed, listed = dialog.findChild(QLineEdit, "fileNameEdit"), dialog.findChild(QListView, "listView")
    if typed and listed:
        # Qt's own dialog selects each folder that a typed path passes through, and takes those instead.
        typed.textChanged.connect(lambda: listed.clearSelection() if typed.isModified() else None)
    return dialog
