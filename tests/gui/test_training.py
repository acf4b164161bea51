import pytest
from PySide6.QtCore import QThread
from PySide6.QtTest import QTest

from tests.gui.studio import click, type_into
from tokstudio.project.panel import Status

GOAL = 200_000


def midway(studio, big_file, action):
    """Starts a long run, and acts on the first report of what it has learned."""
    studio.drop(studio.window.workspace.corpus_pane, big_file)
    panel = studio.session.add_algorithm("byte-bpe")
    studio.session.set_option(panel, "min_frequency", 1)
    type_into(studio.card(panel).size_control.number, str(GOAL))
    acted = []

    def act():
        if panel.partial_run and not acted:
            acted.append(True)
            action(panel)

    panel.changed.connect(act)
    studio.choose("Tokenizers", "Train All")
    studio.until(lambda: acted or panel.status is Status.READY)
    assert acted
    return panel


def test_editing_a_small_corpus_retrains_by_itself(studio):
    panel = studio.add("word")
    QTest.keyClicks(studio.window.workspace.corpus_pane.editor, "zebra zebra ")
    studio.until(lambda: studio.session.is_idle)
    assert "zebra" in panel.tokenizer.vocabulary.pieces


def test_a_big_corpus_is_listed_and_waits_to_be_asked(studio, big_file):
    panel = studio.add("word")
    before, text, card = panel.tokenizer, studio.session.corpus.text.data, studio.card(panel)
    studio.choose("File", "Add Corpus Files")
    studio.pick_file(big_file)
    assert studio.window.workspace.corpus_pane.files.topLevelItem(0).text(0) == "big.txt"
    assert studio.session.corpus.text.data == text
    assert (card.status.text(), panel.tokenizer) == ("Out of date", before)
    click(card.train_button)
    studio.settle()
    assert card.status.text().startswith("Ready")
    assert panel.tokenizer.vocab_size > before.vocab_size


def test_stop_keeps_what_was_learned_and_says_how_far_it_got(studio, big_file):
    panel = midway(studio, big_file, lambda panel: click(studio.card(panel).stop_button))
    studio.settle()
    assert panel.status is Status.STOPPED
    assert panel.tokenizer.vocab_size < GOAL
    assert studio.card(panel).note.text() == f"Stopped at {panel.tokenizer.vocab_size:,} pieces."
    assert studio.rects(panel)


def test_closing_during_training_leaves_no_thread(studio, big_file):
    panel = midway(studio, big_file, lambda _: studio.window.close())
    threads = studio.session.findChildren(QThread)
    assert threads
    assert all(thread.isFinished() for thread in threads)
    assert panel.run is None


def test_removing_a_panel_ends_its_training(studio, big_file):
    midway(studio, big_file, lambda panel: studio.choose_on_card(panel, "Remove"))
    studio.settle()
    assert studio.window.status_bar.activity.text() == ""


def test_a_refused_size_or_a_file_added_twice_does_not_end_a_run(studio, big_file):
    notes = []

    def disturb(panel):
        studio.session.corpus.add_files(studio.session.corpus.files)
        type_into(studio.card(panel).size_control.number, "9000000")
        notes.append(studio.card(panel).note.text())

    panel = midway(studio, big_file, disturb)
    studio.until(lambda: not panel.is_busy)
    assert (panel.status, panel.tokenizer.vocab_size) == (Status.READY, GOAL)
    assert "at most 2,000,000" in notes[0]


@pytest.mark.parametrize("corpus", [b"", b" \n "])
def test_an_empty_corpus_gets_a_message_and_the_model_stays(studio, corpus):
    panel = studio.add("bpe")
    before = panel.tokenizer
    studio.session.corpus.text.set(corpus)
    studio.settle()
    assert "no words" in studio.card(panel).note.text()
    assert panel.tokenizer is before


@pytest.mark.parametrize(("size", "message"), [("10", "works is 25"), ("9000000", "at most 2,000,000")])
def test_a_size_out_of_range_gets_a_message_and_the_model_stays(studio, size, message):
    panel = studio.add("byte-bpe")
    before, card = panel.tokenizer, studio.card(panel)
    type_into(card.size_control.number, size)
    studio.settle()
    assert message in card.note.text()
    assert panel.tokenizer is before
    type_into(card.size_control.number, "270")
    assert (panel.tokenizer.vocab_size, card.note.text()) == (270, "")
