import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.gui.studio import CONTROL, LEFT, click, pick
from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.state.view import TabId, WorkspaceId


def switch(studio, workspace):
    click(studio.window.workspace.bar.workspaces.buttons[workspace])
    studio.settle()


def tab_titles(studio):
    tabs = studio.window.workspace.results.tabs
    return [tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)]


def corner(studio, widget):
    return widget.mapTo(studio.window, QPoint())


@pytest.mark.parametrize(
    ("workspace", "titles", "has_corpus", "views"),
    [
        (WorkspaceId.COMPARE, ["Charts", "Table", "Differences", "Languages", "Why this token"], True, 2),
        (WorkspaceId.COUNT, ["Cost"], False, 2),
        (WorkspaceId.BUILD, ["Sources", "Sweep", "Size adviser", "Vocabulary", "Audit", "Export"], True, 1),
        (WorkspaceId.LEARN, ["Replay", "Why this token"], True, 1),
    ],
)
def test_each_workspace_shows_its_own_parts_and_fits_a_small_screen(
    studio, workspace, titles, has_corpus, views
):
    studio.add("byte-bpe", "unigram")
    studio.window.resize(1280, 720)
    QTest.keyClick(studio.editor, Qt.Key(Qt.Key.Key_F5 + list(WorkspaceId).index(workspace)))
    studio.settle()
    parts = studio.window.workspace
    assert (tab_titles(studio), parts.corpus_pane.isVisible()) == (titles, has_corpus)
    assert parts.lesson_list.isVisible() == (workspace is WorkspaceId.LEARN)
    assert [view.isVisible() for view in studio.grid.views] == [True] * views
    assert studio.editor.hasFocus()
    for index in range(parts.results.tabs.count()):
        if parts.results.tabs.isTabVisible(index):
            studio.tab(list(TabId)[index])
            assert studio.window.size().toTuple() == (1280, 720)


def test_the_last_workspace_and_the_splitters_of_each_are_remembered(open_studio):
    first = open_studio()
    for workspace, name, width in (
        (WorkspaceId.COMPARE, "window", 350),
        (WorkspaceId.COUNT, "count.window", 420),
    ):
        switch(first, workspace)
        first.window.workspace.splitters[name].moveSplitter(width, 1)
    first.window.close()
    second = open_studio()
    assert second.window.workspace.splitters["count.window"].sizes()[0] == 420
    switch(second, WorkspaceId.COMPARE)
    assert second.window.workspace.splitters["window"].sizes()[0] == 350


def test_a_workspace_returns_to_its_last_tab_and_a_tab_opens_its_workspace(studio):
    studio.add("bpe")
    studio.tab(TabId.DIFFERENCES)
    studio.choose("View", "Results", "Vocabulary")
    assert studio.session.view.workspace is WorkspaceId.BUILD
    switch(studio, WorkspaceId.COMPARE)
    assert studio.window.workspace.results.current is TabId.DIFFERENCES


def test_the_text_can_take_half_the_window(studio):
    studio.add("bpe")
    studio.window.resize(1280, 720)
    studio.settle()
    studio.window.workspace.splitters["centre"].moveSplitter(2000, 1)
    assert studio.editor.height() >= 360 and studio.window.height() == 720
    switch(studio, WorkspaceId.COUNT)
    assert studio.editor.height() > 560
    studio.window.workspace.splitters["count.centre"].moveSplitter(2000, 1)
    assert studio.editor.width() * studio.editor.height() > 0.35 * 1280 * 720


def test_the_cards_the_tabs_and_the_tokens_agree_on_the_chosen_tokenizer(studio):
    first, second = studio.add("bpe", "unigram")
    vocabulary = studio.tab(TabId.VOCABULARY)
    QTest.mouseClick(studio.card(second), LEFT, pos=QPoint(4, 20))
    assert (vocabulary.picker.panel, list(studio.grid.cards)) == (second, [second])
    replay = studio.tab(TabId.REPLAY)
    assert replay.picker.panel is second
    pick(replay.picker, 0)
    assert (vocabulary.picker.panel, list(studio.grid.cards)) == (first, [first])
    assert corner(studio, studio.grid).x() >= corner(studio, replay).x() + replay.width()


def test_a_lesson_starts_from_its_list_and_ends_with_another_workspace(studio):
    switch(studio, WorkspaceId.LEARN)
    lessons = studio.window.workspace.lesson_list.list
    lessons.setCurrentRow(1)
    QTest.mouseClick(lessons.viewport(), LEFT, pos=lessons.visualItemRect(lessons.item(1)).center())
    assert studio.window.lesson_panel.lesson.title == "How BPE learns"
    switch(studio, WorkspaceId.COUNT)
    assert (studio.window.lesson_panel, tab_titles(studio)) == (None, ["Cost"])


def test_the_offer_of_real_models_stays_dismissed(open_studio):
    first = open_studio()
    offer = first.window.workspace.model_offer
    click(offer.add_button)
    first.dialogs(AddModelDialog)[0].reject()
    click(offer.dismiss_button)
    first.window.close()
    assert not open_studio().window.workspace.model_offer.isVisible()


def test_the_export_button_lists_the_tokenizers(studio):
    studio.add("bpe", "unigram")
    menu = studio.window.workspace.bar.export_button.findChild(QMenu)
    menu.aboutToShow.emit()
    assert [action.text() for action in menu.actions()] == ["Classic BPE", "Unigram"]


def test_tab_moves_in_reading_order_also_through_cards_that_came_later(studio):
    first, last = studio.add("bpe", "unigram")
    middle = studio.session.duplicate(first)
    studio.settle()
    parts = studio.window.workspace
    areas = [parts.bar, parts.corpus_pane, *map(studio.card, (first, middle, last))]
    areas += [parts.text_pane, *map(studio.result, (first, middle, last)), parts.results]
    parts.bar.workspaces.buttons[WorkspaceId.COMPARE].setFocus()
    visited = []
    while not parts.results.isAncestorOf(focused := QApplication.focusWidget()):
        visited += [index for index, area in enumerate(areas) if area.isAncestorOf(focused)]
        assert len(visited) < 100
        keys = CONTROL if focused.inherits("QPlainTextEdit") else Qt.KeyboardModifier.NoModifier
        QTest.keyClick(focused, Qt.Key.Key_Tab, keys)
    assert visited == sorted(visited) and set(visited) == set(range(len(areas) - 1))


def test_the_highlight_in_the_editor_follows_the_theme(studio):
    panel = studio.add("byte-bpe")
    studio.show_text("the lower tower")
    studio.result(panel).view.point_at(studio.centre_of(panel, " tower"))
    studio.session.theme.choose("dark")
    (highlight,) = studio.editor.extraSelections()
    assert highlight.format.background().color().name() == studio.session.theme.colours.selection.lower()


def test_a_new_project_in_build_shows_its_first_panel_without_an_error(studio):
    switch(studio, WorkspaceId.BUILD)
    studio.window.resize(1280, 720)
    for name in ("word", "character"):
        studio.session.add_algorithm(name)
    studio.session.start([])
    studio.session.stop()
    studio.settle()
    bar = studio.window.workspace.panel_list.cards.area.verticalScrollBar()
    assert bar.value() == 0 < bar.maximum()


def test_learn_starts_with_classic_bpe_lists_every_lesson_and_keeps_no_room_for_other_tabs(studio):
    byte_level, classic = studio.add("byte-bpe", "bpe")
    studio.window.resize(1280, 720)
    studio.session.corpus.use_sample("low")
    studio.tab(TabId.EXPORT).setMinimumWidth(900)
    assert list(studio.grid.cards) == [byte_level]
    assert (studio.tab(TabId.REPLAY).picker.panel, list(studio.grid.cards)) == (classic, [classic])
    assert studio.window.minimumSizeHint().width() < 1100
    lessons = studio.window.workspace.lesson_list.list
    last = lessons.visualItemRect(lessons.item(lessons.count() - 1))
    assert lessons.viewport().rect().contains(last.center())
