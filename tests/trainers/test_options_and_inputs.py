"""The options that the algorithms share, and inputs that trip other tokenizers."""

import pytest

from tests.support.recipes import Setup, trained
from tests.support.texts import CORPUS
from tokstudio.analysis.text.measures import measure
from tokstudio.tokenizer.fidelity import Fidelity, Verdict
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.utils.progress import finish

SPACE_MARKED = [Setup("unigram"), Setup("sentencepiece-bpe")]
each_space_marked = pytest.mark.parametrize("setup", SPACE_MARKED, ids=str)
each_learner = pytest.mark.parametrize("setup", [Setup("bpe"), Setup("wordpiece"), *SPACE_MARKED], ids=str)


def learned_texts(model):
    return [model.vocabulary.bytes_of(n).decode() for n in range(model.history.smallest, model.vocab_size)]


def fidelity(model, text):
    return finish(measure(model, text.encode(), EncodeOptions())).fidelity


def covered(model, text):
    return [text[start:end] for start, end in model.encode(text).spans]


@each_learner
@pytest.mark.parametrize(("least", "expected"), [(2, {"ab", "cd"}), (3, {"ab"}), (4, set())])
def test_a_piece_is_learned_only_if_it_occurs_often_enough(setup, least, expected):
    model = setup.with_options(min_frequency=least).train({"ab": 3, "cd": 2, "ef": 1})
    assert {text.strip() for text in learned_texts(model)} & {"ab", "cd", "ef"} == expected


@each_learner
@pytest.mark.parametrize("longest", [2, 4])
def test_pieces_reach_the_longest_length_and_no_further(setup, longest):
    assert max(map(len, learned_texts(setup.with_options(max_piece_length=longest).train(CORPUS)))) == longest


@each_learner
def test_a_normalized_word_is_one_piece_that_covers_the_original(setup):
    model = setup.with_options(lowercase=True, normalization="NFKC").train({"Ｆine CAFÉ": 5})
    assert [text.strip() for text in covered(model, "ﬁNE Cafe\u0301")] == ["ﬁNE", "Cafe\u0301"]
    assert model.decode(model.encode("ﬁNE Cafe\u0301").ids) == "fine café"


@pytest.mark.parametrize(
    ("setup", "pieces"),
    [
        (Setup("wordpiece"), ["[UNK]"]),
        (Setup("unigram"), ["▁", "a", "<0xC3>", "<0xA9>"]),
        (Setup("unigram").with_options(textbook=True), ["a", "<unk>"]),
        (Setup("sentencepiece-bpe"), ["▁", "a", "<0xC3>", "<0xA9>"]),
    ],
    ids=str,
)
def test_coverage_leaves_out_the_rarest_character(setup, pieces):
    model = setup.with_options(character_coverage=0.9).train({"aa": 50, "aé": 2})
    assert model.history.characters_left_out == 1
    assert not any("é" in piece for piece in model.vocabulary.pieces)
    assert model.at_size(model.history.smallest).encode("aé").pieces == pieces


@pytest.mark.parametrize("letter", ["a", "é"])
def test_under_wordpiece_a_word_of_101_letters_is_one_unknown_token(letter):
    model = Setup("wordpiece").train([letter * 2], learned=0)
    assert model.encode(letter * 100).pieces == [letter, *[f"##{letter}"] * 99]
    assert model.encode(letter * 101).pieces == ["[UNK]"]
    assert fidelity(model, letter * 101) == Fidelity(Verdict.LOSES_TEXT, 101)


def test_under_wordpiece_a_typed_continuation_mark_is_ordinary_text():
    assert Setup("wordpiece").train(["##a ba"], learned=0).encode("##a").pieces == ["#", "#", "a"]


@pytest.mark.parametrize(("split", "pieces"), [("bert", ["北", "京"]), ("bert-no-cjk", ["北京"])])
def test_wordpiece_splits_at_each_cjk_character_unless_told_not_to(split, pieces):
    assert Setup("wordpiece").with_options(split=split).train({"北京": 2}).encode("北京").pieces == pieces


@each_space_marked
@pytest.mark.parametrize(
    "text", ["你好，世界", "def f():\n    if x:\n\t\treturn  1 \n", "  a", " ", "<0x41><unk>\0"], ids=ascii
)
def test_full_width_punctuation_and_indented_code_come_back_exactly(setup, text):
    for model in (trained(setup), setup.train([text] * 2), setup.train("x")):
        assert model.decode(model.encode(text).ids) == text


@each_space_marked
def test_indentation_is_cheap(setup):
    assert covered(setup.train({"if\n        pass": 5}), "if\n        pass") == ["if", "\n", "        pass"]


@each_space_marked
def test_a_literal_space_mark_is_reported_as_not_exact(setup):
    assert fidelity(trained(setup), "a▁b").verdict is Verdict.CHANGES_FORM


@each_space_marked
def test_a_run_of_100000_letters_is_encoded_as_long_pieces_and_comes_back(setup):
    text = "a" * 100_000
    model = setup.train([text])
    tokens = model.encode(text)
    assert len(tokens) == pytest.approx(100_000 / 16, abs=4)
    assert model.decode(tokens.ids) == model.decode(model.encode(text, dropout=0.1, seed=1).ids) == text
