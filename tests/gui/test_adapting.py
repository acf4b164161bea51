import tokstudio
from tests.gui.studio import CORPUS, click, submenu, type_into
from tokstudio.gui.state.view import TabId, WorkspaceId
from tokstudio.project.panel import Status


def test_a_model_is_extended_beside_its_base_resized_replayed_and_exported(studio, real_file, tmp_path):
    base = studio.session.add_model(real_file("mistral"))
    studio.add("word")
    studio.choose("Tokenizers", "Extend", base.name)
    studio.settle()
    studio.show_text(CORPUS)
    extended, card = studio.session.panels.shown[1], studio.card(studio.session.panels.shown[1])
    saved = len(base.tokenizer.encode(CORPUS)) - len(extended.tokenizer.encode(CORPUS))
    assert studio.tab(TabId.SAVINGS).chart.series[0].solid.y[-1] == saved > 0
    assert "yields only" in card.note.text()
    type_into(card.size_control.number, "12")
    studio.settle()
    assert (extended.status, extended.tokenizer.vocab_size) == (Status.READY, 32_012)

    replay = studio.tab(TabId.REPLAY)
    replay.go_to(1)
    studio.settle()
    assert 32_000 < extended.tokenizer.vocab_size < 32_012
    click(replay.follow)
    studio.settle()
    studio.choose_on_card(extended, "Export", "SentencePiece")
    studio.pick_file(tmp_path / "more.model")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["more.model", "more.new_ids.json"]
    studio.session.corpus.text.set(b"other words")
    assert extended.status is Status.OUT_OF_DATE


def test_a_panel_is_shrunk_and_one_that_cannot_be_extended_says_why(studio):
    base = studio.add("wordpiece")
    (extend,) = [action for action in studio.card(base).menu().actions() if not action.isEnabled()]
    assert extend.text() == "Extend on the Corpus – only for BPE with bytes"
    assert "Only byte-level BPE" in extend.toolTip()
    studio.choose_on_card(base, "Shrink")
    studio.settle()
    _, small = studio.session.panels
    type_into(studio.card(small).size_control.number, str(size := base.tokenizer.vocab_size - 5))
    studio.settle()
    assert (small.status, small.tokenizer.vocab_size) == (Status.READY, size)


def test_the_tokenizers_menu_disables_what_cannot_work(studio):
    def disabled(menu):
        menu.aboutToShow.emit()
        texts = [action.text().replace("&", "") for action in menu.actions() if not action.isEnabled()]
        menu.aboutToHide.emit()
        return texts

    menu = submenu(studio.window.menuBar().actions()[2])
    extend, shrink = map(submenu, menu.actions()[2:4])
    assert disabled(menu) == ["Train All – add an algorithm first", "Decode IDs – no tokenizer is ready"]
    word, byte = studio.add("word", "byte-bpe")
    assert disabled(menu) == []
    assert disabled(shrink) == [f"{word.name} – only for BPE, WordPiece and Unigram"]
    studio.session.corpus.text.set(b"")
    assert disabled(extend)[1] == f"{byte.name} – the corpus is empty"
    assert "Train Again – the corpus is empty" in disabled(studio.card(byte).menu())


def test_the_card_shows_the_trade_of_shrinking_and_follows_its_options(studio):
    studio.session.corpus.text.set((CORPUS + " привет мир").encode())
    base = studio.add("wordpiece")
    studio.session.corpus.text.set(CORPUS.encode())
    studio.choose_on_card(base, "Shrink")
    studio.settle()
    _, small = studio.session.panels
    card = studio.card(small)
    assert f"Tokens on the corpus: {small.tokenizer.count(CORPUS):,}" in card.effects.text()
    assert "No character becomes unknown" in card.effects.text()
    type_into(card.scripts, "English")
    assert "English is not a Unicode script" in card.scripts_problem.text()
    type_into(card.scripts, "latin han")
    studio.settle()
    assert (card.scripts.text(), card.scripts_problem.isHidden()) == ("Latin, Han", True)
    assert "including Cyrillic" in card.effects.text()
    card.drop_alphabet.click()
    studio.settle()
    assert (small.status, small.plan.adaptation.options.drop_alphabet) == (Status.READY, True)
    studio.session.corpus.text.set(b"other words")
    assert card.effects.isHidden()


def test_build_turns_to_an_added_model_and_shows_all_of_its_extension(studio, tmp_path):
    studio.session.view.set_workspace(WorkspaceId.BUILD)
    studio.window.resize(1280, 720)
    first, _ = studio.add("byte-bpe", "word")
    tokstudio.export(first.tokenizer, path := tmp_path / "base.json")
    studio.session.add_models([path])
    studio.settle()
    assert studio.session.view.chosen.source == path
    studio.session.corpus.text.set("привет, новый мир ".encode() * 9)
    studio.choose_on_card(studio.session.view.chosen, "Extend")
    studio.settle()
    extended = studio.session.view.chosen
    card = studio.card(extended)
    assert card.size_control.number.value() == extended.tokenizer.vocab_size - extended.base.vocab_size
    studio.until(lambda: card.effects.text() and card.visibleRegion().boundingRect() == card.rect())
