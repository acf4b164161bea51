"""The manual, from the package's own files."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextFormat
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import row
from tokstudio.gui.widgets.dialogs import Dialog
from tokstudio.utils import paths
from tokstudio.utils.errors import phrase

PAGES = {
    "guide.md": phrase("Guide"),
    "counting.md": phrase("Count a prompt or a folder"),
    "comparing.md": phrase("Compare models"),
    "learning.md": phrase("Learn an algorithm"),
    "choosing.md": phrase("Choose an algorithm, a split and a size"),
    "shipping.md": phrase("Train and ship a tokenizer"),
    "chinese-for-llama.md": phrase("Add Chinese to a tokenizer, or shrink one"),
    "datasets.md": phrase("Prepare a data set"),
    "algorithms.md": phrase("Algorithms"),
    "formats.md": phrase("Formats"),
    "reference.md": phrase("Command line and API"),
    "performance.md": phrase("Performance"),
}


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.explanation.hide()
        self._files = [_translated(name) for name in PAGES]
        self.contents, self.page = QListWidget(), QTextBrowser()
        self.contents.setObjectName("outline")
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.setFixedWidth(220)
        self.contents.addItems([tr(PAGES[name]) for name in PAGES])
        self.page.setObjectName("boxed")
        self.page.setAccessibleName(tr("Manual"))
        self.page.setOpenExternalLinks(True)
        self.page.document().setDocumentMargin(16)
        self.page.sourceChanged.connect(self._follow_page)
        self.contents.currentRowChanged.connect(self._open)
        self.contents.setCurrentRow(0)
        self.arrange(row(self.contents, self.page, spacing=12))
        self.resize(min(980, parent.width() - 60), parent.height() - 80)

    def _open(self, index: int) -> None:
        if self.page.source().fileName() != self._files[index]:
            self.page.setSource(QUrl.fromLocalFile(paths.manual_folder() / self._files[index]))

    def _follow_page(self, address: QUrl) -> None:
        if address.fileName() in self._files:
            self.contents.setCurrentRow(self._files.index(address.fileName()))
        document = self.page.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            _add_margins(QTextCursor(block))
            # Qt gives Markdown's headings no anchors.
            if (
                block.blockFormat().headingLevel()
                and block.text().lower().replace(" ", "-") == address.fragment()
            ):
                top = document.documentLayout().blockBoundingRect(block).top()
                self.page.verticalScrollBar().setValue(round(top))


def _translated(name: str) -> str:
    """The page in the window's language, if it exists. Each translation gives the suffix of its pages."""
    candidate = name.replace(".md", tr(".md"))
    return candidate if (paths.manual_folder() / candidate).exists() else name


def _add_margins(block: QTextCursor) -> None:
    """Qt renders Markdown with almost no space between blocks."""
    shape = block.blockFormat()
    if block.currentTable() or shape.hasProperty(QTextFormat.Property.BlockCodeLanguage):
        return
    shape.setTopMargin(20 if shape.headingLevel() else 3 if block.currentList() else 10)
    shape.setBottomMargin(3 if block.currentList() else 10)
    block.setBlockFormat(shape)
