from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.studio import LEFT, click, column_of
from tokstudio.gui.state.view import TabId


def test_a_replay_steps_through_the_run_and_the_views_can_follow(studio):
    studio.session.corpus.text.set(b"low low low lower newest newest")
    panel = studio.add("bpe")
    studio.show_text("lowest")
    tab = studio.tab(TabId.REPLAY)
    assert tab.sentence.text().startswith("l + o occurs 4 times, tied with o + w")
    click(tab.buttons[3])
    click(tab.follow)
    studio.settle()
    assert column_of(tab.view.candidates, "Pair")[0] == "lo + w"
    assert studio.labels(panel)[:4] == ["low", "e", "s", "t"]


def test_a_click_on_a_token_explains_how_it_was_encoded(studio):
    panel = studio.add("byte-bpe")
    studio.show_text("flower")
    QTest.mouseClick(studio.result(panel).view, LEFT, pos=studio.centre_of(panel, "lower"))
    studio.settle()
    results = studio.window.workspace.results
    assert results.current is TabId.WHY
    assert "lower is built by merges" in results.tab(TabId.WHY).sentence.text()


def test_both_editors_take_an_input_method(studio):
    workspace, session = studio.window.workspace, studio.session
    for editor, buffer in (
        (workspace.text_pane.editor, session.text),
        (workspace.corpus_pane.editor, session.corpus.text),
    ):
        buffer.set(b"")
        QApplication.sendEvent(editor, QInputMethodEvent("fen ci", []))
        assert buffer.data == b""
        (commit := QInputMethodEvent()).setCommitString("分词")
        QApplication.sendEvent(editor, commit)
        assert buffer.data == "分词".encode()


def test_showing_progress_widens_no_tab(studio):
    studio.session.corpus.text.set(b"low lower lowest")
    studio.add("bpe")
    tab = studio.tab(TabId.REPLAY)
    width = tab.minimumSizeHint().width()
    tab.go_to(2)
    tab.stop()
    studio.settle()
    assert tab.again_button.isVisible()
    assert tab.minimumSizeHint().width() == width


def test_the_replay_borrows_height_on_a_low_screen_and_gives_it_back(studio):
    studio.window.resize(1280, 690)
    studio.add("bpe")
    results = studio.window.workspace.results
    height = results.height()
    studio.tab(TabId.REPLAY)
    assert results.height() > height + 40
    studio.tab(TabId.TABLE)
    assert results.height() == height


def test_a_replay_of_chinese_names_the_words_behind_the_bytes_and_says_why_nothing_merges(studio):
    studio.session.corpus.text.set("天天".encode())
    _, wordpiece = studio.add("byte-bpe", "wordpiece")
    tab = studio.tab(TabId.REPLAY)
    assert column_of(tab.view.words, "Times") == ["×1  天天"]
    tab.picker.pick(wordpiece)
    studio.settle()
    assert tab.sentence.text().startswith("There is nothing to merge")


def test_a_new_panel_is_scrolled_into_sight(studio):
    studio.window.resize(1280, 690)
    for _ in range(7):
        panel = studio.session.add_algorithm("character")
        studio.qtbot.wait(20)
    for card in (studio.card(panel), studio.result(panel)):
        assert card.visibleRegion().boundingRect() == card.rect()
