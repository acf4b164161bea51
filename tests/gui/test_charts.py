import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

import tokstudio
from tests.gui.studio import CORPUS, click, type_into
from tokstudio.gui.state.view import TabId
from tokstudio.gui.widgets.basics import ElidedLabel


@pytest.fixture
def charts(studio):
    return studio.window.workspace.results.tab(TabId.CHARTS)


def drawn(studio, charts):
    studio.settle()
    shown = len(studio.session.panels.shown)
    studio.qtbot.wait(120)  # Charts redraw at most ten times a second.
    studio.until(lambda: len(charts.counts.bars) == len(charts.compression.series) == shown)
    studio.settle()


def press(chart, key):
    QTest.keyClick(chart.canvas, key)
    return chart.pointed_lines()


def pixels_in(image, colour):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)  # constBits does not keep it alive.
    return bytes(image.constBits()).count(bytes(QColor(colour).getRgb()))


def test_the_charts_agree_with_the_token_views(studio, charts):
    panels = studio.add("byte-bpe", "word")
    studio.show_text("the lower tower ß")
    click(charts.on_corpus.buttons[False])
    charts.growth_view.setCurrentText("By step")
    drawn(studio, charts)
    results = [studio.session.analysis.result(panel) for panel in panels]
    assert [bar.value for bar in charts.counts.bars] == [len(result.tokens) for result in results]
    assert [bar.label for bar in charts.counts.bars] == [str(len(results[0].tokens)), "4 · lossy"]
    for panel, result, growth, ratio in zip(
        panels, results, charts.growth.series, charts.compression.series, strict=True
    ):
        assert growth.solid.y[-1] == ratio.size == panel.tokenizer.vocab_size
        assert ratio.curve.points.y[-1] == pytest.approx(result.bytes_per_token)


def test_the_curves_fill_in_while_training_runs(studio, charts, big_file):
    studio.drop(studio.window.workspace.corpus_pane, big_file)
    panel = studio.session.add_algorithm("byte-bpe")
    studio.session.set_option(panel, "min_frequency", 1)
    type_into(studio.card(panel).size_control.number, "200000")
    studio.choose("Tokenizers", "Train All")
    studio.until(lambda: charts.compression.series)
    early = charts.compression.series[0].size
    studio.until(lambda: charts.compression.series[0].size == 200_000)
    assert early < 200_000
    assert len(charts.compression.series[0].curve.points.x) <= 500
    studio.until(lambda: sum(band.counts[-1] for band in charts.growth.bands) == 200_000)


def test_pointing_at_a_chart_shows_its_values(studio, charts):
    panel = studio.add("byte-bpe")
    studio.session.panels.rename(panel, "<b>mine</b>")
    charts.growth_view.setCurrentText("By step")
    drawn(studio, charts)
    point = charts.growth.canvas.mapTo(studio.window, charts.growth.at(10, 100).toPoint())
    QTest.mouseMove(studio.window.windowHandle(), point)
    size = panel.run.history.smallest + 10
    assert charts.growth.pointed_lines() == [
        "Training step: 10",
        f"<b>mine</b>: {size} pieces",
    ]


def test_a_count_of_an_earlier_text_is_not_charted_as_a_number(studio, charts):
    studio.add("character")
    drawn(studio, charts)
    studio.session.text.set(b"the lower tower\n" * 1000)
    charts.hide()
    charts.show()
    assert [bar.label for bar in charts.counts.bars] == ["…"]
    studio.until(lambda: charts.counts.bars[0].label == "16,000")


def test_eight_tokenizers_have_room_in_a_small_window(studio, charts):
    studio.window.resize(1280, 720)
    studio.add(*["character"] * 8)
    drawn(studio, charts)
    assert studio.window.height() == 720
    assert charts.counts.area.height() / 8 >= 14


def test_without_tokenizers_the_charts_say_what_will_appear(studio, charts):
    panel = studio.add("word")
    drawn(studio, charts)
    assert not any(chart.notice for chart in charts.charts)
    studio.choose_on_card(panel, "Hide")
    drawn(studio, charts)
    assert all(chart.notice for chart in charts.charts)
    assert not charts.grab().isNull()
    assert [chart.plot.getAxis("bottom").tickValues(0, 1, 300) for chart in charts.charts] == [[]] * 3


def test_a_chart_is_saved_as_it_looks_at_twice_the_size(studio, charts, tmp_path):
    studio.add("byte-bpe")
    drawn(studio, charts)
    studio.choose("File", "Save Results", "Compression ratio")
    studio.pick_file(tmp_path / "chart")
    saved, colour = QImage(str(tmp_path / "chart.png")), charts.compression.series[0].colour
    assert saved.width() >= 2 * charts.compression.width()
    assert pixels_in(saved, colour) >= 4 * pixels_in(charts.compression.grab().toImage(), colour) > 0


def test_a_tokenizer_that_drops_text_is_listed_last_and_marked(studio, charts):
    words, bytewise = studio.add("word", "byte-bpe")
    studio.show_text("unseen sentences vanish")
    click(charts.on_corpus.buttons[False])
    drawn(studio, charts)
    assert len(studio.session.analysis.result(words).tokens) < len(
        studio.session.analysis.result(bytewise).tokens
    )
    expected = [(bytewise.name, False), (words.name, True)]
    assert [(entry.name, entry.is_lossy) for entry in charts.compression.legend] == expected
    assert [(bar.name, bar.is_flagged) for bar in charts.counts.bars] == expected
    click(charts.on_corpus.buttons[True])
    drawn(studio, charts)
    assert not any(entry.is_lossy for entry in charts.compression.legend)


def test_dropping_white_space_does_not_win_first_place(studio, charts):
    classic, bytewise = studio.add("bpe", "byte-bpe")
    studio.show_text("low" + "\t \n" * 30 + "lower")
    click(charts.on_corpus.buttons[False])
    drawn(studio, charts)
    first, second = charts.compression.series
    assert (first.name, second.name) == (bytewise.name, classic.name)
    assert first.ratio_at(first.size) < second.ratio_at(second.size)
    visited = [press(charts.compression, Qt.Key.Key_Right) for _ in range(45)]
    assert all(len(lines) > 1 for lines in visited)
    assert all("≠ Spacing" in line for lines in visited for line in lines if line.startswith(classic.name))


def test_a_loaded_model_is_a_point_at_its_size_on_the_corpus_and_the_text(studio, charts, tmp_path):
    model = tokstudio.train([CORPUS], "byte-bpe", 300)
    tokstudio.export(model, path := tmp_path / "mine.json")
    studio.session.add_model(path)
    studio.settle()
    studio.show_text("the lower tower")
    for on_corpus, text in ((True, studio.session.corpus.text.data.decode()), (False, "the lower tower")):
        click(charts.on_corpus.buttons[on_corpus])
        drawn(studio, charts)
        ratio = len(text.encode()) / len(model.encode(text).ids)
        sizes, ratios = charts.compression.series[0].curve.points
        assert (list(sizes), list(ratios)) == ([300], [pytest.approx(ratio)])
        press(charts.compression, Qt.Key.Key_Home)
        visited = [press(charts.compression, Qt.Key.Key_Right) for _ in range(45)]
        assert ["300 pieces", f"mine: {ratio:.2f}"] in visited
    assert sum(band.counts[-1] for band in charts.growth.bands) == 300


def test_the_keyboard_finds_where_chinese_words_overtake_characters(studio, charts):
    studio.session.corpus.text.set(("甲乙 乙甲 甲甲 乙乙 甲乙甲 乙甲乙 甲甲乙\n" * 5).encode())
    _, panel = studio.add("character", "bpe")
    studio.session.view.choose(panel)
    charts.growth_view.setCurrentText("By script")
    drawn(studio, charts)
    charts.growth_view.setFocus()
    QTest.keyClick(charts.growth_view, Qt.Key.Key_Tab)
    assert charts.growth.canvas.hasFocus()
    assert pixels_in(charts.growth.canvas.grab().toImage(), studio.session.theme.colours.accent)
    lines = press(charts.growth, Qt.Key.Key_Home)
    assert "Chinese words: 0" in lines
    for _ in range(45):
        if lines[0] != f"{charts.growth.overtaken_at} pieces":
            lines = press(charts.growth, Qt.Key.Key_Right)
    counts = dict(line.split(": ") for line in lines[1:])
    assert int(counts["Chinese words"]) == int(counts["Chinese characters"]) + 1
    assert (
        counts["Added here"].split()[0] == panel.tokenizer.vocabulary.pieces[charts.growth.overtaken_at - 1]
    )
    assert press(charts.growth, Qt.Key.Key_Escape) == []


def test_an_outdated_tokenizer_is_marked_in_every_chart(studio, charts, big_file):
    panel = studio.add("byte-bpe")
    drawn(studio, charts)
    assert not any(chart.has_outdated for chart in charts.charts)
    studio.drop(studio.window.workspace.corpus_pane, big_file)
    drawn(studio, charts)
    assert panel.is_outdated
    assert all(chart.has_outdated for chart in charts.charts)
    assert charts.counts.bars[0].shown_name == f"{panel.name} *"


def test_superbpe_shows_its_transition_and_keeps_it_under_the_slider(studio):
    panel = studio.add("super-bpe")
    tab, transition = studio.tab(TabId.CHARTS), panel.run.history.transition
    assert 256 < transition < panel.tokenizer.vocab_size
    studio.until(lambda: tab.growth.bands and tab.compression.series)
    assert tab.growth.transition == tab.compression.series[0].transition == transition
    assert f"after the first {transition:,} may cross" in studio.card(panel).remarks()
    studio.session.trainer.set_size(panel, transition - 5)
    studio.settle()
    assert panel.tokenizer.vocab_size == transition - 5
    assert f"No piece crosses a space up to {transition:,}" in studio.card(panel).remarks()


def test_a_long_name_leaves_room_for_the_charts_title(studio, charts):
    studio.window.resize(1280, 720)
    studio.session.panels.rename(
        studio.add("byte-bpe"), "bert-base-multilingual-cased, shrunk for the corpus"
    )
    drawn(studio, charts)
    titles = [label.shown_text() for label in charts.growth.findChildren(ElidedLabel)]
    assert "Vocabulary growth" in titles
