import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from tests.gui.studio import click, pick
from tokstudio.explain.lessons import lessons
from tokstudio.gui.lessons.lesson_code import LessonCode
from tokstudio.gui.state.view import TabId


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_step_of_every_lesson_fills_in_and_leaves_the_work_untouched(language, studio):
    window = studio.window
    window.choose_language(language)
    studio.add("bpe")
    before = studio.session.project.snapshot()
    for lesson in lessons():
        window.take_lesson(lesson)
        for step in lesson.steps:
            panel = window.lesson_panel
            studio.settle()
            said = panel.says.text()
            assert panel._texts.result and "{" not in said, (step.title, said)
            assert (
                any("一" <= character <= "鿿" for character in panel.title.text() + said) or language == "en"
            )
            assert all(each.tokenizer for each in window.workspace.session.panels), step.title
            assert window.workspace.session.corpus.corpus == step.training_corpus, step.title
            assert window.minimumSizeHint().width() <= 1280, step.title
            click(panel.next_button)
        assert window.lesson_panel is None
    assert studio.session.project.snapshot() == before


def test_every_lesson_is_in_view_on_a_small_screen(studio):
    studio.window.resize(1280, 720)
    studio.choose("View", "Learn")
    studio.settle()
    listed = studio.window.workspace.lesson_list.list
    assert listed.viewport().rect().contains(listed.visualItemRect(listed.item(len(lessons()) - 1)))
    assert studio.window.height() == 720


def test_the_code_that_ends_a_lesson_can_be_copied(studio):
    lesson = lessons()[1]
    studio.window.take_lesson(lesson, len(lesson.steps) - 1)
    click(studio.window.workspace.findChild(LessonCode).code.copy_button)
    assert QGuiApplication.clipboard().text() == lesson.steps[-1].python


def test_a_pasted_table_is_replayed_by_each_algorithm_and_can_be_read_as_text(studio):
    pane = studio.window.workspace.corpus_pane
    assert not pane.counts_switch.isVisible()
    QGuiApplication.clipboard().setText("hug 10\npug 5\npun 12\nbun 4\nhugs 5")
    pane.editor.selectAll()
    pane.editor.paste()
    assert pane.counts_switch.isVisible() and pane.counts_switch.isChecked()
    panels, replay = studio.add("bpe", "wordpiece", "unigram"), studio.tab(TabId.REPLAY)
    for panel in panels:
        replay.picker.pick(panel)
        studio.settle()
        replay.go_to(1)
        studio.settle()
        assert replay.frames.result.step == 1 < replay.step.maximum()
        assert [word.occurrences for word in replay.frames.result.words] == [10, 5, 12, 4, 5]
    assert "1" not in panels[0].tokenizer.vocabulary.pieces
    pane.counts_switch.click()
    studio.settle()
    assert "1" in panels[0].tokenizer.vocabulary.pieces


def test_the_corpus_menu_offers_the_tutorials(studio):
    pane, shown = studio.window.workspace.corpus_pane, []
    for word in ("lowest", "hugs", "我爱北京"):
        pick(pane.samples, pane.samples.findText(word, Qt.MatchFlag.MatchContains))
        shown.append((word in pane.editor.toPlainText(), pane.counts_switch.isVisible()))
    assert shown == [(True, False), (True, True), (True, True)]


def test_a_table_that_a_sample_replaced_comes_back_as_it_was_read(studio):
    session = studio.session
    session.corpus.set_text(b"low 5\nlower 2\nnewest 6\nwidest 3", reads_counts=False)
    before = session.corpus.corpus
    session.use_sample("hug")
    assert session.corpus.reads_counts
    session.removals.undo()
    assert session.corpus.corpus == before
