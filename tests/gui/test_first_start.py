import subprocess
import sys
import threading

import regex

from tests.gui.studio import CORPUS
from tokstudio.gui.app import create_window
from tokstudio.gui.results import area
from tokstudio.gui.results.tab import Tab
from tokstudio.gui.state.session import FIRST_ALGORITHMS, Session
from tokstudio.gui.state.settings import Settings
from tokstudio.gui.state.view import TabId
from tokstudio.gui.window import MainWindow
from tokstudio.project.panel import Status
from tokstudio.utils.libraries import load_library
from tokstudio.warm_up import compiler


def test_a_first_start_shows_everything_at_work_without_a_dialog(open_studio):
    studio = open_studio(create_window([]))
    studio.settle()
    session, charts = studio.session, studio.window.workspace.results.tab(TabId.CHARTS)
    panels = session.panels.shown
    assert studio.dialogs() == []
    assert [panel.algorithm.name for panel in panels] == list(FIRST_ALGORITHMS)
    for panel in panels:
        assert panel.status is Status.READY
        assert studio.rects(panel)
        measured = session.analysis.result(panel)
        assert measured.fidelity.characters_lost == 0, panel.name
        covered = [session.text.data[start:end] for start, end in measured.tokens.byte_spans]
        has_words = any(regex.search(r"\p{Han}{2}", part.decode(errors="ignore")) for part in covered)
        # These two never join Chinese characters, by definition.
        assert has_words or panel.algorithm.name in ("character", "wordpiece"), panel.name
    studio.until(lambda: len(charts.counts.bars) == len(charts.compression.series) == len(panels))


def test_a_tab_clicked_just_after_the_start_is_not_imported_on_the_gui_thread(open_studio, monkeypatch):
    def load(name):
        threads.append(threading.current_thread())
        return load_library(name)

    threads = []
    area._tab_classes.cache_clear()
    monkeypatch.setattr(area, "load_library", load)
    studio = open_studio()
    tabs = studio.window.workspace.results.tabs
    tabs.setCurrentIndex(list(TabId).index(TabId.TABLE))
    studio.until(lambda: tabs.currentWidget().findChild(Tab))
    assert threads and threading.main_thread() not in threads


def test_files_named_at_the_start_are_the_whole_corpus(open_studio, tmp_path):
    (path := tmp_path / "own.txt").write_text(CORPUS, encoding="utf-8")
    studio = open_studio(create_window([path]))
    studio.settle()
    assert studio.session.corpus.corpus.size == path.stat().st_size
    assert {panel.status for panel in studio.session.panels} == {Status.READY}


def test_the_window_says_so_while_kernels_compile(open_studio, tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "kernel_folder", lambda: tmp_path)
    # Real compiling would take many seconds, so these children only wait.
    waiting = [sys.executable, "-c", "import time; time.sleep(60)"]
    monkeypatch.setattr(compiler, "start_module", lambda *_: subprocess.Popen(waiting))
    studio = open_studio(MainWindow(Session(Settings.load(), compiler.Compiler(["byte-bpe"]))))
    activity = studio.window.status_bar.activity
    # No panel works yet, as when a project waits to be opened after an update.
    studio.until(lambda: "Compiling the tokenizer code" in activity.text())
    studio.session.corpus.text.set(CORPUS.encode())
    panel = studio.session.add_algorithm("byte-bpe")
    studio.session.trainer.train(panel)
    studio.until(lambda: "This happens only once" in studio.result(panel).view.notice)
    for part in (compiler.TEXT, "byte-bpe"):
        (tmp_path / f"{part}.compiled").touch()
    studio.settle()
    assert studio.rects(panel)
    assert activity.text() == ""
