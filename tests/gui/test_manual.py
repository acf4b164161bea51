import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication

from tokstudio.gui.dialogs.manual import PAGES, ManualDialog


@pytest.fixture
def manual(studio):
    studio.choose("Help", "Manual")
    (manual,) = studio.dialogs(ManualDialog)
    return manual


def open_page(manual, name):
    manual.contents.setCurrentRow(list(PAGES).index(name))
    QApplication.processEvents()


def test_every_page_opens_and_fits_the_width(manual):
    texts = set()
    for name in PAGES:
        open_page(manual, name)
        texts.add(manual.page.toPlainText())
        assert manual.page.document().size().width() <= manual.page.viewport().width(), name
    assert len(texts) == len(PAGES) and min(map(len, texts)) > 500
    assert manual.contents.horizontalScrollBar().maximum() == 0


def test_a_picture_follows_the_width(manual):
    open_page(manual, "comparing.md")
    for width in (800, 1100):
        manual.resize(width, 600)
        QApplication.processEvents()
        kind = QTextDocument.ResourceType.ImageResource
        picture = manual.page.document().resource(kind, QUrl("pictures/compare.png"))
        assert 0 < manual.page.viewport().width() - picture.deviceIndependentSize().width() < 40


def test_a_command_stands_out_from_its_output_on_every_visit(manual):
    for name in ("comparing.md", "counting.md", "guide.md", "counting.md"):
        open_page(manual, name)
    command, output = map(manual.page.document().find, ("$ tokstudio count", "9 tokens in 1 file"))
    assert command.charFormat().font().bold() and not output.charFormat().font().bold()
    assert output.blockFormat().background().color().alpha() < 255


def test_a_link_opens_its_page_at_its_heading(manual):
    manual.page.setSource(QUrl("counting.md#check-a-budget-in-ci"))
    QApplication.processEvents()
    assert manual.contents.currentItem().text() == "Count a prompt or a folder"
    assert manual.page.cursorForPosition(QPoint(30, 8)).block().text() == "Check a budget in CI"
