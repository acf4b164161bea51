import subprocess
import sys

from tokstudio.project.signals import StateSignal
from tokstudio.project.state import ProjectState

SCRIPT = """
import sys
from pathlib import Path

from tokstudio.project.panel import TrainingPanel
from tokstudio.project.state import ProjectState
from tokstudio.project.storage import read_project, write_project
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.progress import finish

state, path, bpe = ProjectState({}), Path(sys.argv[1]), ALGORITHMS["bpe"]
state.corpus.text.set(b"low lower lowest")
state.text.set(b"slow")
state.panels.add(TrainingPanel("Mine", 0, bpe, bpe.options(), 12))
finish(write_project(state.snapshot(), path, None))

reopened = ProjectState({})
reopened.restore(finish(read_project(path))[0])
(panel,) = reopened.panels
print(panel.name, panel.size, panel.status.name, reopened.snapshot() == state.snapshot())
print([name for name in sys.modules if name.startswith(("PySide6", "shiboken6", "tokstudio.gui"))])
"""


def test_a_project_is_edited_saved_and_restored_without_qt(tmp_path):
    output = subprocess.check_output([sys.executable, "-c", SCRIPT, tmp_path / "p.tokstudio"], text=True)
    assert output.splitlines() == ["Mine 12 UNTRAINED True", "[]"]


def test_an_edit_and_its_undo_are_announced():
    state, seen = ProjectState({}), []
    state.changed.connect(lambda: seen.append(state.corpus.text.data))
    state.corpus.text.set(b"low")
    state.corpus.text.undo()
    assert seen == [b"low", b""]


def test_a_deleted_widget_is_disconnected(qapp):
    import shiboken6
    from PySide6.QtWidgets import QLabel

    signal, deleted, kept = StateSignal(), QLabel(), QLabel()
    signal.connect(deleted.setText)
    signal.connect(kept.setText)
    shiboken6.delete(deleted)
    signal.emit("new")
    assert kept.text() == "new"
