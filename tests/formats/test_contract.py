"""An export gives, in its real library, the ids that the model gives here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokstudio
from tests.support.checks import assert_same
from tests.support.libraries import (
    ADD_START_AND_END,
    LIBRARIES,
    ONLY_FOR_READING,
    READ_SPECIAL_TOKENS,
    accepting,
    distinct_exports,
    exported,
    exports,
    is_only_for_a_table,
    unverified,
)
from tests.support.recipes import COMBINATIONS, DEFAULTS, SPECIALS, VARIATIONS, Setup, trained
from tests.support.texts import PARTS, TRICKY, between_neighbours, every_character, telling_characters, texts
from tokstudio import TokstudioError
from tokstudio.formats import FORMATS

RUNNABLE = [setup for setup in VARIATIONS + COMBINATIONS if not is_only_for_a_table(setup)]
SPLITTING = [s for s in RUNNABLE if all(name in ("split", "end_mark") for name, _ in s.options)]
NORMALISING = [setup.with_options(normalization="NFKC", lowercase=True) for setup in DEFAULTS]


def test_every_format_is_checked_in_its_library():
    assert set(FORMATS) == set(LIBRARIES) | ONLY_FOR_READING | {"gguf"}  # test_conversions.py runs llama.cpp.


def assert_same_ids(model, encoders, text):
    ordinary, special = model.encode(text), model.encode(text, special=True)
    for name, encode in encoders.items():
        assert_same(encode(text), ordinary.ids)
        if name in READ_SPECIAL_TOKENS:
            assert_same(encode(text, special=True), special.ids)
        if name in ADD_START_AND_END:
            assert_same(encode(text, add_special=True), model.spec.post_processor.apply(ordinary).ids)


def opened(found):
    return {name: LIBRARIES[name](path) for name, path in found}


def test_each_algorithm_has_the_formats_that_can_hold_it():
    everywhere = {"huggingface", "transformers"}
    assert {setup.algorithm: set(accepting(trained(setup))) for setup in DEFAULTS} == {
        "byte-bpe": everywhere | {"tiktoken", "tekken", "vocab-merges"},
        "parity-bpe": everywhere | {"tiktoken", "tekken", "vocab-merges"},
        "bpe": everywhere | {"vocab-merges"},
        "wordpiece": everywhere | {"vocab-txt"},
        "unigram": everywhere | {"sentencepiece"},
        "sentencepiece-bpe": everywhere | {"sentencepiece", "vocab-merges"},
        "super-bpe": everywhere | {"tiktoken", "tekken", "vocab-merges"},
        "character": everywhere,
        "word": everywhere,
    }


@pytest.mark.parametrize("setup", list(filter(is_only_for_a_table, VARIATIONS)), ids=str)
def test_a_model_that_no_library_can_run_exports_only_as_a_table(setup, tmp_path):
    assert accepting(trained(setup)) == []
    assert exported(trained(setup), "table", tmp_path).stat().st_size


@pytest.mark.parametrize("setup", RUNNABLE, ids=str)
def test_an_export_gives_the_same_ids_in_its_library(setup, tmp_path):
    model = trained(setup)
    encoders = opened(distinct_exports(model, tmp_path))
    for text in (TRICKY, "", " ", "".join(PARTS[::-3])):
        assert_same_ids(model, encoders, text)


@pytest.mark.parametrize("setup", DEFAULTS + NORMALISING, ids=str)
def test_an_export_gives_the_same_ids_for_any_text(setup, tmp_path):
    model = trained(setup.with_options(special_tokens=SPECIALS))
    encoders = opened(exports(model, tmp_path, unverified))

    @given(texts | st.text())
    def check(text):
        assert_same_ids(model, encoders, text)

    check()


@pytest.mark.parametrize("setup", SPLITTING + NORMALISING, ids=str)
def test_an_export_gives_the_same_ids_for_every_kind_of_character(setup, tmp_path):
    # A model that did not know these characters would hide any difference behind unknown tokens.
    text = between_neighbours(telling_characters())
    model = setup.train([text], 20_000)
    expected = model.encode(text).ids
    for name, path in distinct_exports(model, tmp_path):
        assert_same(LIBRARIES[name](path)(text), expected)


@pytest.mark.parametrize("name", ["huggingface", "tiktoken", "sentencepiece"])
def test_each_library_gives_the_same_ids_for_all_of_unicode(name, tmp_path):
    text = "".join(every_character())
    setup = Setup("sentencepiece-bpe" if name == "sentencepiece" else "byte-bpe")
    model = setup.train([text[:70_000]], learned=2000)
    assert_same(LIBRARIES[name](unverified(model, name, tmp_path))(text), model.encode(text).ids)


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
@pytest.mark.parametrize(
    "specials",
    [("<a", "<a>", "<a>b", "<a>b>", "<a>b>c"), ("aé", "Ġa", "<你>", "a b", "\n\n")],
    ids=["nested", "odd"],
)
def test_special_tokens_with_awkward_names_are_read_alike_or_declined(setup, specials, tmp_path):
    text = " a".join(specials * 3)
    setup = setup.with_options(special_tokens=specials)
    if "aé" in specials and setup.algorithm in ("wordpiece", "unigram"):
        with pytest.raises(TokstudioError, match="cannot be a special token"):
            setup.train([text])
    else:
        model = setup.train([text])
        assert_same_ids(model, opened(exports(model, tmp_path)), text)


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
@pytest.mark.parametrize(
    "word",
    ["a\nb", "a\r\n\r", "a\t\tb", "a  b", "a\x85\u2028\x0b\x0c\x1cb", "#versions", "\ufeffa"],
    ids=ascii,
)
def test_pieces_that_could_break_a_line_load_again_or_are_declined(setup, word, tmp_path):
    text = f"{word} " * 20
    model = setup.train([text])
    found = distinct_exports(model, tmp_path)
    assert_same_ids(model, opened(found), text)
    for _, path in found:
        loaded = tokstudio.load(path)
        assert loaded.vocabulary.pieces == model.vocabulary.pieces
        assert loaded.encode(text).ids == model.encode(text).ids


@pytest.mark.parametrize(
    "name", ["<a b>", "<a\tb>", "<a\nb>", "<a\rb>", " <a>", "<a> ", "<a>\x1c", "\ufeff<a>"]
)
def test_a_special_token_with_white_space_is_kept_or_declined_by_a_word_list(name, tmp_path):
    model = Setup("wordpiece").with_options(special_tokens=(name, "[UNK]")).train("low lower")
    if name in ("<a b>", "<a\tb>", " <a>"):
        loaded = tokstudio.load(exported(model, "vocab-txt", tmp_path))
        assert loaded.vocabulary.pieces == model.vocabulary.pieces
    else:
        with pytest.raises(TokstudioError, match="misread as a line"):
            exported(model, "vocab-txt", tmp_path)


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup("bpe"), "only byte-level"),
        (Setup("byte-bpe").with_options(lowercase=True), "lower-case"),
        (Setup("byte-bpe").with_options(normalization="NFC"), "normalize"),
        (Setup("byte-bpe").with_options(split=r"\w+"), "own pattern"),
    ],
    ids=str,
)
def test_tiktoken_says_why_it_cannot_hold_a_model_and_writes_nothing(setup, reason, tmp_path):
    with pytest.raises(TokstudioError, match=reason):
        exported(trained(setup), "tiktoken", tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", FORMATS)
def test_an_unwritable_target_is_named(name, tmp_path):
    setup = next(setup for setup in DEFAULTS if FORMATS[name].why_not(trained(setup).spec) is None)
    with pytest.raises(TokstudioError, match=r"Cannot write .*absent"):
        exported(trained(setup), name, tmp_path / "absent")


@pytest.mark.parametrize(("file", "name"), [("vocabulary.xyz", None), ("vocabulary.json", "onnx")])
def test_an_unknown_format_is_answered_with_the_known_ones(file, name, tmp_path):
    with pytest.raises(TokstudioError, match=", ".join(FORMATS)):
        tokstudio.export(trained(DEFAULTS[0]), tmp_path / file, name)
