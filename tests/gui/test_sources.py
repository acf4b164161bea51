import json

from tests.gui.studio import CORPUS, click, click_cell, column_of, pick, type_into
from tests.support.pdfs import SCAN, page, pdf
from tokstudio.gui.sidebar.kind_dialog import KindDialog
from tokstudio.gui.state.view import TabId
from tokstudio.project.panel import Status


def test_a_source_is_previewed_and_its_field_and_weight_reach_training(studio, tmp_path):
    (path := tmp_path / "talk.jsonl").write_text(json.dumps({"q": "why why", "a": "zebra zebra"}) + "\n")
    studio.session.corpus.text.set(b"x" * 11)
    studio.session.add_files([path])
    studio.settle()
    tab = studio.tab(TabId.SOURCES)
    click_cell(tab.table, 1)
    studio.settle()
    assert "Choose the field" in tab.problem.text()
    pick(tab.field, 1)
    studio.settle()
    assert (tab.preview.toPlainText(), tab.problem.isVisible()) == ("zebra zebra\n", False)
    tab.table.edited.emit(1, 2, "3")
    panel = studio.add("word")
    assert column_of(tab.table, "Share in training") == ["25.0%", "75.0%"]
    assert column_of(tab.table, "Bytes per token") == ["11.00", "5.50"]
    studio.session.train([panel])
    studio.settle()
    assert panel.run.history.words.counts.tolist() == [1, 6]
    tab.table.edited.emit(1, 2, "1,000")
    assert studio.session.corpus.files[0].weight == 1000
    tab.table.edited.emit(1, 2, "-1")
    assert "above 0" in tab.problem.text()


def test_a_share_or_a_temperature_is_set_and_reaches_training(studio, tmp_path):
    (tmp_path / "a").write_text("a " * 30)
    (tmp_path / "b").write_text("b " * 50)
    studio.session.corpus.text.set(b"x " * 20)
    studio.session.add_files([tmp_path])
    panel, tab = studio.add("word"), studio.tab(TabId.SOURCES)

    def shares(title="Share in training"):
        studio.settle()
        return column_of(tab.table, title)

    assert shares() == shares("Share of bytes") == ["20.0%", "80.0%"]
    tab.table.edited.emit(1, 4, "50%")
    assert (shares(), shares("Share asked for")) == (["50.0%", "50.0%"], ["–", "50%"])
    assert panel.run.history.words.counts.tolist() == [80, 30, 50]
    click(tab.split_button)
    assert shares("Share asked for") == ["–", "18.75%", "31.25%"]
    tab.table.edited.emit(1, 4, "90")
    assert shares() == ["–"] * 3
    assert "leave nothing" in tab.mixing_problem.text()
    tab.table.edited.emit(1, 4, "nan")
    assert "from 0 to 100" in tab.problem.text()
    type_into(tab.temperature, "1000")
    assert (shares("Share asked for"), shares()) == (["–"] * 3, ["33.3%"] * 3)
    tab.table.edited.emit(0, 2, "6")
    assert (shares(), tab.temperature.value()) == (["60.0%", "15.0%", "25.0%"], 1)


def test_the_encoding_of_a_whole_folder_is_chosen_beside_its_preview(studio, tmp_path):
    for name in "ab":
        (tmp_path / name).write_bytes(CORPUS.encode("gb18030"))
    studio.session.corpus.text.set(b"")
    studio.session.add_files([tmp_path])
    studio.settle()
    tab = studio.tab(TabId.SOURCES)
    assert "another encoding" in tab.problem.text()
    pick(tab.encoding, tab.encoding.findData("gb18030"))
    studio.settle()
    assert (tab.preview.toPlainText(), column_of(tab.table, "Share in training")) == (
        CORPUS + "\n",
        ["100.0%"],
    )


def test_a_corpus_over_the_budget_is_offered_a_sample_and_says_that_it_was_used(studio, big_file):
    studio.session.add_files([big_file])
    type_into(studio.tab(TabId.SOURCES).budget, "30")
    panel = studio.add("byte-bpe")
    assert "memory budget of 30 MB" in studio.card(panel).note.text()
    click(studio.card(panel).sample_button)
    studio.settle()
    assert panel.status is Status.READY
    assert "Trained on a sample of" in studio.card(panel).note.text()


def test_a_mixed_folder_keeps_its_kinds_and_can_be_expanded_into_sources(studio, tmp_path):
    (tmp_path / "zh").mkdir()
    for name in ("a.txt", "zh/1.txt", "zh/2.txt"):
        (tmp_path / name).write_text("plain words")
    (tmp_path / "talk.jsonl").write_text(json.dumps({"q": "why", "a": "zebra"}) + "\n")
    studio.session.corpus.text.set(b"")
    studio.session.add_files([tmp_path])
    studio.settle()
    tab = studio.tab(TabId.SOURCES)
    assert (tab.kind.isVisible(), tab.field.isVisible()) == (False, True)
    click(tab.split_button)
    studio.settle()
    assert column_of(tab.table, "Source") == ["a.txt", "talk.jsonl", "zh"]
    tab.table.edited.emit(2, 2, "3")
    assert [file.weight for file in studio.session.corpus.files] == [1, 1, 3, 3]


def test_the_window_asks_how_to_read_a_file_with_two_readings(studio, tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("0\t今天天气很好。\n1\t明天下雨。\n2\t后天多云。\n", encoding="utf-8")
    (tmp_path / "c.txt").write_text("plain words")
    for kind, expected in ((None, ["text"]), ("counts", ["text", "counts", "counts"])):
        studio.session.add_files([tmp_path])
        studio.until(lambda: studio.dialogs(KindDialog))
        (dialog,) = studio.dialogs(KindDialog)
        assert "a.txt could be a table of word counts" in dialog.explanation.text()
        click(dialog.buttons[kind] if kind else dialog.close_button)
        studio.settle()
        assert [file.kind for file in studio.session.corpus.files] == expected


def test_a_pdf_is_named_as_one_and_can_be_read_as_one(studio, tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf(page("A mole"), SCAN))
    studio.session.corpus.text.set(b"")
    studio.session.add_files([path])
    studio.settle()
    tab = studio.tab(TabId.SOURCES)
    studio.settle()
    assert "is a PDF" in tab.problem.text()
    pick(tab.kind, tab.kind.findData("pdf"))
    studio.settle()
    assert (tab.preview.toPlainText(), tab.encoding.isVisible()) == ("A mole\n", False)
    assert "scanned pages" in tab.problem.text()
