import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import tokstudio
from tests.gui.studio import CORPUS, click, click_cell, type_into
from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.dialogs.decode import DecodeDialog
from tokstudio.gui.dialogs.exported import ExportedDialog
from tokstudio.gui.state.view import TabId
from tokstudio.project.panel import Status

TEXT = "the newest 句子 <|end|>"


@pytest.fixture
def model():
    return tokstudio.train([CORPUS], "byte-bpe", 300, special_tokens=["<|end|>"])


def test_a_file_is_added_from_the_dialog_and_gets_all_that_a_trained_model_gets(studio, model, tmp_path):
    tokstudio.export(model, path := tmp_path / "mine.json")
    studio.window.workspace.results.load_charts()
    studio.choose("Tokenizers", "Add Model")
    (dialog,) = studio.dialogs(AddModelDialog)
    click(dialog.file_button)
    studio.pick_file(path)
    (panel,) = studio.session.panels
    studio.show_text(TEXT)
    assert (panel.name, studio.card(panel).pieces.text()) == ("mine", "300, fixed")
    assert "".join(studio.labels(panel)) == TEXT
    assert studio.session.analysis.result(panel).tokens.ids == model.encode(TEXT).ids
    studio.choose("Tokenizers", "Read Special")
    studio.settle()
    assert studio.session.analysis.result(panel).tokens.ids[-1] == 299
    charts = studio.window.workspace.results.tab(TabId.CHARTS)
    studio.until(lambda: charts.compression.series and charts.counts.bars)


def test_a_name_that_fails_leaves_a_message_and_no_panel(studio):
    studio.choose("Tokenizers", "Add Model")
    (dialog,) = studio.dialogs(AddModelDialog)
    type_into(dialog.mirror, "mirror.example/", confirm=False)
    type_into(dialog.name, "no such model")
    assert "neither a file nor a known model" in studio.warning()
    assert studio.session.settings.hub_mirror == "https://mirror.example"
    assert list(studio.session.panels) == []


def test_several_are_added_by_keyboard_and_their_failures_share_a_message(studio, hub, model, tmp_path):
    tokstudio.export(model, path := tmp_path / "mine.json")
    hub.repositories["Qwen/Qwen3-8B"] = {"tokenizer.json": path.read_bytes()}
    studio.choose("Tokenizers", "Add Model")
    (dialog,) = studio.dialogs(AddModelDialog)
    for name in ("llama3.3", "QWEN 3", "nonsense"):
        for key in (*name, Qt.Key.Key_Down, Qt.Key.Key_Space):
            QTest.keyClick(dialog.focusWidget(), key)
    assert dialog.summary.text() == "To add: Llama 3.3, Qwen 3, nonsense"
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    message = studio.warning()
    assert "Llama 3.3: The Hub has no repository" in message and "nonsense: 'nonsense' is neither" in message
    assert [(panel.name, panel.status) for panel in studio.session.panels] == [("Qwen 3", Status.READY)]

    requests = hub.requests
    studio.choose("Tokenizers", "Add Model")
    studio.settle()
    (dialog,) = studio.dialogs(AddModelDialog)
    rows = {row[1].text: (row[3].text, row[4].text) for row in dialog.models.rows}
    assert rows["Qwen 3"] == ("Qwen 2.5, except special tokens", "Downloaded")
    assert hub.requests == requests
    assert rows["Llama 2"] == ("", "Needs your login")
    assert rows["GPT-4"][0] == "GPT-3.5 Turbo"
    for index in (0, 1, 2, 1):
        click_cell(dialog.models, index)
    assert dialog.chosen == ["gpt-5", "gpt-4o"]
    dialog.reject()


def test_a_panel_that_no_longer_loads_stays_and_takes_a_file_instead(studio, model, tmp_path):
    tokstudio.export(model, gone := tmp_path / "gone.json")
    panel = studio.session.add_model(gone)
    studio.settle()
    gone.unlink()
    studio.choose_on_card(panel, "Load Again")
    studio.settle()
    assert "gone.json" in studio.card(panel).note.text()
    tokstudio.export(model, path := tmp_path / "mine.json")
    click(studio.card(panel).file_button)
    studio.pick_file(path)
    assert (panel.status, panel.tokenizer.vocab_size) == (Status.READY, 300)


def test_bare_ranks_ask_for_their_pattern(studio, model, tmp_path):
    ranks, settings = tokstudio.export(model, tmp_path / "bare.tiktoken").files
    settings.unlink()
    panel = studio.session.add_model(ranks)
    studio.settle()
    card = studio.card(panel)
    assert card.patterns.isVisible() and "pattern" in card.note.text()
    click(card.load_button)
    studio.settle()
    assert panel.tokenizer.encode(CORPUS).ids == model.encode(CORPUS).ids


def test_pasted_ids_are_decoded_and_a_wrong_one_is_named(studio):
    panel = studio.add("byte-bpe")
    studio.choose("Tokenizers", "Decode")
    (dialog,) = studio.dialogs(DecodeDialog)
    dialog.ids.set(b"[1, 999999]")
    studio.settle()
    assert "999999 is not an id" in dialog.problem.text()
    dialog.ids.set(f"tensor({panel.tokenizer.encode('<b>句子</b>').ids})".encode())
    studio.settle()
    assert (dialog.decoded.toPlainText(), dialog.problem.text()) == ("<b>句子</b>", "")
    click(dialog.use_button)
    assert studio.session.text.data.decode() == "<b>句子</b>"


@pytest.mark.parametrize(
    ("algorithm", "entry", "name"), [("unigram", "SentencePiece", "a.model"), ("wordpiece", "Folder", "a")]
)
def test_an_export_tells_how_it_was_verified_and_how_to_load_it(studio, tmp_path, algorithm, entry, name):
    panel = studio.add(algorithm)
    studio.choose_on_card(panel, "Export", entry)
    studio.pick_file(tmp_path / name)
    (dialog,) = studio.dialogs(ExportedDialog)
    assert dialog.verdict.text().startswith("Verified")
    assert repr(str(tmp_path / name)) in dialog.code.toPlainText()
    assert tokstudio.load(tmp_path / name).encode(CORPUS).ids == panel.tokenizer.encode(CORPUS).ids


def test_an_export_is_finished_when_the_window_closes(studio, tmp_path):
    panel = studio.add("byte-bpe")
    studio.choose_on_card(panel, "Export", "Hugging Face")
    (dialog,) = studio.dialogs()
    dialog.filesSelected.emit([str(tmp_path / "late.json")])
    studio.window.close()
    QApplication.processEvents()
    assert tokstudio.load(tmp_path / "late.json").vocab_size == panel.tokenizer.vocab_size
