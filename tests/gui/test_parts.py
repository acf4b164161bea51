import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import tokstudio
from tests.gui.studio import click, click_cell, column_of, type_into

TEXT = "分词器把句子切成小块。👍 The lower tower is slower.\n\nA quick brown fox jumps. The dog sleeps.\n" * 2


@pytest.fixture
def pane(studio):
    studio.add("byte-bpe")
    studio.show_text(TEXT)
    studio.choose("Tokenizers", "Split to Fit")
    pane = studio.window.workspace.parts_pane
    type_into(pane.max_tokens, "20")
    studio.settle()
    return pane


def marked(studio):
    texts = (mark.cursor.selection().toPlainText() for mark in studio.editor.extraSelections())
    return list(filter(None, texts))


def test_parts_are_marked_listed_copied_and_saved(studio, pane, tmp_path):
    tokenizer = pane.picker.panel.tokenizer
    parts = tokstudio.chunk(tokenizer, TEXT, 20)
    assert len(parts) > 2 and marked(studio) == parts
    assert column_of(pane.table, "Tokens") == [str(tokenizer.count(part)) for part in parts]
    click_cell(pane.table, 1)
    assert marked(studio)[-1] == parts[1]
    QTest.keyClick(pane.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QGuiApplication.clipboard().text() == parts[1]
    click(pane.copy_all_button)
    studio.settle()
    lines = QGuiApplication.clipboard().text()
    assert [json.loads(line)["text"] for line in lines.splitlines()] == parts
    studio.choose("As JSON Lines", menu=pane.save_button.menu())
    studio.pick_file(tmp_path / "parts.jsonl")
    assert (tmp_path / "parts.jsonl").read_bytes().decode() == lines
    for name in ("parts", "parts-2"):
        studio.choose("As One File Each", menu=pane.save_button.menu())
        studio.pick_file(tmp_path)
        assert [file.read_bytes().decode() for file in sorted((tmp_path / name).iterdir())] == parts


def test_marks_never_outlive_the_text_or_the_settings_that_they_are_of(studio, pane):
    click_cell(pane.table, 1)
    QTest.keyClicks(studio.editor, "x")
    assert marked(studio) == [] and not pane.save_button.isEnabled()
    click(pane.job.stop_button)
    studio.settle()
    assert marked(studio) == [] and pane.notice.text() == "Stopped."
    click(pane.job.again_button)
    studio.settle()
    text, count = studio.session.text.data.decode(), len(pane.table.rows)
    assert "".join(marked(studio)) == text != TEXT
    type_into(pane.overlap, "8")
    studio.settle()
    assert "".join(marked(studio)) == text and len(marked(studio)) > count
    type_into(pane.overlap, "20")
    studio.settle()
    assert marked(studio) == [] and "from 0 to 19, not 20" in pane.notice.text()
    type_into(pane.overlap, "0")
    studio.settle()
    click(studio.window.workspace.input_switch.split_switch)
    assert marked(studio) == [] and studio.grid.isVisible() and not pane.isVisible()


def test_marks_follow_a_long_text_as_it_scrolls(studio, pane):
    type_into(pane.max_tokens, "200")
    studio.session.text.set((TEXT * 120 + "The end.").encode())
    studio.settle()
    assert not marked(studio)[-1].endswith("The end.")
    studio.editor.scroll_to(len(studio.session.text.data))
    assert marked(studio)[-1].endswith("The end.")
