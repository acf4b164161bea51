import regex

from tests.gui.studio import CORPUS
from tokstudio.gui.app import create_window
from tokstudio.gui.state.session import FIRST_ALGORITHMS
from tokstudio.gui.state.view import TabId
from tokstudio.project.panel import Status


def test_a_first_start_shows_everything_at_work_without_a_dialog(open_studio):
    studio = open_studio(create_window([]))
    studio.settle()
    session, charts = studio.session, studio.window.workspace.results.tab(TabId.CHARTS)
    panels = session.panels.shown
    assert studio.dialogs() == []
    assert [panel.algorithm.name for panel in panels] == list(FIRST_ALGORITHMS)
    for panel in panels:
        assert panel.status is Status.READY
        assert studio.rects(panel)
        measured = session.analysis.result(panel)
        assert measured.fidelity.characters_lost == 0, panel.name
        covered = [session.text.data[start:end] for start, end in measured.tokens.byte_spans]
        has_words = any(regex.search(r"\p{Han}{2}", part.decode(errors="ignore")) for part in covered)
        # These two never join Chinese characters, by definition.
        assert has_words or panel.algorithm.name in ("character", "wordpiece"), panel.name
    studio.until(lambda: len(charts.counts.bars) == len(charts.compression.series) == len(panels))


def test_files_named_at_the_start_are_the_whole_corpus(open_studio, tmp_path):
    (path := tmp_path / "own.txt").write_text(CORPUS, encoding="utf-8")
    studio = open_studio(create_window([path]))
    studio.settle()
    assert studio.session.corpus.corpus.size == path.stat().st_size
    assert {panel.status for panel in studio.session.panels} == {Status.READY}
