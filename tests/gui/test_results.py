import csv
import datetime
import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.gui.studio import LEFT, click, click_cell, column_of, pick, type_into
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.view import TabId
from tokstudio.project.panel import Status


@pytest.mark.parametrize(
    "name", [name for name in TabId if name not in (TabId.CHARTS, TabId.SOURCES, TabId.SAVINGS)]
)
def test_a_tab_without_tokenizers_says_what_to_do(studio, name):
    tab = studio.tab(name)
    assert tab.notice.isVisible()
    assert tab.notice.text().startswith(("Add", "Click", "Pick"))
    panels = studio.add("byte-bpe", "unigram")
    studio.show_text("")
    studio.settle()
    for panel in panels:
        studio.session.remove(panel)
    studio.settle()
    assert tab.notice.isVisible()


def test_a_tab_works_only_while_it_is_shown(studio):
    studio.add("character")
    assert studio.window.findChildren(ResultTab) == []
    studio.show_text("the")
    table = studio.tab(TabId.TABLE).table
    studio.tab(TabId.COST)
    studio.show_text("the dog")
    studio.settle()
    assert column_of(table, "Tokens") == ["3"]
    assert column_of(studio.tab(TabId.TABLE).table, "Tokens") == ["7"]


def test_the_table_flags_sorts_copies_and_explains(studio):
    studio.add("byte-bpe", "word")
    studio.show_text("the ßß")
    tab = studio.tab(TabId.TABLE)
    assert column_of(tab.table, "Round trip") == ["Exact", "Loses 2 characters"]
    assert tab.verdict.text() == "Best: Byte-level BPE. Words has fewer tokens, but it loses text."
    studio.choose("Fertility", menu=tab.columns_button.menu())
    studio.settle()
    assert column_of(tab.table, "Fertility") == ["3.00", "1.00"]
    assert all(column.help for column in tab.table.columns[1:])
    tab.table.sortByColumn(3, Qt.SortOrder.AscendingOrder)
    tab.table.copy()
    assert QGuiApplication.clipboard().text().splitlines()[1].startswith("Words\t\tLoses 2 characters\t2\t")


def test_the_table_measures_files_and_can_be_stopped(studio, big_file):
    studio.add("character")
    tab = studio.tab(TabId.TABLE)
    pick(tab.source, 1)
    studio.pick_file(big_file)
    assert column_of(tab.table, "Tokens") == [f"{big_file.stat().st_size:,}"]
    tab.refresh()
    tab.stop()
    assert tab.notice.text() == "Stopped."
    click(tab.job.again_button)
    studio.settle()
    assert tab.table.isVisible()


def test_differences_are_listed_marked_and_stepped_through(studio):
    studio.add("character", "word")
    studio.show_text("a dog a tower")
    tab, view = studio.tab(TabId.DIFFERENCES), studio.session.view
    assert column_of(tab.table, "Word") == ["tower", "dog"]
    click_cell(tab.table, 0)
    assert view.mark[:2] == (8, 13)
    card = studio.grid.views[0]
    plain = card.grab().toImage()
    studio.choose("View", "Mark Differences")
    studio.settle()
    assert card.grab().toImage() != plain
    marks = []
    for button in (tab.stepper.next_button,) * 3 + (tab.stepper.previous_button,):
        click(button)
        marks.append(view.mark[:2])
    assert marks == [(2, 5), (8, 13), (2, 5), (8, 13)]
    assert tab.stepper.position.text() == "2 of 2"


def enter(studio, tab, column, text):
    click_cell(tab.table, 0, [each.title for each in tab.table.columns].index(column))
    type_into(next(field for field in tab.table.findChildren(QLineEdit) if field.isVisible()), text)
    studio.qtbot.wait(1)
    studio.settle()


def test_prices_are_the_users_own_and_are_remembered_with_their_date(studio, open_studio):
    studio.add("character")
    studio.show_text("the lower towers")
    tab = studio.tab(TabId.COST)
    assert column_of(tab.table, "Cost") == ["Unknown"]
    enter(studio, tab, "$ per 1M", "30")
    assert column_of(tab.table, "Cost") == ["$0.00048"]
    enter(studio, tab, "$ per 1M", "cheap")
    assert "is not a price" in tab.hint.text()
    enter(studio, tab, "Context", "10")
    assert column_of(tab.table, "Fits?") == ["6 over"]
    click_cell(tab.table, 0)
    assert tab.hint.text() == (
        "Cut off after character 10 · Room for ≈ 10 characters or 1 word · Price entered "
        f"{datetime.date.today()}"
    )
    assert studio.session.view.mark[:2] == (10, 16)
    studio.window.close()
    pricing = open_studio().session.add_algorithm("character").pricing
    assert (pricing.price, pricing.entered, pricing.context) == (30, datetime.date.today(), 10)


def test_languages_are_charted_from_the_sample_or_the_users_files(studio, tmp_path):
    studio.add("character")
    tab = studio.tab(TabId.LANGUAGES)
    assert len(tab.chart.groups) == 10
    for name, text in (("zh.txt", "句子ß"), ("en.txt", "a dog.")):
        (tmp_path / name).write_bytes(text.encode())
    tab.use_files([tmp_path / "zh.txt", tmp_path / "en.txt"])
    studio.settle()
    assert {name: bars[0].value for name, bars in tab.chart.groups.items()} == {"en.txt": 1, "zh.txt": 0.5}
    assert tab.chart.groups["zh.txt"][0].is_hollow
    assert [(entry.note, entry.is_lossy) for entry in tab.chart.legend] == [("Gini 0.167", True)]
    assert [row[-1].text for row in tab.saved_tables()["Languages"].rows] == ["0.167"] * 2


def test_parallel_files_count_alike_however_they_were_saved_and_an_empty_one_is_named(studio, tmp_path):
    studio.add("byte-bpe")
    tab = studio.tab(TabId.LANGUAGES)
    saved = {"en": b"a\ndog\n", "crlf": b"\xef\xbb\xbfa\r\ndog\r\n", "wide": "a\ndog\n".encode("utf-16")}
    for name, content in (saved | {"empty": b"\n"}).items():
        (tmp_path / name).write_bytes(content)
    for names, expected in ((saved, "Gini 0.000"), (["en"], "")):
        tab.use_files([tmp_path / name for name in names])
        studio.settle()
        assert [entry.note for entry in tab.chart.legend] == [expected]
    tab.use_files([tmp_path / "en", tmp_path / "empty"])
    studio.settle()
    assert "empty has no text" in tab.notice.text()


def test_a_piece_is_found_and_marked_in_the_text(studio):
    panel = studio.add("word")
    studio.show_text("a tower")
    tab = studio.tab(TabId.VOCABULARY)
    assert (column_of(tab.table, "Piece")[0], column_of(tab.table, "Frequency")[0]) == ("the", "20")
    type_into(tab.search, "TOW")
    studio.settle()
    assert column_of(tab.table, "Piece") == ["tower"]
    click_cell(tab.table, 0)
    assert studio.session.view.mark == (2, 7, (panel, panel.tokenizer.encode("tower").ids[0]))


def test_a_size_is_advised_dragged_adopted_and_exported(studio, tmp_path):
    panel = studio.add("byte-bpe")
    tab = studio.tab(TabId.SIZE)
    assert "too small" in tab.notice.text()
    studio.session.corpus.use_sample("english")
    studio.settle()
    assert tab.reason.text().startswith(f"{tab.marker.value():,} pieces")
    QTest.mouseClick(tab.chart.canvas.viewport(), LEFT, pos=tab.chart.at(600, 2).toPoint())
    studio.settle()
    size = tab.marker.value()
    assert size == pytest.approx(600, abs=10)
    assert tab.figures["parameters"].text() == f"{768 * size:,}"
    click(tab.adopt_button)
    studio.settle()
    assert panel.tokenizer.vocab_size == size
    assert tab.export_button.isVisible()
    tab.export_button.menu().aboutToShow.emit()
    studio.choose("Hugging Face", menu=tab.export_button.menu())
    studio.pick_file(tmp_path / "out.json")
    assert len(json.loads((tmp_path / "out.json").read_bytes())["model"]["vocab"]) == size


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Report", "a.html"),
        ("Full Comparison as CSV", "a.csv"),
        ("Full Comparison as JSON", "a.json"),
        ("Full Comparison as Markdown", "a.md"),
    ],
)
def test_results_are_saved(studio, tmp_path, title, name):
    studio.add("character")
    studio.show_text("a" * 777)
    studio.choose("File", "Save Results", title)
    studio.pick_file(tmp_path / name)
    saved = (tmp_path / name).read_text(encoding="utf-8")
    assert "Characters" in saved
    assert "777" in saved


def test_the_tabs_of_sources_and_savings_say_what_fills_them(open_studio):
    studio = open_studio()
    for name, start in ((TabId.SOURCES, "Add text or files"), (TabId.SAVINGS, "Extend a tokenizer")):
        notice = studio.tab(name).notice
        assert notice.isVisible() and notice.text().startswith(start)


def test_the_cheapest_that_loses_no_text_is_marked_and_an_unknown_context_never_fits(studio):
    panels = studio.add("byte-bpe", "sentencepiece-bpe", "character")
    studio.show_text("the lower 🚀")
    for panel, price in zip(panels, ("300", "2", "0.01"), strict=True):
        studio.session.set_pricing(panel, panel.pricing.with_price(price))
    table = studio.tab(TabId.COST).table
    assert [cost.startswith("★") for cost in column_of(table, "Cost")] == [False, True, False]
    assert column_of(table, "Fits?") == ["Unknown", "Unknown", "Unknown, lossy"]


def saved(studio, title, path):
    studio.choose("File", "Save Results", title)
    studio.pick_file(path)
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".csv":
        return list(csv.DictReader(text.splitlines()))
    return json.loads(text) if path.suffix == ".json" else text


def test_the_costs_are_saved_exactly_and_names_stay_text(studio, tmp_path):
    panel = studio.add("character")
    panel.name = "=1|2"
    studio.show_text("a" * 7777)
    studio.session.set_pricing(panel, panel.pricing.with_price("150.1").with_context("128k"))
    studio.tab(TabId.COST)
    (line,) = saved(studio, "Cost as CSV", tmp_path / "a.csv")
    assert (line["Tokenizer"], line["Tokens"], line["Cost"]) == ("'=1|2", "7777", "1.1673277")
    (record,) = saved(studio, "Cost as JSON", tmp_path / "a.json")
    assert (record["Tokenizer"], record["Cost × 1M"]) == ("=1|2", 1167327.7)
    assert (record["Characters that fit"], record["Cut off after character"]) == (128_000, None)
    assert r"| =1\|2 |  | 7,777 | 150.1 | \$1.17 |" in saved(studio, "Cost as Markdown", tmp_path / "a.md")


def test_each_tab_saves_what_it_shows(studio, tmp_path):
    studio.add("character", "word")
    studio.show_text("a dog")
    chart = studio.tab(TabId.LANGUAGES).chart
    records = saved(studio, "Languages as JSON", tmp_path / "a.json")
    drawn = [(name, bar.value) for name, bars in chart.groups.items() for bar in bars]
    assert [(each["Language"], each["Language premium"]) for each in records] == drawn
    studio.tab(TabId.DIFFERENCES)
    assert saved(studio, "Differences as JSON", tmp_path / "b.json") == [
        {"Word": "dog", "Times": 1, "Characters": ["d", "o", "g"], "Words": ["dog"], "Difference": 2}
    ]
    tab = studio.tab(TabId.VOCABULARY)
    type_into(tab.search, " ")
    studio.settle()
    assert [each["Piece"] for each in saved(studio, "Vocabulary as CSV", tmp_path / "a.csv")] == [" "]


def test_results_that_are_out_of_date_are_marked(studio, tmp_path):
    old, _ = studio.add("character", "word")
    tab = studio.tab(TabId.TABLE)
    old.set_status(Status.OUT_OF_DATE)
    names = ["Characters (out of date)", "Words"]
    for table in (tab.table, studio.tab(TabId.COST).table):
        assert [row[0].plain for row in table.rows] == names
    assert [each["Tokenizer"] for each in saved(studio, "Cost as CSV", tmp_path / "a.csv")] == names
    assert [each["name"] for each in saved(studio, "Full Comparison as CSV", tmp_path / "b.csv")] == names
    assert "Out of date: Characters" in saved(studio, "Report", tmp_path / "a.html")
    tab = studio.tab(TabId.DIFFERENCES)
    assert tab.first.currentText() == tab.table.columns[2].title == names[0]
    old.set_status(Status.READY)
    studio.settle()
    assert tab.first.currentText() == tab.table.columns[2].title == "Characters"


def test_no_table_scrolls_sideways_on_a_small_screen(studio):
    panels = studio.add(*["character"] * 5, "word")
    studio.window.resize(1280, 720)
    panels[0].name = "A very long name " * 4
    studio.session.set_pricing(panels[0], panels[0].pricing.with_price("12.345"))
    for name in (TabId.TABLE, TabId.DIFFERENCES, TabId.SOURCES, TabId.VOCABULARY, TabId.COST):
        tab = studio.tab(name)
        # Qt sets the range a moment after the columns.
        studio.until(lambda table=tab.table: table.horizontalScrollBar().maximum() == 0)
    click(tab.times.buttons[1000])
    table, results = tab.table, studio.window.workspace.results
    shown = [each.title for index, each in enumerate(table.columns) if not table.isColumnHidden(index)]
    assert shown == ["Tokenizer", "Priced as", "Tokens", "$ per 1M", "Cost × 1k", "Context", "Fits?"]
    assert table.verticalScrollBar().maximum() == 0
    assert results.save_button.isVisible() and not results.tabs.tabBar().isVisible()
    studio.tab(TabId.TABLE)
    assert results.save_button.isVisible() and results.tabs.tabBar().isVisible()


def test_a_whole_vocabulary_is_copied_off_the_gui_thread(studio):
    panel = studio.add("byte-bpe")
    studio.tab(TabId.VOCABULARY).table.copy()
    assert studio.session.tasks.title == "Copying…"
    studio.settle()
    assert QApplication.clipboard().text().count("Byte-level BPE") == panel.tokenizer.vocab_size
