import shlex

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from tests.gui.studio import CORPUS, click
from tokstudio.gui.dialogs.tokenize_corpus import TokenizeDialog
from tokstudio.gui.state.view import TabId, WorkspaceId
from tokstudio.shards.layouts import LAYOUTS


@pytest.fixture
def opened(studio, tmp_path):
    panel = studio.add("byte-bpe")
    studio.session.view.set_workspace(WorkspaceId.BUILD)
    click(studio.tab(TabId.EXPORT).tokenize_button)
    studio.settle()
    (dialog,) = studio.dialogs(TokenizeDialog)
    dialog.form.folder.setText(str(tmp_path / "分片"))
    return dialog, panel.tokenizer


def shown_ids(dialog):
    names = {}
    exec(dialog.code.toPlainText(), names)
    return np.concatenate(names["shards"]).tolist()


def test_the_shown_code_reads_the_ids_in_each_layout(studio, opened, tmp_path):
    dialog, tokenizer = opened
    dialog.form.shard_tokens.setValue(50)
    for layout in LAYOUTS:
        dialog.form.layouts[layout].setChecked(True)
        dialog.form.folder.setText(str(tmp_path / layout))
        click(dialog.start_button)
        studio.settle()
        assert shown_ids(dialog) == tokenizer.encode(CORPUS).ids
        assert "1 document" in dialog.status.text()


def test_the_output_folder_is_chosen_and_not_exported(studio, opened, tmp_path):
    form = opened[0].form
    click(form.folder_button)
    assert studio.dialogs(QFileDialog)[0].labelText(QFileDialog.DialogLabel.Accept) == "Choose"
    studio.pick_file(tmp_path / "ids")
    assert form.request.folder == tmp_path / "ids"


def test_other_files_are_stopped_resumed_and_copied_as_a_command(studio, opened, big_file):
    dialog, tokenizer = opened
    click(dialog.form.files_button)
    studio.pick_file(big_file)
    click(dialog.start_button)
    click(dialog.start_button)
    assert dialog.start_button.text() == "Resume"
    click(dialog.start_button)
    studio.settle()
    assert shown_ids(dialog) == tokenizer.encode(big_file.read_bytes().decode()).ids
    click(dialog.command_button)
    studio.settle()
    # PowerShell keeps a backslash that stands outside quotes.
    words = [word.strip("'") for word in shlex.split(QGuiApplication.clipboard().text(), posix=False)]
    assert words[:6] == [
        "tokstudio",
        "tokenize",
        "tokenizer.json",
        str(big_file),
        "-o",
        dialog.form.folder.text(),
    ]


@pytest.mark.parametrize("closes_window", [False, True])
def test_closing_during_a_run_stops_it(studio, opened, big_file, tmp_path, closes_window):
    dialog, _ = opened
    click(dialog.form.files_button)
    studio.pick_file(big_file)
    click(dialog.start_button)
    (studio.window if closes_window else dialog).close()
    studio.until(lambda: closes_window or studio.session.is_idle)
    assert not (tmp_path / "分片" / "manifest.json").exists()
