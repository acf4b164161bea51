"""Every pair of reader and writer gives the same ids in the real library, or declines with a reason."""

import pytest

import tokstudio
from tests.support.checks import assert_same
from tests.support.libraries import (
    LIBRARIES,
    READ_SPECIAL_TOKENS,
    accepting,
    distinct_exports,
    exported,
    exports,
    main_file,
    unverified,
)
from tests.support.recipes import DEFAULTS, SPECIALS, Setup, trained
from tests.support.texts import CORPUS, TRICKY
from tokstudio import TokstudioError
from tokstudio.formats import FORMATS

KINDS = [
    *(setup.with_options(special_tokens=SPECIALS) for setup in DEFAULTS),
    Setup("byte-bpe").with_options(special_tokens=("<s>", "</s>"), special_tokens_first=True),
]
HOLDING = {
    "cl100k": {"huggingface", "transformers", "tiktoken", "vocab-merges"},
    "gpt-2": {"huggingface", "transformers", "tiktoken", "vocab-merges"},
    "smollm2": {"huggingface", "transformers", "vocab-merges"},
    "mistral": {"huggingface", "transformers", "sentencepiece"},
    "bert-base-uncased": {"huggingface", "transformers", "vocab-txt"},
    "t5": {"huggingface", "transformers"},
    "t5-spiece": {"sentencepiece"},
}


@pytest.mark.parametrize("setup", KINDS, ids=str)
def test_every_reader_with_every_writer(setup, tmp_path):
    # Unigram must learn the characters of the special tokens, or tokenizers would match them in plain text.
    original = setup.train([*CORPUS, " ".join("<unk>".join(SPECIALS))])
    specials = " a".join(original.vocabulary.special_ids)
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
            if writer in READ_SPECIAL_TOKENS:
                assert_same(encode(specials, special=True), original.encode(specials, special=True).ids)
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


@pytest.mark.parametrize("name", HOLDING)
def test_a_real_tokenizer_exports_to_every_format_that_can_hold_it(name, real_tokenizer, tmp_path):
    tokenizer = real_tokenizer(name)
    assert set(accepting(tokenizer)) == HOLDING[name]
    for format_name, path in distinct_exports(tokenizer, tmp_path):
        assert_same(LIBRARIES[format_name](path)(TRICKY), tokenizer.encode(TRICKY).ids)


def test_a_conversion_is_refused_if_the_library_would_match_a_special_token_in_plain_text(tmp_path):
    """In tokenizers any Unigram piece beats an unknown character, and no piece here spells the bar."""
    model = tokstudio.train(["ab ab abc"], "unigram", 262, special_tokens=["<unk>", "<|a|>"])
    tokstudio.export(model, tmp_path / "a.model", "sentencepiece")
    with pytest.raises(tokstudio.TokstudioError, match="Nothing was written: tokenizers gives other ids"):
        tokstudio.export(tokstudio.load(tmp_path / "a.model"), tmp_path / "a.json", "huggingface")
