import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tokstudio.gui.state.view import TabId


@pytest.fixture
def tab(studio):
    studio.session.corpus.use_sample("english")
    tab = studio.tab(TabId.SWEEP)
    for name, entry in tab.algorithms.entries.items():
        entry.setChecked(name in ("byte-bpe", "word"))
    tab.sizes.setText("600 1k")
    return tab


def test_a_sweep_is_run_kept_and_marked_when_the_corpus_changes(studio, tab):
    tab.splits.entries["gpt-4"].setChecked(False)
    tab.splits.entries["gpt-2"].setChecked(True)
    tab.run_button.click()
    studio.settle()
    assert [[cell.text for cell in row[:3]] for row in tab.table.rows] == [
        ["Byte-level BPE · gpt-2", "1,000", "★"],
        ["Words · gpt-2", "1,000", ""],
        ["Byte-level BPE · gpt-2", "600", "★"],
        ["Words · gpt-2", "600", ""],
    ]
    assert [len(series.points) for series in tab.chart.series] == [2, 2]
    assert not tab.keep_button.isEnabled()
    tab.table.selectRow(2)
    tab.keep_button.click()
    studio.settle()
    kept = studio.session.view.chosen
    assert (kept.options.split, kept.tokenizer.vocab_size) == ("gpt-2", 600)
    studio.session.corpus.use_sample("code")
    studio.settle()
    assert tab.chart.has_outdated
    assert all(row[0].plain.endswith("(out of date)") for row in tab.saved_tables()["Sweep"].rows)


def test_a_stopped_sweep_says_which_rows_did_not_run(studio, tab):
    tab.run_button.click()
    tab.stop()
    studio.settle()
    assert {row[4].text for row in tab.table.rows} == {"Not run"}
    assert "Not every row" in tab.caution.text()
    again = tab.job.again_button
    assert again.isVisible() and again.mapTo(tab, again.rect().bottomLeft()).y() < tab.notice.parent().y()


def test_the_chart_plots_the_sizes_that_were_reached(studio, tab):
    tab.algorithms.entries["byte-bpe"].setChecked(False)
    tab.sizes.setText("600 50k 90k")
    tab.run_button.click()
    studio.settle()
    reached = tab.table.rows[0][-1].order
    assert reached < 50_000
    assert [point.size for point in tab.chart.series[0].points] == [600, reached]


def test_bad_sizes_and_a_small_corpus_are_explained(studio, tab):
    studio.session.corpus.use_sample("low")
    tab.run_button.click()
    studio.settle()
    assert "too small" in tab.notice.text()
    tab.sizes.setText("600 many")
    QTest.keyClick(tab.sizes, Qt.Key.Key_Return)
    assert "“many” is not a size" in tab.problem.text()


def test_the_menu_stays_open_while_choices_are_checked(tab):
    menu, entries = tab.algorithms.menu(), tab.algorithms.entries
    menu.show()
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entries["bpe"]).center())
    menu.setActiveAction(entries["word"])
    QTest.keyClick(menu, Qt.Key.Key_Space)
    assert menu.isVisible()
    assert tab.algorithms.chosen == ["byte-bpe", "bpe"]
    menu.close()


def test_parity_bpe_takes_the_dev_texts_of_its_panel(studio, tab):
    for name, entry in tab.algorithms.entries.items():
        entry.setChecked(name == "parity-bpe")
    panel = studio.session.add_algorithm("parity-bpe")
    studio.session.trainer.set_options(panel, panel.algorithm.options(dev=("A short dev text.",)))
    tab.run_button.click()
    studio.settle()
    assert f"those of the panel “{panel.name}”" in tab.caution.text()
    tab.table.selectRow(1)
    tab.keep_button.click()
    studio.settle()
    assert studio.session.view.chosen.options.dev == ("A short dev text.",)
