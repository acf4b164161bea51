"""The manual, from the package's own files."""

import re

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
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
    "choosing.md": phrase("Choose a tokenizer"),
    "shipping.md": phrase("Train and ship a tokenizer"),
    "chinese-for-llama.md": phrase("Add a language, or shrink a vocabulary"),
    "datasets.md": phrase("Prepare a data set"),
    "algorithms.md": phrase("Algorithms"),
    "formats.md": phrase("Formats"),
    "reference.md": phrase("Command line and API"),
    "performance.md": phrase("Performance"),
}
_MARGIN = 16
_CODE_FONTS = ["Noto Sans Mono", "DejaVu Sans Mono", "Menlo", "Consolas", "monospace"]
# Translucent greys suit both themes.
_SHADE, _LINE = QColor(128, 128, 140, 28), QColor(128, 128, 140, 70)


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.explanation.hide()
        self._files = [_translated(name) for name in PAGES]
        self.contents, self.page = QListWidget(), ManualPage()
        self.contents.setObjectName("outline")
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.addItems([tr(PAGES[name]) for name in PAGES])
        self.contents.ensurePolished()
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 8)
        self.page.sourceChanged.connect(self._follow_page)
        self.contents.currentRowChanged.connect(self._open)
        self.contents.setCurrentRow(0)
        self.arrange(row(self.contents, self.page, spacing=12))
        self.resize(min(1160, parent.width() - 60), parent.height() - 80)

    def _open(self, index: int) -> None:
        self.page.setSource(QUrl.fromLocalFile(paths.manual_folder() / self._files[index]))

    def _follow_page(self, address: QUrl) -> None:
        if address.fileName() in self._files:
            with QSignalBlocker(self.contents):  # Opening the page again would lose the link's heading.
                self.contents.setCurrentRow(self._files.index(address.fileName()))


class ManualPage(QTextBrowser):
    """Styles Qt's bare Markdown, and fits its pictures to the width."""

    def __init__(self) -> None:
        super().__init__(openExternalLinks=True)
        self.setObjectName("boxed")
        self.setAccessibleName(tr("Manual"))
        # If it came and went, the pictures would change their size with it.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._pictures: dict[str, QImage] = {}
        self.sourceChanged.connect(self._show_source)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_pictures()
        super().resizeEvent(event)

    def _show_source(self, address: QUrl) -> None:
        document = self.document()
        # A link within a page keeps the document, which is styled already.
        if document.rootFrame().frameFormat().leftMargin() != _MARGIN:
            names = re.findall(r"!\[.*?\]\((.+?)\)", document.toMarkdown(), re.DOTALL)
            self._pictures = {name: QImage(paths.manual_folder() / name) for name in names}
            self._fit_pictures()
            _style(document)
        self.scrollToAnchor(address.fragment())

    def _fit_pictures(self) -> None:
        """Qt's own scaling would make the text in a screenshot jagged."""
        ratio, room = self.devicePixelRatio(), self.viewport().width() - 2 * _MARGIN - 2
        for name, picture in self._pictures.items():
            width = round(min(room, picture.width()) * ratio)
            fitted = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            fitted.setDevicePixelRatio(ratio)
            address = self.document().baseUrl().resolved(QUrl(name))
            self.document().addResource(QTextDocument.ResourceType.ImageResource, address, fitted)


def anchor_of(heading: str) -> str:
    """The name that GitHub gives a heading in links. Qt gives it none."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _translated(name: str) -> str:
    """The page in the window's language, if it exists. Each translation gives the suffix of its pages."""
    candidate = name.replace(".md", tr(".md"))
    return candidate if (paths.manual_folder() / candidate).exists() else name


def _blocks(document: QTextDocument) -> list[QTextBlock]:
    return [document.findBlockByNumber(number) for number in range(document.blockCount())]


def _style(document: QTextDocument) -> None:
    edit = QTextCursor(document)
    edit.beginEditBlock()  # Lays the page out once, at the end.
    root = document.rootFrame().frameFormat()
    root.setMargin(_MARGIN)
    document.rootFrame().setFrameFormat(root)
    for block in _blocks(document):
        if _is_code(block):
            _style_code(block)
        elif not QTextCursor(block).currentTable():
            _add_margins(block)
        if block.blockFormat().headingLevel():
            anchor = QTextCharFormat()
            anchor.setAnchor(True)
            anchor.setAnchorNames([anchor_of(block.text())])
            _format_text(block, anchor)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _style_table(frame)
    edit.endEditBlock()


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _style_code(line: QTextBlock) -> None:
    """Shades a line of code and wraps it. A command is bold, to set it apart from its output."""
    shape, letters = line.blockFormat(), QTextCharFormat()
    shape.setBackground(_SHADE)
    shape.setNonBreakableLines(False)
    shape.setTextIndent(8)
    language = QTextFormat.Property.BlockCodeLanguage
    is_last = line.next().blockFormat().stringProperty(language) != shape.stringProperty(language)
    shape.setTopMargin(0)
    shape.setBottomMargin(10 if is_last else 0)
    QTextCursor(line).setBlockFormat(shape)
    letters.setFontFamilies(_CODE_FONTS)
    letters.setProperty(QTextFormat.Property.FontPixelSize, 12)
    letters.setFontWeight(700 if line.text().startswith("$ ") else 400)
    _format_text(line, letters)


def _format_text(block: QTextBlock, letters: QTextCharFormat) -> None:
    cursor = QTextCursor(block)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(letters)


def _style_table(table: QTextTable) -> None:
    shape = table.format()
    shape.setBorderCollapse(True)
    shape.setBorder(1)
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderBrush(_LINE)
    shape.setTopMargin(10)
    shape.setCellSpacing(0)
    shape.setCellPadding(5)
    table.setFormat(shape)


def _add_margins(block: QTextBlock) -> None:
    """Qt renders Markdown with almost no space between blocks."""
    shape = block.blockFormat()
    shape.setTopMargin(20 if shape.headingLevel() else 3 if block.textList() else 10)
    shape.setBottomMargin(3 if block.textList() else 10)
    QTextCursor(block).setBlockFormat(shape)
