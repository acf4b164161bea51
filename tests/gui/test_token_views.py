import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.gui.studio import CONTROL, LEFT, click, turn_wheel
from tokstudio.analysis.text.chips import ChipKind
from tokstudio.gui.dialogs.round_trip import RoundTripDialog
from tokstudio.gui.state.view import Mode
from tokstudio.trainers import ALGORITHMS

TEXTS = [
    "the 略👋🏻 👨‍👩‍👧 e\u0301",
    " a\r\n\n\tb\0 ",
    "<|endoftext|> [UNK] </w> ##a",
    "x" * 150,
    "\n",
    "שלום the",
]


def lines(count):
    return "".join(f"{number} the lower tower is slower than the newest\n" for number in range(count))


def first_shown(studio, panel):
    return studio.rects(panel)[0].chip.start


def point_at(studio, panel, label):
    centre = studio.result(panel).view.mapTo(studio.window, studio.centre_of(panel, label))
    for point in (QPoint(1, 1), centre):
        QTest.mouseMove(studio.window.windowHandle(), point)


def copy_by_menu(studio, panel, title):
    view, clipboard = studio.result(panel).view, QApplication.clipboard()
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    menu = QApplication.activePopupWidget()
    studio.choose(title, menu=menu)
    menu.close()
    studio.settle()
    return clipboard.text()


def test_the_chips_add_up_to_the_count_in_every_mode(studio):
    panels = studio.add(*ALGORITHMS)
    studio.window.resize(3000, 2400)
    for text in TEXTS:
        studio.show_text(text)
        for mode in Mode:
            click(studio.window.workspace.bar.modes.buttons[mode])
            for panel in panels:
                counted = sum(rect.chip.tokens for rect in studio.rects(panel) if rect.is_first_part)
                assert str(counted) == studio.result(panel).totals.count, (text, mode, panel.name)
                if mode is Mode.TEXT:
                    assert sorted("".join(studio.labels(panel))) == sorted(text)


def test_a_character_of_several_tokens_is_one_chip_with_their_count(studio):
    panel = studio.add("byte-bpe")
    studio.show_text("👋🏻👨‍👩‍👧")
    assert [(rect.label, rect.chip.tokens) for rect in studio.rects(panel)] == [("👋🏻", 8), ("👨‍👩‍👧", 18)]


def test_each_mode_spells_the_tokens_its_way(studio):
    panel = studio.add("byte-bpe")
    studio.show_text(" the\n")
    for title, labels in {
        "Pieces": ["Ġthe", "Ċ"],
        "IDs": list(map(str, studio.session.analysis.result(panel).tokens.ids)),
        "Bytes": ["20 74 68 65", "0a"],
        "Text": [" the", "\n"],
    }.items():
        studio.choose("View", title)
        assert studio.labels(panel) == labels
        assert studio.window.workspace.bar.modes.buttons[Mode(title)].isChecked()


def test_hex_wraps_between_bytes(studio):
    panel = studio.add("word")
    studio.show_text("z" * 200)
    studio.choose("View", "Bytes")
    for width in range(1400, 1430, 5):
        studio.window.resize(width, 900)
        studio.qtbot.wait(1)
        assert len(studio.labels(panel)) > 1
        assert {byte for label in studio.labels(panel) for byte in label.split()} == {"7a"}


def test_spaces_can_be_hidden_and_other_invisible_characters_are_always_named(studio):
    def written():
        return [run.text for rect in studio.rects(panel) for run in rect.metrics.runs if run.text]

    panel = studio.add("character")
    studio.show_text(" \t\xa0\r\n")
    assert written() == ["·", "→", "NBSP", "CR", "↵"]
    studio.choose("View", "Show Spaces")
    assert written() == ["NBSP", "CR"]


def test_hovering_shows_the_id_piece_and_bytes_and_marks_the_span_everywhere(studio):
    panel, other = studio.add("byte-bpe", "character")
    studio.show_text("a the")
    plain = studio.result(other).view.grab().toImage()
    point_at(studio, panel, " the")
    token_id, details = studio.session.analysis.result(panel).tokens.ids[1], studio.window.status_bar.details
    assert details.text().startswith(f"id {token_id} · piece \u2068Ġthe\u2069 · bytes 20 74 68 65")
    assert details.text().endswith("4 tokens in Characters")
    assert studio.result(other).view.grab().toImage() != plain
    assert [mark.cursor.selectedText() for mark in studio.editor.extraSelections()] == [" the"]


def test_the_hover_follows_what_scrolls_under_the_pointer(studio):
    panel = studio.add("word")
    studio.show_text(lines(60))
    view, point = studio.result(panel).view, studio.centre_of(panel, "1")
    point_at(studio, panel, "1")
    turn_wheel(view, 2, point)
    assert studio.window.status_bar.subject.text() == "“\u20685\u2069”"
    QTest.keyClick(view, Qt.Key.Key_PageDown)
    assert studio.session.view.hover is None


def test_markup_stays_text(studio):
    panel = studio.add("word")
    studio.session.panels.rename(panel, "<i>mine</i>")
    studio.show_text("<b>hi</b>&amp;")
    point_at(studio, panel, "<b>hi</b>&amp;")
    assert "<b>hi</b>&amp;" in studio.window.status_bar.subject.text()
    assert studio.editor.toPlainText() == "<b>hi</b>&amp;"
    labels = studio.window.findChildren(QLabel)
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert [label for label in labels if "<i>" in label.toolTip()] == []


def test_a_selection_is_copied_as_text_or_as_json(studio):
    panel = studio.add("bpe")
    studio.show_text("a the ß dog")
    view, tokens = studio.result(panel).view, studio.session.analysis.result(panel).tokens
    assert json.loads(copy_by_menu(studio, panel, "Copy IDs")) == tokens.ids
    QTest.mouseClick(view, LEFT, pos=studio.centre_of(panel, "the"))
    QTest.mouseClick(view, LEFT, Qt.KeyboardModifier.ShiftModifier, studio.centre_of(panel, "ß"))
    assert json.loads(copy_by_menu(studio, panel, "Copy Pieces")) == ["the</w>", "[UNK]", "</w>"]
    QTest.keyClick(view, Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text() == "the ß"


@pytest.mark.parametrize("count", [100, 20_000])
def test_the_views_and_the_editor_scroll_together(studio, count):
    def line_of(panel):
        return text.count("\n", 0, first_shown(studio, panel))

    panels = studio.add("byte-bpe", "word")
    studio.show_text(text := lines(count))
    view = studio.result(panels[0]).view
    turn_wheel(view, 10)
    down = line_of(panels[0])
    assert down == line_of(panels[1]) > 0
    assert studio.editor.firstVisibleBlock().text().startswith(f"{down} ")
    turn_wheel(studio.editor.viewport(), 1)
    assert line_of(panels[0]) == line_of(panels[1]) == down + QApplication.wheelScrollLines()
    QTest.keyClick(view, Qt.Key.Key_End)
    assert [studio.rects(panel)[-1].chip.end for panel in panels] == [len(text)] * 2
    turn_wheel(view, -30)
    assert line_of(panels[0]) == line_of(panels[1]) < count - 20
    QTest.keyClick(view, Qt.Key.Key_Home)
    assert [first_shown(studio, panel) for panel in panels] == [0, 0]


def test_changing_the_mode_keeps_the_position_in_the_text(studio):
    panel = studio.add("character")
    studio.show_text("the lower tower " * 400)
    studio.choose("View", "Bytes")
    turn_wheel(studio.result(panel).view, 3)
    before = first_shown(studio, panel)
    studio.choose("View", "Text")
    top = studio.result(panel).view.rows
    assert before > 0
    assert any(rect.chip.start == before for row in top[:2] for rect in row.rects)


def test_typing_far_down_a_long_line_is_coloured_there_and_the_count_looks_stale(studio):
    panel = studio.add("character")
    studio.show_text("the lower tower " * 20_000)
    studio.editor.select(200_000, 200_000)
    QTest.keyClicks(studio.editor, "q")
    totals = studio.result(panel).totals
    assert not totals.is_current
    studio.until(lambda: "q" in studio.labels(panel))
    studio.until(lambda: totals.is_current)
    assert totals.count == "320,001"


def test_right_to_left_text_reads_from_the_right(studio):
    panel = studio.add("character")
    studio.show_text("ab שלום 12")
    assert (
        "".join(rect.label for rect in sorted(studio.rects(panel), key=lambda rect: rect.x)) == "ab 12 םולש"
    )


def test_the_badge_says_whether_the_text_comes_back(studio):
    panel = studio.add("bpe")
    studio.session.set_option(panel, "lowercase", True)
    studio.settle()
    badge = studio.result(panel).badge
    for text, translate, role in (
        ("the dog", "Exact", "exact"),
        ("the  dog", "Changes spacing", "changes"),
        ("The dog", "Changes case or form", "changes"),
        ("the ß", "Loses 1 character", "loses"),
        ("the ßß", "Loses 2 characters", "loses"),
    ):
        studio.show_text(text)
        assert (badge.text(), badge.property("role")) == (translate, role)
    assert [rect.label for rect in studio.rects(panel) if rect.chip.kind is ChipKind.UNKNOWN] == ["ß", "ß"]
    click(badge)
    studio.until(studio.dialogs)
    (dialog,) = studio.dialogs(RoundTripDialog)
    assert (dialog.original.toPlainText(), dialog.decoded.toPlainText()) == ("the ßß", "the [UNK][UNK]")


def test_an_empty_text_invites_one_and_has_no_verdict(studio):
    panel = studio.add("byte-bpe")
    studio.show_text("")
    card = studio.result(panel)
    assert (card.totals.count, card.view.rows, card.view.notice) == (
        "0",
        [],
        "Type or paste a text to see its tokens.",
    )
    assert not card.badge.isVisible()


def test_special_tokens_are_ordinary_text_until_the_switch_is_on(studio):
    panel = studio.add("character")
    studio.session.set_option(panel, "special_tokens", ["<pad>"])
    studio.settle()
    studio.show_text("<pad>")
    assert studio.labels(panel) == list("<pad>")
    studio.choose("Tokenizers", "Read Special Tokens")
    studio.settle()
    assert studio.labels(panel) == ["<pad>"]
