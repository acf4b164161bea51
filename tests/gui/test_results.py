import datetime
import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from tests.gui.studio import LEFT, click, click_cell, column_of, pick, type_into
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.view import TabId


@pytest.mark.parametrize(
    "name", [name for name in TabId if name not in (TabId.CHARTS, TabId.SOURCES, TabId.SAVINGS)]
)
def test_a_tab_without_tokenizers_says_what_to_do(studio, name):
    tab = studio.tab(name)
    assert tab.notice.isVisible()
    assert tab.notice.text().startswith(("Add", "Pick"))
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
    click(tab.again_button)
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
    assert column_of(tab.table, "This text") == ["–"]
    enter(studio, tab, "$ per million", "30")
    assert column_of(tab.table, "This text") == ["$0.00048"]
    enter(studio, tab, "$ per million", "cheap")
    assert "is not a price" in tab.hint.text()
    enter(studio, tab, "Context size", "10")
    assert column_of(tab.table, "Fits?") == ["Cut off after character 10"]
    click_cell(tab.table, 0)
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
        ("Table as CSV", "a.csv"),
        ("Table as JSON", "a.json"),
        ("Table as Markdown", "a.md"),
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


def test_the_cheapest_that_loses_no_text_is_marked_and_the_usual_context_is_named(studio):
    panels = studio.add("byte-bpe", "sentencepiece-bpe", "character")
    studio.show_text("the lower 🚀")
    for panel, price in zip(panels, ("300", "2", "0.01"), strict=True):
        studio.session.set_pricing(panel, panel.pricing.with_price(price))
    table = studio.tab(TabId.COST).table
    assert [cost.startswith("★") for cost in column_of(table, "This text")] == [False, True, False]
    assert column_of(table, "Fits?") == ["Fits in 128,000", "Fits in 128,000", "Fits, but loses text"]
