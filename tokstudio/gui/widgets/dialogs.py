"""Dialogs that never block the event loop."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from tokstudio.gui.settings import Settings


def show(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def tell(parent: QWidget, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning) -> None:
    box = QMessageBox(icon, "tokstudio", "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    show(box)


def choose_to_open(
    parent: QWidget,
    settings: Settings,
    title: str,
    mode: QFileDialog.FileMode,
    chosen: Callable[[list[Path]], None],
) -> None:
    dialog = _file_dialog(parent, settings, title, chosen)
    dialog.setFileMode(mode)
    show(dialog)


def choose_to_save(
    parent: QWidget, settings: Settings, title: str, name: str, chosen: Callable[[Path], None]
) -> None:
    dialog = _file_dialog(parent, settings, title, lambda paths: chosen(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    if suffix := Path(name).suffix:
        dialog.setDefaultSuffix(suffix)
        dialog.setNameFilter(f"*{suffix}")
    dialog.selectFile(name)
    show(dialog)


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _file_dialog(
    parent: QWidget, settings: Settings, title: str, chosen: Callable[[list[Path]], None]
) -> QFileDialog:
    def accept(names: list[str]) -> None:
        settings.folder = str(Path(names[0]).parent)
        chosen([Path(name) for name in names])

    dialog = QFileDialog(parent.window(), title, settings.folder)
    dialog.resize(820, 500)
    dialog.filesSelected.connect(accept)
    return dialog
