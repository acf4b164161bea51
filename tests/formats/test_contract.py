"""An export gives, in its real library, the ids that the model gives here."""

import pytest

import tokstudio
from tests.support.checks import assert_same
from tests.support.libraries import ADD_START_AND_END, LIBRARIES, ONLY_FOR_READING, exported, exports
from tests.support.recipes import COMBINATIONS, DEFAULTS, VARIATIONS, Setup, trained
from tests.support.texts import PARTS, TRICKY, between_neighbours, every_character, telling_characters
from tokstudio import TokstudioError
from tokstudio.formats import FORMATS

SPLITTING = [s for s in VARIATIONS if all(name in ("split", "end_mark") for name, _ in s.options)]
NORMALISING = [setup.with_options(normalization="NFKC", lowercase=True) for setup in DEFAULTS]


def test_every_format_is_checked_in_its_library():
    assert set(FORMATS) == set(LIBRARIES) | ONLY_FOR_READING


@pytest.mark.parametrize("setup", VARIATIONS + COMBINATIONS, ids=str)
def test_an_export_gives_the_same_ids_in_its_library(setup, tmp_path):
    model = trained(setup)
    for name, path in exports(model, tmp_path):
        encode = LIBRARIES[name](path)
        for text in (TRICKY, "", " ", "".join(PARTS[::-3])):
            for special in (False, True):
                assert_same(encode(text, special), model.encode(text, special).ids)
            if name in ADD_START_AND_END:
                assert_same(encode(text, add_special=True), model.encode(text, add_special=True).ids)


@pytest.mark.parametrize("setup", SPLITTING + NORMALISING, ids=str)
def test_an_export_gives_the_same_ids_for_every_kind_of_character(setup, tmp_path):
    # A model that did not know these characters would hide any difference behind unknown tokens.
    text = between_neighbours(telling_characters())
    model = setup.train([text], 20_000)
    for name, path in exports(model, tmp_path):
        assert_same(LIBRARIES[name](path)(text), model.encode(text).ids)


@pytest.mark.parametrize("name", LIBRARIES)
def test_an_export_gives_the_same_ids_for_all_of_unicode(name, tmp_path):
    text = "".join(every_character())
    setup = next(setup for setup in DEFAULTS if FORMATS[name].objection(trained(setup).anatomy) is None)
    model = setup.train([text[:70_000]], learned=2000)
    assert_same(LIBRARIES[name](exported(model, name, tmp_path))(text), model.encode(text).ids)


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
@pytest.mark.parametrize(
    "specials",
    [("<a", "<a>", "<a>b", "<a>b>", "<a>b>c"), ("aé", "Ġa", "<你>", "a b", "\n\n")],
    ids=["nested", "odd"],
)
def test_special_tokens_with_awkward_names_are_read_alike_or_declined(setup, specials, tmp_path):
    text = " a".join(specials * 3)
    model = setup.with_options(special_tokens=specials).train([text])
    for name, path in exports(model, tmp_path):
        for special in (False, True):
            assert LIBRARIES[name](path)(text, special) == model.encode(text, special).ids


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup("bpe"), "only byte-level"),
        (Setup("byte-bpe").with_options(lowercase=True), "lower-case"),
        (Setup("byte-bpe").with_options(normalization="NFC"), "normalise"),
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
    setup = next(setup for setup in DEFAULTS if FORMATS[name].objection(trained(setup).anatomy) is None)
    with pytest.raises(TokstudioError, match=r"Cannot write .*absent"):
        exported(trained(setup), name, tmp_path / "absent")


@pytest.mark.parametrize(("file", "name"), [("vocabulary.xyz", None), ("vocabulary.json", "onnx")])
def test_an_unknown_format_is_answered_with_the_known_ones(file, name, tmp_path):
    with pytest.raises(TokstudioError, match=", ".join(FORMATS)):
        tokstudio.export(trained(DEFAULTS[0]), tmp_path / file, name)
