import ast
import re
import string
from pathlib import Path

import pytest
from PySide6.QtCore import QLocale, QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMenu, QTabBar, QWidget

import tokstudio.gui
from scripts.update_translations import FOLDER, source_texts, translations_in
from tests.gui.studio import CORPUS, click
from tokstudio.gui.language import language_for
from tokstudio.gui.state.view import TabId
from tokstudio.gui.translation import CONTEXT
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.text_files import ENCODINGS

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
    # A vocabulary's pieces stand between Unicode's isolates, and are the user's.
    text = re.sub("\u2068[^\u2069]*\u2069", "", text)
    # Eliding cuts off the closing bracket of a translated text.
    text = re.sub("⟦[^⟧]*…$", "", text)
    return set(re.findall(r"[A-Za-z][\w-]+", text)) - _NOT_WORDS


def test_every_visible_string_is_translated(translated, open_studio):
    studio = open_studio()
    window, session = studio.window, studio.session
    session.corpus.text.set(CORPUS.encode())
    window.workspace.results.load_charts()
    panels = studio.add(*ALGORITHMS)
    for panel in panels:
        studio.options(panel)
        studio.card(panel).menu()
    for name in TabId:
        studio.tab(name)
    click(studio.result(session.teaching_panel).badge)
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
        "English",
        "Scroll Left",
        "Scroll Right",
    }


def test_interface_strings_are_literals_that_can_be_extracted():
    """An attribute or an item holds a text that `phrase` has marked. A local variable would hide one."""
    hidden = []
    for path in Path(tokstudio.gui.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", "")
            if name in ("tr", "trn", "phrase") and path.name != "translation.py":
                for text in call.args[: 2 if name == "trn" else 1]:
                    if isinstance(text, ast.Name | ast.JoinedStr | ast.BinOp):
                        hidden.append(f"{path.name}:{call.lineno}")
    assert hidden == []


def test_every_text_has_a_compiled_chinese_translation_with_the_same_values(qapp):
    def values_in(text):
        return {part[1:] for part in string.Formatter().parse(text) if part[1]}

    written, compiled = translations_in(FOLDER / "zh_CN.ts"), QTranslator()
    assert compiled.load(str(FOLDER / "zh_CN.qm"))
    assert [text for text in source_texts() if not written.get(text)] == []
    assert [text for text in written if values_in(text) != values_in(written[text])] == []
    assert [text for text in written if compiled.translate(CONTEXT, text) != written[text]] == []


def test_the_language_changes_at_once_and_keeps_the_work(studio):
    panel = studio.add("bpe")
    tokenizer = panel.tokenizer
    studio.choose("View", "Language", "简体中文")
    assert studio.window.menuBar().actions()[0].text() == "文件(&F)"
    assert (panel.name, panel.tokenizer) == ("经典 BPE", tokenizer)
    assert [language_for(QLocale(name)) for name in ("zh_CN", "zh_TW", "de_DE")] == ["zh_CN", "zh_CN", "en"]
