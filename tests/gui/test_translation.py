import ast
import re
from pathlib import Path

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMenu, QTabBar, QWidget

import tokstudio.gui
from tests.gui.studio import CORPUS, click
from tokstudio.algorithms import ALGORITHMS
from tokstudio.core.text_files import ENCODINGS
from tokstudio.gui.results.area import TABS
from tokstudio.gui.wording import CONTEXT

_NOT_WORDS = {"tokstudio", "CSV", "JSON", *ENCODINGS}


class Bracketing(QTranslator):
    def isEmpty(self):
        return False

    def translate(self, context, text, disambiguation=None, n=-1):
        return f"⟦{text}⟧" if context == CONTEXT else text


@pytest.fixture
def translated(qapp):
    translator = Bracketing()
    qapp.installTranslator(translator)
    yield
    qapp.removeTranslator(translator)


def texts_of(window):
    for widget in window.findChildren(QWidget):
        names = ["toolTip", "accessibleName", "placeholderText", "windowTitle"]
        # What a field holds is the user's.
        for name in names + ["text"] * (widget.inherits("QLabel") or widget.inherits("QAbstractButton")):
            yield widget.property(name) or ""
        if isinstance(notice := getattr(widget, "notice", ""), str):
            yield notice
        if isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        if isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
    for action in window.findChildren(QAction):
        yield action.text()


def untranslated(text):
    text, replaced = re.subn(r"</?p\b[^>]*>", "", text)[0], 1
    while replaced:
        text, replaced = re.subn("⟦[^⟦⟧]*⟧", "", text)
    return set(re.findall(r"[A-Za-z][\w-]+", text)) - _NOT_WORDS


def test_every_visible_string_is_translated(translated, open_studio):
    studio = open_studio()
    window, session = studio.window, studio.session
    session.corpus.text.set(CORPUS.encode())
    window.bench.results.load_charts()
    panels = studio.add(*ALGORITHMS)
    for panel in panels:
        studio.options(panel)
        studio.card(panel).menu()
    for name in TABS:
        studio.tab(name)
    click(studio.result(panels[0]).badge)
    studio.until(studio.dialogs)
    session.corpus.text.set(b"")
    studio.settle()
    for menu in window.findChildren(QMenu):
        menu.aboutToShow.emit()
    texts = set(texts_of(window))
    assert sum("⟦" in text for text in texts) > 100
    # Qt translates its own widgets' words, and pyqtgraph's menu is never shown.
    assert {text for text in texts if untranslated(text)} <= {
        "Export...",
        "Close",
        "Scroll Left",
        "Scroll Right",
    }


def test_interface_strings_are_literals_that_can_be_extracted():
    """An attribute or an item holds a text that `phrase` has marked. A local variable would hide one."""
    hidden = []
    for path in Path(tokstudio.gui.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", "")
            if name in ("tr", "trn", "phrase") and path.name != "wording.py":
                for text in call.args[: 2 if name == "trn" else 1]:
                    if isinstance(text, ast.Name | ast.JoinedStr | ast.BinOp):
                        hidden.append(f"{path.name}:{call.lineno}")
    assert hidden == []
