import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.studio import LEFT, click, column_of
from tokstudio.gui.state.view import TabId, WhyRequest, WorkspaceId
from tokstudio.project.panel import Status


def test_a_replay_steps_through_the_run_and_the_views_can_follow(studio):
    studio.session.corpus.text.set(b"low low low lower newest newest")
    panel = studio.add("bpe")
    studio.show_text("lowest")
    tab = studio.tab(TabId.REPLAY)
    assert tab.sentence.text().startswith("l + o occurs 4 times, tied with o + w")
    click(tab.buttons[3])
    studio.settle()
    assert column_of(tab.view.candidates, "Pair")[0] == ["lo", "w"]
    assert studio.labels(panel)[:4] == ["low", "e", "s", "t"]


def test_the_views_follow_a_new_run_but_only_while_the_replay_is_in_sight(studio):
    panel = studio.add("bpe")
    tab = studio.tab(TabId.REPLAY)
    studio.session.corpus.text.set(b"low low low lower newest newest")
    studio.settle()
    first = panel.run.history.smallest + 1
    assert panel.tokenizer.vocab_size == first
    for leave in (
        lambda: studio.session.view.set_workspace(WorkspaceId.BUILD),
        lambda: studio.tab(TabId.WHY),
    ):
        leave()
        assert panel.tokenizer.vocab_size == panel.run.history.largest > first
        studio.tab(TabId.REPLAY)
        assert panel.tokenizer.vocab_size == first
    studio.session.trainer.set_size(panel, first + 2)
    studio.settle()
    assert (tab.follow.isChecked(), panel.tokenizer.vocab_size) == (False, first + 2)
    assert not tab.outdated.text()
    panel.set_status(Status.OUT_OF_DATE)
    studio.settle()
    assert tab.outdated.text().startswith("Out of date")


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram"])
def test_a_small_window_shows_the_whole_replay_and_keys_step_through_it(studio, algorithm):
    studio.window.resize(1280, 690)
    studio.session.corpus.text.set(b"hug " * 10 + b"pug " * 5 + b"pun " * 12 + b"bun " * 4 + b"hugs " * 5)
    panel = studio.add(algorithm)
    tab = studio.tab(TabId.REPLAY)
    assert all(each.visibleRegion().boundingRect().height() > 100 for each in tab.view.sections)
    assert tab.slider.width() > 250
    tab.picker.setFocus()
    reached = []
    for _ in range(13):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.append(QApplication.focusWidget())
    tables = [tab.view.words, tab.view.candidates, tab.view.changes, tab.view.vocabulary]
    assert reached == [tab.follow, tab.speed, *tab.buttons, tab.slider, tab.step, *tables]
    size = panel.tokenizer.vocab_size
    QTest.keyClick(tab.slider, Qt.Key.Key_Right)
    studio.settle()
    listed = sum(map(len, column_of(tab.view.vocabulary, "Pieces")))
    assert tab.view.sections[3].remark.text() == f"{listed} pieces"
    assert panel.tokenizer.vocab_size == listed != size


def test_a_low_why_tab_switches_to_the_viterbi_table(studio):
    panel = studio.add("unigram")
    studio.show_text("slow")
    studio.session.view.ask_why(WhyRequest(panel, 0, 1))
    tab = studio.tab(TabId.WHY)
    QTest.keyClick(tab.switch.buttons[tab.viterbi], Qt.Key.Key_Space)
    assert (tab.viterbi.isVisible(), tab.table.isVisible()) == (True, False)
    spelled = ["".join(pieces) for pieces in column_of(tab.viterbi, "Best so far")]
    assert spelled == ["▁", "▁s", "▁sl", "▁slo", "▁slow"]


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
    assert tab.job.again_button.isVisible()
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
