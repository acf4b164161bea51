import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from tests.gui.studio import click, click_cell
from tokstudio.gui.dialogs.tokenize_corpus import TokenizeDialog
from tokstudio.gui.state.view import TabId, WorkspaceId
from tokstudio.gui.widgets.install_button import InstallButton, install_command_in
from tokstudio.utils.errors import Message
from tokstudio.utils.extras import install_command


def copied_from(widget):
    QGuiApplication.clipboard().clear()
    click(widget.findChild(InstallButton))
    return QGuiApplication.clipboard().text()


def test_the_command_that_installs_pyarrow_is_copied_wherever_it_is_shown(studio, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    (path := tmp_path / "data.parquet").write_bytes(b"PAR1\x15\x04")
    card = studio.card(studio.add("character"))
    assert not card.install_button.isVisible()
    studio.session.corpus.text.set(b"")
    studio.session.add_files([path])
    studio.settle()
    assert card.note.textInteractionFlags() & Qt.TextInteractionFlag.TextSelectableByMouse
    assert copied_from(card) == copied_from(studio.tab(TabId.SOURCES)) == install_command("parquet")
    studio.session.view.set_workspace(WorkspaceId.COUNT)
    studio.drop(studio.editor, path)
    click_cell(studio.window.workspace.files_page.table, 1)
    studio.settle()
    assert copied_from(*studio.dialogs(QMessageBox)) == install_command("parquet")


def test_the_command_that_installs_dask_is_copied_from_the_dialog(studio, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "distributed", None)
    studio.add("byte-bpe")
    click(studio.tab(TabId.EXPORT).tokenize_button)
    studio.settle()
    (dialog,) = studio.dialogs(TokenizeDialog)
    dialog.form.folder.setText(str(tmp_path / "shards"))
    dialog.form.scheduler.setText("never contacted")
    click(dialog.start_button)
    studio.settle()
    assert copied_from(dialog) == install_command("cluster")


def test_a_command_is_found_inside_another_message():
    reason = Message("Run {command}", command="pip install x")
    assert install_command_in(Message("It failed. {reason}", reason=reason)) == "pip install x"
