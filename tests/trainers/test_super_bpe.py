"""SuperBPE beside its literal twin, and what the contracts of all algorithms do not cover."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokstudio
from tests.reference import super_bpe as twin
from tests.support.libraries import exported, target
from tests.support.recipes import Setup, trained
from tests.support.texts import CORPUS, TRICKY, texts
from tokstudio.explain.replay import replay_of
from tokstudio.tokenizer.pipeline.scanners import PhraseScanner
from tokstudio.utils.progress import finish

SUPER = Setup("super-bpe")
PARTS = ["a", "b", "B", " a", " b", " ", " ", ":", ": ", ",", "(", "/", "\n", "\t", "1", "é", "你", "²"]
documents = st.lists(
    st.lists(st.sampled_from(PARTS), min_size=1, max_size=40).map("".join), min_size=1, max_size=3
)


def learned(model):
    return [model.vocabulary.bytes_of(index) for index in range(256, model.vocab_size)]


@given(documents=documents | st.lists(texts, max_size=3) | st.lists(st.text("a .1/\r\n")))
def test_the_scanner_splits_as_the_pattern_does(documents):
    text = b"\xff".join(map(str.encode, documents))
    found = [text[start:end].decode() for start, end in PhraseScanner().spans(text).tolist()]
    assert found == [phrase for document in documents for phrase in twin.phrases_of(document)]


@given(
    documents=documents,
    within=st.integers(0, 25),
    min_frequency=st.integers(1, 2),
    max_piece_length=st.sampled_from([None, 6]),
    first=st.booleans(),
    whole=st.booleans(),
)
def test_the_merges_are_those_of_the_twin(documents, within, min_frequency, max_piece_length, first, whole):
    rules = {"min_frequency": min_frequency, "max_piece_length": max_piece_length, "whole_characters": whole}
    setup = SUPER.with_options(
        transition=(257 + within) / 297, special_tokens=("<s>",), special_tokens_first=first, **rules
    )
    model = setup.train(documents, 297)
    assert model.merges == twin.learn(documents, within, 40, **rules)
    curve = finish(model.history.corpus_curve())
    for size, tokens in list(zip(*curve, strict=True))[::7]:
        assert tokens == sum(map(model.at_size(size).count, documents))


def test_no_piece_has_five_words_or_goes_on_from_a_colon():
    pieces = learned(SUPER.train({"a b c d e f": 9, "to: you all": 5}, 400))
    assert {b"a b c d", b" e f", b"to:", b" you all"} <= set(pieces)
    assert max(len(piece.split()) for piece in pieces) == 4
    assert not [piece for piece in pieces if b": " in piece]


def test_below_the_transition_no_piece_joins_words_and_text_comes_back():
    model = trained(SUPER)
    smaller = model.at_size(model.history.transition)
    assert model.history.transition == round(0.9 * model.vocab_size)
    assert max(len(piece.split()) for piece in learned(smaller)) == 1
    assert max(len(piece.split()) for piece in learned(model)) > 1
    assert smaller.decode(smaller.encode(TRICKY).ids) == TRICKY


def test_the_share_for_a_smaller_size_repeats_its_pieces():
    model = trained(SUPER)
    assert model.history.share_for(model.vocab_size, 0.9) == 0.9
    for size in (256, 300, model.history.transition + 1, model.vocab_size - 3):
        again = SUPER.with_options(transition=model.history.share_for(size, 0.9)).train(CORPUS, size)
        assert again.merges == model.at_size(size).merges


def test_the_replay_shows_words_and_then_phrases():
    history = SUPER.with_options(transition=263 / 265).train({"by the way": 5}, 265).history
    last, first = (finish(replay_of(history, 265).frame(step)) for step in (7, 8))
    assert (last.word_count, first.word_count) == (3, 1)
    assert (last.totals, first.totals) == ((20, 15), (15, 10))
    assert "may cross spaces" in str(first.sentence) and "cross" not in str(last.sentence)


@pytest.mark.parametrize("name", ["huggingface", "tiktoken", "tekken"])
def test_an_export_keeps_the_text_between_the_matches_and_loads_onto_the_scanner(name, tmp_path):
    model, text = trained(SUPER), "by the way 1234  and so on... the end"
    export = tokstudio.export(model, target(name, tmp_path), name)
    assert "decodes them to the same text" in str(export.verification)
    loaded = tokstudio.load(export.files[0])
    assert loaded.spec.pre_tokenizers == model.spec.pre_tokenizers
    assert loaded.encode(text).pieces == model.encode(text).pieces


def test_gguf_declines(tmp_path):
    with pytest.raises(tokstudio.TokstudioError, match="would split text differently"):
        exported(trained(SUPER), "gguf", tmp_path)


def test_phrases_beyond_the_budget_are_refused_with_a_sample_that_fits():
    phrases = [" ".join(letters) for letters in itertools.product("ab", repeat=11)]
    with pytest.raises(tokstudio.TokstudioError, match="Train on a sample"):
        tokstudio.train(phrases, "super-bpe", 300, memory_budget=1)
    assert tokstudio.train(phrases, "super-bpe", 300, memory_budget=1, sample=0.5).vocab_size == 300


@pytest.mark.parametrize("options", [{"digits": "right"}, {"split": "multilingual"}], ids=str)
def test_the_error_says_why_the_split_cannot_be_changed(options):
    with pytest.raises(tokstudio.TokstudioError, match=r"fixed pattern.*use byte-bpe"):
        tokstudio.train(["a b"], "super-bpe", 300, **options)


def test_the_replay_lists_phrases_only_after_the_transition():
    replay = replay_of(tokstudio.train({"by the way": 5}, "super-bpe", 265, transition=0.992).history, 265)
    assert [finish(replay.frame(step)).has_phrases for step in (0, 7, 8, 9)] == [False, False, True, True]
