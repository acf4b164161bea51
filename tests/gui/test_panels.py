import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from tests.gui.studio import click, type_into
from tokstudio.project.panel import Status
from tokstudio.trainers import ALGORITHMS


def test_every_algorithm_can_be_added_and_has_a_field_for_each_option(studio):
    for algorithm in ALGORITHMS.values():
        studio.choose(algorithm.title, menu=studio.window.workspace.panel_list.add_button.menu())
    studio.settle()
    assert [panel.algorithm for panel in studio.session.panels] == list(ALGORITHMS.values())
    for panel in studio.session.panels:
        assert panel.status is Status.READY
        assert studio.options(panel).fields.keys() == panel.options.described().keys()


def test_one_click_applies_the_multilingual_split_to_a_corpus_with_many_marks(studio):
    panel = studio.add("byte-bpe")
    card, box = studio.card(panel), studio.options(panel).fields["split"].findChild(QComboBox)
    assert card.multilingual_button.isHidden()
    studio.session.corpus.text.set("हिन्दी भाषा ".encode() * 3)
    studio.settle()
    assert "combining marks" in card.note.text()
    click(card.multilingual_button)
    studio.settle()
    assert panel.run.recipe.options.split == box.currentData() == "multilingual"
    assert card.multilingual_button.isHidden() and "combining marks" not in card.note.text()


def test_a_new_panel_is_scrolled_into_sight(studio):
    panels = [*studio.add(*["character"] * 7), studio.add("character")]
    studio.until(lambda: not studio.result(panels[-1]).visibleRegion().isEmpty())
    studio.until(lambda: not studio.card(panels[-1]).visibleRegion().isEmpty())
    assert len({panel.name for panel in panels}) == len({panel.colour for panel in panels}) == 8


def test_a_removed_panel_leaves_nothing_behind_even_while_it_is_being_counted(studio):
    kept, removed = studio.add("byte-bpe", "bpe")
    analysis = studio.session.analysis
    studio.session.text.set(b"the lower tower\n" * 20_000)
    with studio.qtbot.waitSignal(analysis.totals_changed, timeout=60_000):
        analysis.totals_changed.connect(
            lambda: studio.choose_on_card(removed, "Remove"), Qt.ConnectionType.SingleShotConnection
        )
    studio.settle()
    assert list(studio.grid.cards) == list(studio.window.workspace.panel_list.cards) == [kept]
    assert list(analysis.excerpt.tokens) == list(studio.session.chart_data.curves) == [kept]
    assert analysis.result(removed) is None


@pytest.mark.parametrize(
    ("typed", "key", "name"),
    [
        (" <b>Mine</b>  & co", Qt.Key.Key_Return, "<b>Mine</b> & co"),
        ("Words", Qt.Key.Key_Return, "Words 2"),
        ("  ", Qt.Key.Key_Return, "Characters"),
        ("Never mind", Qt.Key.Key_Escape, "Characters"),
    ],
)
def test_renaming_gives_a_name_of_its_own_and_escape_keeps_the_old(studio, typed, key, name):
    panel, _ = studio.add("character", "word")
    studio.choose_on_card(panel, "Rename")
    field = studio.card(panel).name_field
    QTest.keyClicks(field, typed)
    QTest.keyClick(field, key)
    assert panel.name == name
    assert not field.isVisible()
    for card in (studio.card(panel), studio.result(panel)):
        (label,) = [label for label in card.findChildren(QLabel) if label.text() == name]
        assert label.textFormat() is Qt.TextFormat.PlainText


def test_a_duplicate_shares_the_run_until_its_options_differ(studio):
    original = studio.add("byte-bpe")
    studio.choose_on_card(original, "Duplicate")
    copy = studio.session.panels.shown[1]
    assert copy.run is original.run
    QApplication.processEvents()
    studio.options(copy).fields["lowercase"].click()
    studio.settle()
    studio.show_text("THE")
    assert (studio.labels(original), studio.labels(copy)) == (["T", "H", "E"], ["THE"])


def test_a_hidden_panel_does_not_train_and_catches_up_when_shown(studio):
    panel = studio.add("character")
    run = panel.run
    studio.choose_on_card(panel, "Hide")
    studio.session.corpus.text.set(b"xyz xyz")
    studio.settle()
    assert (panel.run, studio.grid.views, studio.card(panel).status.text()) == (run, [], "Hidden")
    assert any("hidden" in label.text() for label in studio.grid.findChildren(QLabel) if label.isVisible())
    studio.choose_on_card(panel, "Show")
    studio.settle()
    assert set(panel.tokenizer.vocabulary.pieces) == {"[UNK]", *"xyz "}
    assert studio.rects(panel)


def test_the_slider_answers_from_the_history_without_training(studio):
    panel = studio.add("byte-bpe")
    run, control = panel.run, studio.card(panel).size_control
    sizes = []
    for key in (Qt.Key.Key_Home, Qt.Key.Key_PageUp, Qt.Key.Key_End):
        QTest.keyClick(control.slider, key)
        assert (panel.status, panel.run) == (Status.READY, run)
        assert panel.tokenizer.vocab_size == control.number.value()
        sizes.append(panel.size)
    assert run.history.smallest == sizes[0] < sizes[1] < sizes[2] == run.history.largest


def test_a_size_above_the_history_trains_on_even_with_a_big_corpus(studio, big_file):
    studio.drop(studio.window.workspace.corpus_pane, big_file)
    panel = studio.add("byte-bpe")
    before = panel.tokenizer.merges
    type_into(studio.card(panel).size_control.number, "9000")
    studio.settle()
    assert panel.tokenizer.vocab_size == 9000
    assert panel.tokenizer.merges[: len(before)] == before


def test_a_size_beyond_the_corpus_stops_early_and_says_so(studio):
    panel = studio.add("byte-bpe")
    assert studio.card(panel).note.text() == f"The corpus yields only {panel.tokenizer.vocab_size} pieces."


def test_an_alphabet_too_big_for_the_size_leaves_out_rare_characters_and_says_so(studio):
    studio.session.corpus.text.set(
        ("the lower tower " * 50 + "".join(map(chr, range(0x4E00, 0x5000)))).encode()
    )
    panel = studio.session.add_algorithm("bpe")
    type_into(studio.card(panel).size_control.number, "400")
    studio.settle()
    assert panel.status is Status.READY
    assert "tower</w>" in panel.tokenizer.vocabulary.pieces
    assert "rare characters are left out" in studio.card(panel).note.text()


def test_a_bad_option_is_named_as_the_form_names_it_until_it_is_mended(studio):
    panel = studio.add("bpe")
    form, options = studio.options(panel), panel.options
    type_into(form.fields["character_coverage"], "lots")
    assert panel.options == options
    form.fields["lowercase"].click()
    assert form.problem.isVisible()
    assert form.problem.text().startswith("Character coverage is a number")
    type_into(form.fields["character_coverage"], "99.5%")
    assert not form.problem.isVisible()
    assert panel.options.character_coverage == 0.995


@pytest.mark.parametrize("by_menu", [False, True])
def test_train_takes_a_size_that_was_typed_without_return(studio, big_file, by_menu):
    studio.drop(studio.window.workspace.corpus_pane, big_file)
    panel = studio.session.add_algorithm("word")
    studio.settle()
    type_into(studio.card(panel).size_control.number, "700", confirm=False)
    if by_menu:
        studio.choose("Tokenizers", "Train All")
    else:
        click(studio.card(panel).train_button)
    studio.settle()
    assert panel.tokenizer.vocab_size == 700
