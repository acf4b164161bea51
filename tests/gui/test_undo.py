from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.studio import CONTROL, CORPUS, click
from tokstudio.project.panel import Status


def test_removed_panels_come_back_in_their_places_with_their_training(studio):
    panels = studio.add("byte-bpe", "bpe", "unigram")
    runs = [panel.run for panel in panels]
    for panel in panels[1], panels[0]:
        studio.choose_on_card(panel, "Remove")
    assert studio.window.status_bar.details.text() == "Removed Byte-level BPE."
    click(studio.window.status_bar.undo_button)
    studio.choose("Edit", "Undo Removal of Classic BPE")
    studio.settle()
    assert list(studio.session.panels) == list(studio.grid.cards) == panels
    assert [(panel.run, panel.status) for panel in panels] == [(run, Status.READY) for run in runs]
    assert studio.labels(panels[0]) and not studio.window.status_bar.undo_button.isVisible()


def test_a_panel_that_comes_back_shares_no_name_or_colour_and_follows_the_corpus(studio):
    old = studio.add("bpe")
    studio.choose_on_card(old, "Remove")
    studio.session.corpus.text.set(b"other words, other words")
    new = studio.add("bpe")
    studio.card(new).options_button.setFocus()
    QTest.keyClick(studio.card(new).options_button, Qt.Key.Key_Z, CONTROL)
    studio.settle()
    assert (old.name, old.colour) == ("Classic BPE 2", 1)
    assert old.tokenizer.merges == new.tokenizer.merges


def test_removed_sources_come_back_in_order_with_their_settings(studio, tmp_path):
    corpus, files = studio.session.corpus, studio.window.workspace.corpus_pane.files
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text(name)
    studio.drop(files.parentWidget(), *sorted(tmp_path.glob("*.txt")))
    corpus.change_files(corpus.files[1:2], weight=3.0)
    before = corpus.files
    files.setCurrentItem(files.topLevelItem(1))
    QTest.keyClick(files, Qt.Key.Key_Delete)
    files.selectAll()
    QTest.keyClick(files, Qt.Key.Key_Delete)
    assert corpus.files == ()
    studio.choose("Edit", "Undo Removal of 2 files")
    studio.choose("Edit", "Undo Removal of b.txt")
    assert corpus.files == before


def test_a_corpus_that_a_sample_replaced_comes_back(studio):
    pane = studio.window.workspace.corpus_pane
    pane.samples.setCurrentIndex(0)
    pane.samples.activated.emit(0)
    assert studio.session.corpus.text.data != CORPUS.encode()
    studio.choose("Edit", "Undo Removal of your corpus text")
    assert studio.session.corpus.text.data == CORPUS.encode()


def test_another_project_cannot_get_a_removed_panel(studio):
    studio.choose_on_card(studio.add("bpe"), "Remove")
    studio.session.start([])
    assert studio.session.removals.latest is None
