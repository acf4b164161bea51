import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.studio import CONTROL, LEFT, turn_wheel
from tokstudio.gui.state.view import WorkspaceId
from tokstudio.gui.tokens.card import NARROWEST
from tokstudio.gui.tokens.tiling import columns_for
from tokstudio.utils.errors import Message

SHIFT = Qt.KeyboardModifier.ShiftModifier
PARAGRAPH = "the lower tower is slower than the newest and widest flower " * 7 + "\n"


def six_in_a_small_window(studio):
    panels = studio.add("byte-bpe", "word", "character", "word", "word", "word")
    studio.window.resize(1280, 720)
    studio.show_text(PARAGRAPH * 4)
    studio.settle()
    return panels


def selected_counts(studio):
    return [card.totals.selected for card in studio.grid.cards.values()]


@pytest.mark.parametrize(
    ("count", "width", "height", "columns"),
    [
        (0, 956, 232, 1),
        (4, 956, 232, 4),
        (4, 674, 358, 2),
        (5, 1596, 409, 3),
        (3, 300, 600, 1),
        (9, 956, 66, 4),
    ],
)
def test_the_number_of_columns_suits_the_area(count, width, height, columns):
    assert columns_for(count, QSize(width, height)) == columns


def test_six_cards_are_all_in_sight_and_readable_in_a_small_window(studio):
    six_in_a_small_window(studio)
    for workspace in (WorkspaceId.COMPARE, WorkspaceId.COUNT):
        studio.session.view.set_workspace(workspace)
        studio.settle()
        for card in studio.grid.cards.values():
            assert studio.grid.cards.area.rect().contains(card.geometry())
            assert card.is_compact and card.width() > NARROWEST and len(card.view.rows) >= 2


def test_low_views_keep_to_the_same_words_however_many_rows_each_needs(studio):
    panels = six_in_a_small_window(studio)
    for _ in range(70):
        turn_wheel(studio.grid.views[0], 1)
        starts = [studio.rects(panel)[0].chip.start for panel in panels]
        assert max(starts) - min(starts) < 110
    assert min(starts) > len(PARAGRAPH)
    for position in range(0, 4 * len(PARAGRAPH), 97):
        studio.editor.select(position, position)
        for panel in panels:
            assert any(rect.chip.start <= position < rect.chip.end for rect in studio.rects(panel))


def test_the_arrow_key_walks_through_a_low_view(studio):
    six_in_a_small_window(studio)
    view, starts = studio.grid.views[1], []
    view.setFocus()
    for _ in range(120):
        QTest.keyClick(view, Qt.Key.Key_Right)
        starts.append(studio.session.view.selection[0])
    assert starts == sorted(starts) and starts[-1] > len(PARAGRAPH)


def test_a_selection_in_the_editor_or_in_a_view_is_counted_in_every_view(studio):
    words, _ = studio.add("word", "character")
    studio.show_text("the lower tower")
    studio.editor.select(0, 0)
    for _ in "the low":
        QTest.keyClick(studio.editor, Qt.Key.Key_Right, SHIFT)
    assert selected_counts(studio) == ["2", "7"]
    view = studio.result(words).view
    QTest.mousePress(view, LEFT, pos=studio.centre_of(words, "lower"))
    QTest.mouseMove(view, studio.centre_of(words, "tower"))
    QTest.mouseRelease(view, LEFT, pos=studio.centre_of(words, "tower"))
    assert selected_counts(studio) == ["2", "11"]
    assert not studio.editor.textCursor().hasSelection()
    QTest.keyClick(view, Qt.Key.Key_Escape)
    assert selected_counts(studio) == ["", ""]
    studio.editor.setFocus()
    QTest.keyClick(studio.editor, Qt.Key.Key_A, CONTROL)
    assert selected_counts(studio) == ["3", "15"]
    QTest.keyClicks(studio.editor, "a")
    assert selected_counts(studio) == ["", ""]


def test_a_selection_beyond_the_visible_text_is_counted_once_the_text_is_encoded(studio):
    studio.add("word", "character")
    studio.show_text("the")
    studio.session.text.set(b"the lower tower " * 5000)
    studio.editor.select(16, 16 * 4001)
    assert selected_counts(studio) == ["…", "…"]
    studio.settle()
    assert selected_counts(studio) == ["12,000", "64,000"]


def test_the_outline_never_stays_behind(studio):
    def open_menu(widget):
        QApplication.sendEvent(
            widget, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
        )

    panel = studio.add("word")
    studio.show_text(PARAGRAPH * 9)
    view, state = studio.result(panel).view, studio.session.view
    for leave in (
        lambda: open_menu(view),
        lambda: open_menu(studio.editor),
        view.setFocus,
        lambda: view.point_at(QPoint(30, view.height() + 1)),
        lambda: state.editor_scrolled.emit(len(PARAGRAPH)),
        lambda: state.set_workspace(WorkspaceId.COUNT),
        lambda: studio.session.warn(Message("A dialog")),
    ):
        view.point_at(studio.centre_of(panel, "tower"))
        assert state.hover
        leave()
        studio.settle()
        assert state.hover is None
        if menu := QApplication.activePopupWidget():
            menu.close()
    studio.warning()


def test_a_focused_view_has_a_ring(studio):
    view = studio.result(studio.add("word")).view
    for widget, has_ring in ((view, True), (studio.editor, False)):
        widget.setFocus()
        edge = view.grab().toImage().pixelColor(0, view.height() // 2).name()
        assert (edge == studio.session.theme.colours.accent.lower()) == has_ring
