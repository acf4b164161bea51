import pytest
from PySide6.QtWidgets import QApplication

import tokstudio
from tests.gui.studio import CORPUS, click, type_into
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
    assert [row[0].text for row in dialog.presets.rows if "Gated" in row[2].text] == ["Llama 2", "Llama 3"]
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


def test_a_model_that_cannot_be_loaded_says_why_and_takes_a_file_instead(studio, model, tmp_path):
    studio.choose("Tokenizers", "Add Model")
    (dialog,) = studio.dialogs(AddModelDialog)
    type_into(dialog.mirror, "mirror.example/", confirm=False)
    type_into(dialog.name, "no such model")
    studio.settle()
    (panel,) = studio.session.panels
    assert studio.session.settings.hub_mirror == "https://mirror.example"
    assert "neither a file nor a known model" in studio.card(panel).note.text()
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
