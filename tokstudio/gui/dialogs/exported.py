"""What an export wrote, how it was checked, and the lines that load it."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tokstudio.formats.exporting import Export
from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import Button, Label, titled
from tokstudio.gui.widgets.dialogs import Dialog


class ExportedDialog(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, export: Export) -> None:
        super().__init__(parent, tr("Exported"), "\n".join(map(str, export.files)))
        self.verdict = Label(translate(export.verdict), "aside", wraps=True)
        self.code = QPlainTextEdit(export.snippet.rstrip(), readOnly=True)
        self.code.setObjectName("code")
        self.code.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        copy = Button(theme, tr("Copy the code")).on_click(
            lambda: QGuiApplication.clipboard().setText(export.snippet)
        )
        self.arrange(self.verdict, titled(tr("To load it in Python"), self.code), buttons=(copy,))
        lines = len(export.files) + export.snippet.count("\n")
        self.resize(780, 210 + 17 * lines + self.verdict.heightForWidth(740))
