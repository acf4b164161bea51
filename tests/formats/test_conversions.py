"""Every pair of reader and writer gives the same ids in the real library, or declines with a reason."""

import pytest

import tokstudio
from tests.support.checks import assert_same
from tests.support.libraries import (
    LIBRARIES,
    accepting,
    assert_same_ids,
    exported,
    exports,
    main_file,
    unverified,
)
from tests.support.recipes import DEFAULTS, SPECIALS, Setup, trained
from tests.support.texts import PROSE, TRICKY
from tokstudio import TokstudioError
from tokstudio.formats import FORMATS

KINDS = [
    *(setup.with_options(special_tokens=SPECIALS) for setup in DEFAULTS),
    Setup("byte-bpe").with_options(special_tokens=("<s>", "</s>"), special_tokens_first=True),
]


@pytest.mark.parametrize("setup", KINDS, ids=str)
def test_every_reader_with_every_writer(setup, tmp_path):
    original = trained(setup)
    for reader, path in exports(original, tmp_path, unverified):
        loaded = tokstudio.load(path.parent if reader == "transformers" else path)
        assert loaded.vocabulary.pieces == original.vocabulary.pieces, reader
        # Passing through one format closes the way to no other.
        assert accepting(loaded) == accepting(original), reader
        (folder := tmp_path / f"from-{reader}").mkdir()
        for writer in LIBRARIES:
            if reason := FORMATS[writer].why_not(loaded.spec):
                with pytest.raises(TokstudioError) as refusal:
                    exported(loaded, writer, folder)
                assert str(reason) in str(refusal.value)
                continue
            written = main_file(writer, unverified(loaded, writer, folder))
            encode = LIBRARIES[writer](written)
            assert_same(encode(TRICKY), original.encode(TRICKY).ids)
            assert_same_ids(loaded, {writer: encode}, PROSE + " a".join(original.vocabulary.special_ids))
            assert tokstudio.load(written).vocabulary.pieces == original.vocabulary.pieces, (reader, writer)


def test_the_kinds_reach_every_format():
    assert {name for setup in KINDS for name in accepting(trained(setup))} == set(LIBRARIES)


@pytest.mark.parametrize(
    ("name", "there", "back"),
    [("cl100k", "transformers", "tiktoken"), ("mistral", "huggingface", "sentencepiece")],
)
def test_a_published_tokenizer_converts_and_comes_back(name, there, back, real_tokenizer, tmp_path):
    tokenizer = real_tokenizer(name)
    expected = tokenizer.encode(TRICKY).ids
    path = unverified(tokenizer, there, tmp_path)
    assert_same(LIBRARIES[there](main_file(there, path))(TRICKY), expected)
    converted = tokstudio.load(path)
    assert back in accepting(converted)
    assert_same(LIBRARIES[back](unverified(converted, back, tmp_path))(TRICKY), expected)
