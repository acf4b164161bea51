"""Gives a panel the chat template in a file that the user chooses."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.project.panel import Panel
from tokstudio.tokenizer.config import read_chat_template
from tokstudio.utils.progress import Progress, Stage, Work


def choose_template(parent: QWidget, session: Session, panel: Panel) -> None:
    dialogs.choose_to_open(
        parent,
        session.settings,
        tr("Load Chat Template"),
        dialogs.FileMode.ExistingFile,
        lambda paths: session.tasks.run(_reading(paths[0]), panel.set_chat_template),
    )


def _reading(path: Path) -> Work[str]:
    yield Progress(Stage.READING)
    return read_chat_template(path)
