"""Every pair of reader and writer gives the same ids in the real library, or declines with a reason."""

import functools
import re
import tempfile
from pathlib import Path

import pytest

import tokstudio
from tests.support.checks import assert_same
from tests.support.libraries import (
    LIBRARIES,
    READ_SPECIAL_TOKENS,
    exported,
    files_in,
    main_file,
    unverified,
)
from tests.support.recipes import DEFAULTS, SPECIALS, Setup
from tests.support.texts import CORPUS, TRICKY
from tokstudio import TokstudioError
from tokstudio.formats import FORMATS
from tokstudio.formats.gguf.llama_cpp import llama_cpp_ids

WRITERS = [name for name, entry in FORMATS.items() if entry.library]
KINDS = {setup.with_options(special_tokens=SPECIALS): setup.algorithm for setup in DEFAULTS} | {
    Setup("byte-bpe").with_options(special_tokens=SPECIALS, special_tokens_first=True): "special-tokens-first"
}
HOLDING = {
    "cl100k": {"gguf", "huggingface", "transformers", "tiktoken", "vocab-merges"},
    "gpt-2": {"gguf", "huggingface", "transformers", "tiktoken", "vocab-merges"},
    "smollm2": {"gguf", "huggingface", "transformers", "vocab-merges"},
    "mistral": {"gguf", "huggingface", "transformers", "sentencepiece"},
    "bert-base-uncased": {"huggingface", "transformers", "vocab-txt"},
    "t5": {"huggingface", "transformers"},
    "t5-spiece": {"gguf", "sentencepiece"},
}


@pytest.fixture
def in_library(request):
    """A function from a format and the path of its export to the real library's encoder."""

    def encoder(name, path):
        if name != "gguf":
            return LIBRARIES[name](main_file(name, path))
        program, content = request.getfixturevalue("llama_tokenize"), path.read_bytes()
        return lambda text, special=False: llama_cpp_ids(program, content, text, special)

    return encoder


def holding(tokenizer):
    return {name for name in WRITERS if FORMATS[name].why_not(tokenizer.spec) is None}


@functools.cache
def read_from_each_format(setup):
    # Unigram must learn the characters of the special tokens, or tokenizers would match them in plain text.
    original = setup.train([*CORPUS, " ".join("<unk>".join(SPECIALS))])
    with tempfile.TemporaryDirectory() as scratch:
        return original, {
            name: tokstudio.load(unverified(original, name, Path(scratch)))
            for name in sorted(holding(original))
        }


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("setup", KINDS, ids=lambda setup: KINDS[setup])
def test_every_reader_with_every_writer(setup, writer, in_library, tmp_path):
    original, readers = read_from_each_format(setup)
    specials = " a".join(original.vocabulary.special_ids)
    checked = []
    for reader, loaded in readers.items():
        # Passing through one format closes the way to no other.
        reason = FORMATS[writer].why_not(loaded.spec)
        assert (reason is None) == (writer in readers), (reader, reason)
        if reason:
            with pytest.raises(TokstudioError, match=re.escape(str(reason))):
                exported(loaded, writer, tmp_path)
            assert not list(tmp_path.iterdir())
            continue
        (folder := tmp_path / reader).mkdir()
        path = unverified(loaded, writer, folder)
        if (files := files_in(folder)) in checked:
            continue  # Another reader led to the very same bytes.
        checked.append(files)
        encode = in_library(writer, path)
        assert_same(encode(TRICKY), original.encode(TRICKY).ids)
        if writer in (*READ_SPECIAL_TOKENS, "gguf"):
            assert_same(encode(specials, special=True), original.encode(specials, special=True).ids)
        assert tokstudio.load(path).vocabulary.pieces == original.vocabulary.pieces, reader


def test_the_kinds_reach_every_format():
    assert {name for setup in KINDS for name in read_from_each_format(setup)[1]} == set(WRITERS)


@pytest.mark.parametrize("name", HOLDING)
def test_a_real_tokenizer_exports_to_every_format_that_can_hold_it(
    name, real_tokenizer, in_library, tmp_path
):
    tokenizer = real_tokenizer(name)
    assert holding(tokenizer) == HOLDING[name]
    for writer in sorted(HOLDING[name] - {"transformers"}):  # Its tokenizer.json is that of huggingface.
        encode = in_library(writer, unverified(tokenizer, writer, tmp_path))
        assert_same(encode(TRICKY), tokenizer.encode(TRICKY).ids)


def test_mistrals_model_comes_back_from_a_tokenizer_json(real_tokenizer, in_library, tmp_path):
    converted = tokstudio.load(unverified(real_tokenizer("mistral"), "huggingface", tmp_path))
    encode = in_library("sentencepiece", exported(converted, "sentencepiece", tmp_path))
    assert_same(encode(TRICKY), real_tokenizer("mistral").encode(TRICKY).ids)


def test_a_conversion_is_refused_if_the_library_would_match_a_special_token_in_plain_text(tmp_path):
    """In tokenizers any Unigram piece beats an unknown character, and no piece here spells the bar."""
    model = tokstudio.train(["ab ab abc"], "unigram", 262, special_tokens=["<unk>", "<|a|>"])
    tokstudio.export(model, tmp_path / "a.model", "sentencepiece")
    with pytest.raises(tokstudio.TokstudioError, match="Nothing was written: tokenizers gives other ids"):
        tokstudio.export(tokstudio.load(tmp_path / "a.model"), tmp_path / "a.json", "huggingface")
