from decimal import Decimal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import tokstudio
from tests.gui.studio import click, column_of, type_into
from tests.gui.test_results import enter, saved
from tokstudio.analysis.costs import Pricing, money
from tokstudio.analysis.priced_models import price_list
from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.dialogs.priced_model import PricedModelDialog
from tokstudio.gui.state.prices import Tally
from tokstudio.gui.state.view import CountInput, TabId, WorkspaceId
from tokstudio.utils.errors import Message


@pytest.fixture
def tiered():
    return next(each for each in price_list().models.values() if len(each.tiers) == 1 and each.context)


def hand_over(studio, counted, by_panel):
    studio.session.view.set_count_input(counted)
    studio.settle()
    studio.session.prices.set_tallies(counted, by_panel)
    studio.settle()


def test_a_model_is_picked_by_keyboard_and_own_figures_can_be_cleared(studio, tmp_path):
    panel, listed = studio.add("character"), price_list().models["openai/gpt-4o-mini"]
    studio.show_text("the lower towers")
    tab = studio.tab(TabId.COST)
    (record,) = saved(studio, "Cost as JSON", tmp_path / "a.json")
    assert (record["Cost"], record["Context"], record["Fits?"]) == (None, None, "Unknown")
    tab.table.setCurrentIndex(tab.table.model().index(0, 1))
    QTest.keyClick(tab.table, Qt.Key.Key_Space)
    (dialog,) = studio.dialogs(PricedModelDialog)
    type_into(dialog.search, "gpt-4o mini")
    studio.settle()
    assert column_of(tab.table, "Cost") == [money(listed.price * 16 / 10**6)]
    assert column_of(tab.table, "Fits?") == ["Fits"]
    assert tab.date.isVisible() and str(price_list().day) in tab.date.text()
    enter(studio, tab, "$ per 1M", f"{listed.price:f}")
    assert panel.pricing == Pricing(model=listed.key)
    enter(studio, tab, "$ per 1M", "30")
    assert column_of(tab.table, "Cost") == ["$0.00048"]
    tab.table.clicked.emit(tab.table.model().index(0, 1))
    (dialog,) = studio.dialogs(PricedModelDialog)
    click(dialog.clear_button)
    assert panel.pricing == Pricing(model=listed.key)


def test_each_file_is_priced_at_its_own_tier_and_must_fit_alone(studio, tiered):
    panel, ((start, higher),) = studio.add("character"), tiered.tiers
    studio.session.set_pricing(panel, Pricing(model=tiered.key).with_context(str(start)))
    tab = studio.tab(TabId.COST)
    hand_over(studio, CountInput.FILES, {panel: Tally([start, start, start + 1], uncounted=1)})
    cost = (2 * start * tiered.price + (start + 1) * higher) / 10**6
    assert column_of(tab.table, "Cost") == [f"≥ {money(cost)}"]
    assert column_of(tab.table, "Fits?") == ["1 file over"]
    assert column_of(tab.table, "Notes") == ["1 file is not counted"]


def test_many_short_requests_stay_in_the_lowest_tier(studio, tiered):
    panel = studio.add("character")
    studio.session.set_pricing(panel, Pricing(model=tiered.key))
    studio.show_text("the lower")
    assert column_of(studio.tab(TabId.COST).table, "Cost × 1M") == [money(9 * tiered.price)]


def test_a_chat_that_is_not_fully_counted_is_not_said_to_fit(studio):
    panels = studio.add(*["character"] * 4)
    studio.window.resize(1280, 720)
    for panel in panels:
        studio.session.set_pricing(panel, Pricing(Decimal(1), context=100))
    tab = studio.tab(TabId.COST)
    tallies = (
        Tally([20], True),
        Tally([9], uncounted=1),
        Tally(problem=Message("No chat template. " * 16)),
        Tally([101]),
    )
    hand_over(studio, CountInput.CHAT, dict(zip(panels, tallies, strict=True)))
    assert column_of(tab.table, "Fits?") == ["Fits", "Unknown", "Not counted", "1 over"]
    assert column_of(tab.table, "Cost") == ["★ ≈ $0.00002", "≥ $0.000009", "–", "$0.000101"]
    assert tab.table.horizontalScrollBar().maximum() == tab.table.verticalScrollBar().maximum() == 0
    tab.table.selectRow(2)
    studio.settle()
    assert tab.hint.height() >= tab.hint.heightForWidth(tab.hint.width())


def test_sample_panels_are_hidden_once_a_model_has_loaded(studio, tmp_path):
    session, path = studio.session, tmp_path / "tokenizer.json"
    tokstudio.export(tokstudio.train("low lower", merges=2), path)
    session.corpus.use_sample("mixed", chosen=False)
    sample = studio.add("character")
    tab = studio.tab(TabId.COST)
    for source in (tmp_path / "missing.json", path):
        assert not sample.hidden
        click(tab.add_button)
        (dialog,) = studio.dialogs(AddModelDialog)
        assert dialog.hides_samples.isVisible()
        dialog.name.setText(str(source))
        click(dialog.add_button)
        studio.settle()
        if source != path:
            assert "was not added" in studio.warning()
    assert sample.hidden and sample in session.panels
    assert len(tab.table.rows) == 1


def test_long_figures_do_not_make_the_table_scroll_sideways(studio, tiered):
    panel = studio.add("character")
    panel.name = "A long name " * 3
    studio.window.resize(1280, 720)
    studio.session.set_pricing(panel, Pricing(model=tiered.key).with_price("123.456").with_context("10m"))
    tab = studio.tab(TabId.COST)
    hand_over(studio, CountInput.CHAT, {panel: Tally([12_345_678], is_estimate=True)})
    click(tab.times.buttons[1_000_000])
    studio.settle()
    assert tab.table.horizontalScrollBar().maximum() == 0


def test_the_note_under_a_short_cost_table_is_not_cut_off(studio):
    studio.add("byte-bpe")
    studio.window.resize(1280, 720)
    studio.session.view.set_workspace(WorkspaceId.COUNT)
    hint = studio.tab(TabId.COST).hint
    assert hint.visibleRegion().boundingRect() == hint.rect()
