"""What an export wrote, how it was checked, and the lines that load it."""

from PySide6.QtWidgets import QWidget

from tokstudio.formats.exporting import Export
from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import Label, titled
from tokstudio.gui.widgets.code_view import CodeView
from tokstudio.gui.widgets.dialogs import Dialog


class ExportedDialog(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, export: Export) -> None:
        super().__init__(parent, tr("Exported"), "\n".join(map(str, export.files)))
        self.verdict = Label(translate(export.verdict), "aside", wraps=True)
        self.code = CodeView(theme, tr("To load it in Python"), export.snippet)
        code = titled(self.code.accessibleName(), self.code)
        self.arrange(self.verdict, code, buttons=(self.code.copy_button,))
        lines = len(export.files) + export.snippet.count("\n")
        self.resize(780, 210 + 17 * lines + self.verdict.heightForWidth(740))
