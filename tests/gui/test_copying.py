"""Copy as Command and Copy as Python on a card."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from tests.gui.studio import CORPUS, click


def test_the_copied_python_trains_the_same_vocabulary(studio):
    panel = studio.add("unigram")
    studio.choose_on_card(panel, "Copy as Python")
    studio.settle()
    exec(QGuiApplication.clipboard().text(), names := {})
    assert names["tokenizer"].spec.vocabulary.pieces == panel.tokenizer.spec.vocabulary.pieces


def test_a_command_asks_for_a_file_for_the_pasted_text(studio, tmp_path):
    studio.choose_on_card(studio.add("bpe"), "Copy as Command")
    (question,) = studio.dialogs(QMessageBox)
    click(question.button(QMessageBox.StandardButton.Save))
    studio.pick_file(path := tmp_path / "mine.txt")
    assert path.read_bytes() == CORPUS.encode()
    assert "mine.txt" in QGuiApplication.clipboard().text()
