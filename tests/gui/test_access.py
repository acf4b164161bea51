from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLayout, QLayoutItem, QWidget
from shiboken6 import Shiboken

from tests.gui.studio import CONTROL
from tokstudio.gui.state.view import TabId
from tokstudio.gui.tokens.view import TokenView


def controls_of(window):
    return {
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible() and widget.isEnabled() and not widget.focusProxy()
        if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    }


def test_every_control_has_a_name_and_is_reached_by_keyboard(studio):
    studio.options(studio.add("byte-bpe", "unigram")[0])
    for name in TabId:
        studio.tab(name)
        controls, reached = controls_of(studio.window), set()
        for _ in range(2 * len(controls)):
            reached.add(focused := QApplication.focusWidget())
            is_editor = focused.inherits("QPlainTextEdit") and not focused.isReadOnly()
            QTest.keyClick(focused, Qt.Key.Key_Tab, CONTROL if is_editor else Qt.KeyboardModifier.NoModifier)
        # Of a group of buttons one is a stop, and the arrow keys lead to the others.
        grouped = {each for each in controls if isinstance(each, QAbstractButton) and each.group()}
        assert controls - reached - grouped == set(), name
        names = {
            each: QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name) for each in controls
        }
        assert [each for each in controls if not (names[each] or each.accessibleName())] == [], name


def test_zoomed_tokens_are_larger_and_are_still_found_under_the_pointer(studio):
    panel = studio.add("byte-bpe")
    studio.show_text("the lower tower")
    view, size = studio.window.findChild(TokenView), studio.editor.font().pixelSize()
    for _ in range(3):
        studio.choose("View", "Zoom In")
    studio.settle()
    assert view.chip_at(studio.centre_of(panel, " tower") * 1.5).start == len("the lower")
    assert (view.logical_size.width(), studio.editor.font().pixelSize()) == (
        round(view.width() / 1.5),
        size * 1.5,
    )


def test_tab_leaves_no_wrapper_of_a_layout_item_that_could_crash_later(studio):
    def wrapped_items():
        return {each for each in Shiboken.getAllValidWrappers() if isinstance(each, QLayoutItem)}

    before = wrapped_items()
    QTest.keyClick(studio.editor, Qt.Key.Key_Tab, CONTROL)
    assert not studio.editor.hasFocus()
    assert [each for each in wrapped_items() - before if not isinstance(each, QLayout)] == []
