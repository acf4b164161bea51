"""Gives a panel the chat template in a file that the user chooses."""

from PySide6.QtWidgets import QWidget

from tokstudio.gui.chat.template_file import read_template
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.project.panel import Panel


def choose_template(parent: QWidget, session: Session, panel: Panel) -> None:
    dialogs.choose_to_open(
        parent,
        session.settings,
        tr("Load Chat Template"),
        dialogs.FileMode.ExistingFile,
        lambda paths: session.tasks.run(read_template(paths[0]), panel.set_chat_template),
    )
