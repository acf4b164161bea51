import random

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QFontDatabase, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.studio import CONTROL, PLAIN, turn_wheel
from tokstudio.gui.widgets.text_editor import TextEditor
from tokstudio.gui.widgets.text_page import WHOLE_TEXT, for_qt
from tokstudio.project.text_buffer import TextBuffer
from tokstudio.tokenizer.tokenizer import LONGEST_PASTED

Key = Qt.Key
SHIFT = Qt.KeyboardModifier.ShiftModifier
AWKWARD = "\ufeffa\r\nb\xa0c\u2028d\u2029e\0f😀g\ufffc\r"
PARTS = [
    "a",
    "a",
    "word ",
    " ",
    "\n",
    "\r\n",
    "\r",
    "␍",
    "\xa0",
    "\u2028",
    "\ufeff",
    "\0",
    "😀",
    "𠀀",
    "略",
    "\t",
]
LINES = "".join(f"line {number} 略\r\n" for number in range(20_000))


@pytest.fixture
def edit(qtbot):
    def open_editor(text):
        buffer = TextBuffer(text.encode())
        editor = TextEditor(buffer)
        qtbot.addWidget(editor)
        editor.resize(600, 200)
        editor.show()
        return editor, buffer

    return open_editor


def compose(editor, preedit="", commit=""):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(commit)
    QApplication.sendEvent(editor, event)


def paste(editor, text):
    QApplication.clipboard().setText(for_qt(text))
    QTest.keyClick(editor, Key.Key_V, CONTROL)


def top_line(editor):
    return int(editor.firstVisibleBlock().text().split()[1])


def test_awkward_characters_survive_pasting_typing_and_copying(edit):
    editor, buffer = edit("")
    paste(editor, AWKWARD)
    QTest.keyClicks(editor, "x")
    assert buffer.data.decode() == AWKWARD + "x"
    QTest.keyClick(editor, Key.Key_A, CONTROL)
    QTest.keyClick(editor, Key.Key_X, CONTROL)
    assert (buffer.data, QApplication.clipboard().text()) == (b"", AWKWARD + "x")


@pytest.mark.parametrize("text", [AWKWARD, LINES], ids=["short", "paged"])
def test_a_dragged_selection_holds_the_true_text(edit, text):
    editor, _ = edit(text)
    editor.selectAll()
    data = editor.createMimeDataFromSelection()
    assert (data.text(), data.hasHtml()) == (text, False)


def test_a_first_character_is_never_taken_for_a_byte_order(edit):
    editor, buffer = edit("\ufffeab")
    editor.select(5, 5)
    QTest.keyClicks(editor, "c")
    editor.selectAll()
    editor.copy()
    assert buffer.data.decode() == QApplication.clipboard().text() == "\ufffeabc"


def test_an_input_method_changes_the_text_only_when_it_commits(edit):
    editor, buffer = edit("😀\r\n")
    editor.select(4, 4)
    compose(editor, preedit="fen")
    assert buffer.data.decode() == "😀\r\n"
    compose(editor, commit="分词")
    assert buffer.data.decode() == "😀分词\r\n"


def test_undo_takes_back_a_word_at_a_time(edit):
    editor, buffer = edit("")
    QTest.keyClicks(editor, "one two")
    QTest.keyClick(editor, Key.Key_Z, CONTROL)
    assert buffer.data == b"one"
    editor.redo()
    assert (buffer.data, editor.selection) == (b"one two", (7, 7))


def test_a_text_that_is_too_long_is_refused_whole(edit, qtbot):
    editor, buffer = edit("mine")
    with qtbot.waitSignal(editor.refused):
        editor.insert("a" * LONGEST_PASTED)
    assert buffer.data == b"mine"


@pytest.mark.parametrize(
    ("length", "parts", "steps"),
    [
        (20, PARTS, 400),
        (WHOLE_TEXT * 2, PARTS, 100),
        (WHOLE_TEXT, [part for part in PARTS if "\n" not in part], 25),
    ],
    ids=["short", "paged", "one line"],
)
def test_random_edits_give_the_bytes_that_a_plain_model_gives(edit, length, parts, steps):
    chance = random.Random(1)
    first = text = "".join(chance.choices(parts, k=length))
    editor, buffer = edit(text)
    for step in range(steps):
        start = chance.choice([0, len(text), *(chance.randint(0, len(text)) for _ in range(6))])
        end = min(len(text), start + chance.choice([0, 0, 0, 0, 1, 2, 5, length // 4]))
        ends = [len(text[:index].encode()) for index in (start, end)]
        editor.select(*chance.sample(ends, 2))
        if chance.random() < 0.3:
            editor.scroll_to(chance.randint(0, len(buffer.data)))
        action = chance.choice(["type", "return", "backspace", "delete", "paste", "compose", "cut"])
        added = ""
        match action:
            case "type":
                QTest.keyClicks(editor, added := chance.choice(["a", " ", "aa"]))
            case "return":
                QTest.keyClick(editor, Key.Key_Return, chance.choice([PLAIN, SHIFT]))
                added = "\n"
            case "backspace":
                QTest.keyClick(editor, Key.Key_Backspace)
                start -= 0 < start == end
            case "delete":
                QTest.keyClick(editor, Key.Key_Delete)
                end += start == end
            case "paste":
                paste(editor, added := "".join(chance.choices(parts, k=chance.choice([1, 3, length // 4]))))
            case "compose":
                compose(editor, preedit="lue")
                compose(editor, commit=(added := chance.choice(["略", "😀", "\xa0"])))
            case "cut":
                QTest.keyClick(editor, Key.Key_X, CONTROL)
        QApplication.processEvents()
        caret = len((text[:start] + added).encode())
        text = text[:start] + added + text[end:]
        is_same = buffer.data == text.encode()  # Comparing inside the assertion would diff long texts.
        assert is_same, (step, action, start, end)
        assert (editor.selection, buffer.characters) == ((caret, caret), len(text)), (step, action)
    for revisit, expected in ((editor.undo, first), (editor.redo, text)):
        for _ in range(3 * steps):
            revisit()
        is_same = buffer.data == expected.encode()
        assert is_same


def test_a_long_text_scrolls_line_by_line_across_pages_both_ways(edit):
    editor, _ = edit(LINES)
    tops = []
    for notches in [1] * 300 + [-1] * 300:
        turn_wheel(editor.viewport(), notches)
        tops.append(top_line(editor))
    stride = QApplication.wheelScrollLines()
    assert tops == [stride * step for step in [*range(1, 301), *range(299, -1, -1)]]


def test_a_selection_reaches_beyond_the_page(edit):
    editor, buffer = edit(LINES)
    editor.select(4, 4)
    QTest.keyClick(editor, Key.Key_End, CONTROL | SHIFT)
    QTest.keyClick(editor, Key.Key_Left, SHIFT)
    QTest.keyClicks(editor, "s")
    assert buffer.data == b"lines\n"


def test_an_arrow_key_ends_a_long_selection_at_its_true_edge(edit):
    editor, buffer = edit(LINES)
    for key, edge in ((Key.Key_Left, 0), (Key.Key_Right, len(buffer.data))):
        editor.select(*((0, len(buffer.data)) if edge == 0 else (edge, 0)))
        QTest.keyClick(editor, key)
        assert editor.selection == (edge, edge)


@pytest.mark.parametrize("kind", ["text/plain", "text/plain;charset=utf-8"])
def test_pasted_bytes_that_are_not_utf8_become_replacement_characters(edit, kind):
    editor, buffer = edit("")
    data = QMimeData()
    data.setData(kind, "略".encode() + b"\xffa")
    editor.insertFromMimeData(data)
    assert buffer.data.decode() == "略\ufffda"


def test_an_enlarged_editor_is_filled_with_text(edit, qtbot):
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        pytest.skip("needs a font for Chinese, which the offscreen platform may not find on Windows")
    editor, _ = edit("略" * 20_000)
    editor.resize(1200, 700)
    qtbot.waitUntil(lambda: editor.cursorRect(editor.cursorForPosition(QPoint(9, 680))).bottom() > 660)
