"""pytest-qt fails a test on any exception in a slot, and `open_studio` on any in a background job."""

import gc
import random
import string

import pytest
from PySide6.QtCore import QEvent, QSettings, QThread
from PySide6.QtWidgets import QApplication, QMenu

from tokstudio.gui.state.session import Session
from tokstudio.gui.state.settings import Settings
from tokstudio.gui.window import MainWindow
from tokstudio.project.corpus_state import SMALL_BYTES
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils import paths
from tokstudio.warm_up.compiler import Compiler

pytest.register_assert_rewrite("tests.gui.studio")

from tests.gui.studio import CORPUS, Studio  # noqa: E402


@pytest.fixture(scope="session")
def prepared(qapp, tmp_path_factory):
    Compiler(ALGORITHMS).join()
    # Qt's file dialogs keep a history of their own.
    for kind in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(kind, QSettings.Scope.UserScope, str(tmp_path_factory.mktemp("qt")))


@pytest.fixture
def open_studio(prepared, qtbot, caplog):
    studios = []

    def open_one(window=None):
        studios.append(Studio(qtbot, window or MainWindow(Session(Settings.load(), Compiler([])))))
        return studios[-1]

    gc.disable()  # As in the program: a worker's collection could destroy a widget.
    yield open_one
    running = []
    for studio in studios:
        studio.window.close()
        running += [thread for thread in studio.session.findChildren(QThread) if thread.isRunning()]
        studio.destroy()
    # pyqtgraph's menus have no parent, and every later window would style them again.
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, QMenu) and not widget.parent():
            widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(0)
    gc.enable()
    assert running == []
    assert [record for record in caplog.get_records("call") if record.name == "tokstudio"] == []


@pytest.fixture
def studio(open_studio):
    """A window with a tiny corpus and no panels."""
    studio = open_studio()
    studio.session.corpus.text.set(CORPUS.encode())
    return studio


@pytest.fixture
def settings_file():
    paths.config_folder().mkdir(parents=True, exist_ok=True)
    return paths.config_folder() / "settings.json"


@pytest.fixture(scope="session")
def big_file(tmp_path_factory):
    """Too big to be trained on unasked, and good for several hundred thousand merges."""
    letters = random.Random(0).choices(string.ascii_lowercase + "  \n", k=SMALL_BYTES + 1000)
    path = tmp_path_factory.mktemp("corpus") / "big.txt"
    path.write_text("".join(letters))
    return path
