import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

from tests.gui.studio import type_into
from tokstudio.gui.state.view import TabId


@pytest.fixture
def charts(studio):
    return studio.window.workspace.results.tab(TabId.CHARTS)


def drawn(studio, charts):
    studio.settle()
    shown = len(studio.session.panels.shown)
    studio.qtbot.wait(120)  # Charts redraw at most ten times a second.
    studio.until(lambda: len(charts.counts.bars) == len(charts.compression.series) == shown)


def pixels_in(image, colour):
    return bytes(image.convertToFormat(QImage.Format.Format_RGBX8888).constBits()).count(
        bytes(QColor(colour).getRgb())
    )


def test_the_charts_agree_with_the_token_views(studio, charts):
    panels = studio.add("byte-bpe", "word")
    studio.show_text("the lower tower ß")
    drawn(studio, charts)
    results = [studio.session.analysis.result(panel) for panel in panels]
    assert [bar.value for bar in charts.counts.bars] == [len(result.tokens) for result in results]
    assert [bar.label for bar in charts.counts.bars] == [str(len(results[0].tokens)), "4 · lossy"]
    for panel, result, growth, ratio in zip(
        panels, results, charts.growth.series, charts.compression.series, strict=True
    ):
        assert growth.solid.y[-1] == ratio.dashed.x[-1] == panel.tokenizer.vocab_size
        assert ratio.solid.y[-1] == pytest.approx(result.bytes_per_token)


def test_the_curves_fill_in_while_training_runs(studio, charts, big_file):
    studio.drop(studio.window.workspace.corpus_pane, big_file)
    panel = studio.session.add_algorithm("byte-bpe")
    studio.session.set_option(panel, "min_frequency", 1)
    type_into(studio.card(panel).size_control.number, "200000")
    studio.choose("Tokenizers", "Train All")
    studio.until(lambda: charts.growth.series)
    early = charts.growth.series[0].solid.y[-1]
    studio.until(lambda: charts.growth.series[0].solid.y[-1] == 200_000)
    assert early < 200_000
    assert len(charts.growth.series[0].solid.x) <= 500


def test_pointing_at_a_chart_shows_its_values(studio, charts):
    panel = studio.add("byte-bpe")
    studio.session.panels.rename(panel, "<b>mine</b>")
    drawn(studio, charts)
    point = charts.growth.canvas.mapTo(studio.window, charts.growth.at(10, 100).toPoint())
    QTest.mouseMove(studio.window.windowHandle(), point)
    size = panel.run.history.smallest + 10
    assert [
        text
        for text, _ in charts.growth.tooltip_lines(
            charts.growth.plot.vb.mapSceneToView(charts.growth.pointer)
        )
    ] == [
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
    studio.choose("File", "Save Results", "Vocabulary growth")
    studio.pick_file(tmp_path / "growth")
    saved, colour = QImage(str(tmp_path / "growth.png")), charts.growth.series[0].colour
    assert saved.width() >= 2 * charts.growth.width()
    assert pixels_in(saved, colour) >= 4 * pixels_in(charts.growth.grab().toImage(), colour) > 0
