import csv
import json

import tokenizers
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from tests.gui.studio import CORPUS, click, submenu, type_into
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.project.panel import Status
from tokstudio.project.project import SUFFIX

TEXT = "The slowest 句子 👋🏻 x<y\r\n"


def test_a_file_dropped_on_the_text_or_its_tokens_is_the_text(studio, tmp_path):
    panel = studio.add("character")
    targets = (
        studio.editor,
        studio.result(panel),
        studio.window.workspace.bar.modes.buttons[studio.session.view.mode],
    )
    for number, target in enumerate(targets):
        (path := tmp_path / f"{number}.txt").write_bytes(b"line %d\r\n" % number)
        studio.drop(target, path)
        assert studio.session.text.data == path.read_bytes()
    assert studio.session.corpus.files == ()


def test_a_file_dropped_anywhere_else_joins_the_corpus(studio, tmp_path):
    window, text = studio.window, studio.session.text.data
    click(window.workspace.results.enlarge_button)
    studio.settle()
    for number, target in enumerate(
        (window.workspace.corpus_pane.editor, window.workspace.panel_list, window.workspace.results)
    ):
        (path := tmp_path / f"{number}.txt").write_text("words")
        studio.drop(target, path)
        assert studio.session.corpus.files[number].path == path
    assert (studio.session.text.data, studio.session.corpus.text.data) == (text, CORPUS.encode())


def test_a_folder_says_what_was_left_out_and_delete_removes_a_file(studio, tmp_path):
    (tmp_path / "words.txt").write_text("words")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    studio.drop(studio.window.workspace.corpus_pane, tmp_path)
    assert [file.path.name for file in studio.session.corpus.files] == ["words.txt"]
    assert "picture.png" in studio.window.status_bar.details.text()
    files = studio.window.workspace.corpus_pane.files
    files.selectAll()
    QTest.keyClick(files, Qt.Key.Key_Delete)
    assert studio.session.corpus.files == ()


def test_a_missing_file_is_named_and_changes_nothing(studio, tmp_path):
    panel = studio.add("character")
    before = (studio.session.text.data, studio.session.corpus.corpus, panel.tokenizer, panel.status)
    for target in (studio.editor, studio.window.workspace.corpus_pane.editor):
        studio.drop(target, tmp_path / "<b>gone.txt")
        assert "<b>gone.txt" in studio.warning()
    assert (studio.session.text.data, studio.session.corpus.corpus, panel.tokenizer, panel.status) == before


def test_a_text_in_another_encoding_is_refused_until_that_is_chosen(studio, tmp_path):
    (path := tmp_path / "old.txt").write_bytes("分词器".encode("gb18030"))
    before = studio.session.text.data
    studio.choose("File", "Open Text")
    studio.pick_file(path)
    assert "old.txt" in studio.warning()
    assert studio.session.text.data == before
    studio.choose("File", "Reopen Text", "gb18030")
    studio.settle()
    assert studio.session.text.data.decode() == "分词器"


def test_a_corpus_in_another_encoding_trains_once_that_is_chosen(studio, tmp_path):
    panel = studio.add("character")
    before, files = panel.tokenizer, studio.window.workspace.corpus_pane.files
    (path := tmp_path / "old.txt").write_bytes("饕餮 饕餮".encode("gb18030"))
    studio.drop(studio.window.workspace.corpus_pane, path)
    assert "old.txt" in studio.card(panel).note.text()
    assert (panel.status, panel.tokenizer) == (Status.FAILED, before)
    files.selectAll()
    files.customContextMenuRequested.emit(files.rect().center())
    menu = QApplication.activePopupWidget()
    studio.choose("Encoding", "gb18030", menu=menu)
    menu.close()
    studio.settle()
    assert "饕" in panel.tokenizer.vocabulary.pieces


def test_an_export_gives_the_ids_of_the_window_at_the_chosen_size(studio, tmp_path):
    panels = studio.add("byte-bpe", "bpe")
    type_into(studio.card(panels[0]).size_control.number, "280")
    studio.show_text(TEXT)
    studio.choose("View", "IDs")
    for panel in panels:
        studio.choose("File", "Export", panel.name, "Hugging Face")
        studio.pick_file(tmp_path / panel.algorithm.name)
        loaded = tokenizers.Tokenizer.from_file(str(tmp_path / f"{panel.algorithm.name}.json"))
        assert loaded.get_vocab_size() == panel.tokenizer.vocab_size
        assert loaded.encode(TEXT).ids == list(map(int, studio.labels(panel)))


def test_a_table_is_exported_as_csv_or_json(studio, tmp_path):
    panel = studio.add("word")
    for kind in ("CSV", "JSON"):
        studio.choose_on_card(panel, "Export", f"Table of pieces ({kind})")
        studio.pick_file(tmp_path / "table")
    rows = list(csv.reader((tmp_path / "table.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[0] == ["id", "piece", "bytes", "frequency"]
    assert (
        len(rows) - 1 == len(json.loads((tmp_path / "table.json").read_bytes())) == panel.tokenizer.vocab_size
    )


def test_a_format_that_cannot_hold_a_tokenizer_says_why(studio):
    menu = next(filter(None, map(submenu, studio.card(studio.add("word")).menu().actions())))
    (entry,) = [action for action in menu.actions() if action.text().startswith("tiktoken")]
    studio.settle()
    assert not entry.isEnabled()
    assert "byte" in entry.text().lower()


def test_an_unwritable_target_gets_a_message(studio, tmp_path):
    panel = studio.add("word")
    before = panel.tokenizer
    (tmp_path / "file").write_text("not a folder")
    studio.choose("File", "Export", panel.name, "Hugging Face")
    studio.pick_file(tmp_path / "file" / "out.json")
    assert "out.json" in studio.warning()
    assert panel.tokenizer is before


def test_a_vocabulary_from_an_earlier_corpus_is_marked_and_is_exported_only_after_confirming(
    studio, big_file
):
    panel = studio.add("byte-bpe")
    studio.session.add_files([big_file])
    studio.settle()
    assert studio.result(panel).totals.is_outdated
    for answer, dialogs in ((QMessageBox.StandardButton.No, 0), (QMessageBox.StandardButton.Yes, 1)):
        studio.choose_on_card(panel, "Export", "Hugging Face")
        (box,) = studio.dialogs(QMessageBox)
        assert "earlier vocabulary" in box.text()
        click(box.button(answer))
        assert len(studio.dialogs(QFileDialog)) == dialogs


def test_a_folder_is_added_by_typing_its_whole_path(studio, tmp_path):
    (tmp_path / "wanted").mkdir()
    for name in ("beside.txt", "wanted/inside.txt"):
        (tmp_path / name).write_text("words")
    studio.session.settings.folder = str(tmp_path)
    studio.choose("File", "Add Corpus Folder")
    (dialog,) = studio.dialogs(QFileDialog)
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    field.setFocus()
    studio.until(field.hasFocus)
    QTest.keyClicks(field, str(tmp_path / "wanted"), delay=5)
    dialog.accept()
    studio.settle()
    assert [file.path.name for file in studio.session.corpus.files] == ["inside.txt"]


def test_a_new_project_forgets_the_files_that_were_measured_and_opened(studio, tmp_path):
    session = studio.session
    (path := tmp_path / "words.txt").write_bytes(b"words")
    session.open_text([path])
    session.set_table_files(Corpus((SourceFile.at(path),)))
    studio.settle()
    studio.window.store.begin_new()
    assert (session.text_file, session.table_files) == (None, None)


def test_a_project_dropped_among_other_files_is_opened_alone_and_says_so(studio, tmp_path):
    (path := tmp_path / "words.txt").write_bytes(b"words")
    studio.window.store.save(project := tmp_path / f"mine{SUFFIX}")
    studio.until(lambda: studio.window.store.home)
    studio.drop(studio.window.workspace.panel_list, path, project)
    studio.until(lambda: not studio.window.store.is_opening)
    assert not studio.session.corpus.files
    assert "the other files were left out" in studio.window.status_bar.details.text()
