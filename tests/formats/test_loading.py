"""An export, loaded again, is the same tokenizer."""

import itertools
import json

import numpy as np
import pytest

import tokstudio
from tests.reference.fidelity import without_spaces
from tests.support.checks import assert_same, assert_sane_spans
from tests.support.libraries import (
    accepting,
    distinct_exports,
    exported,
    exports,
    is_only_for_a_table,
    unverified,
)
from tests.support.recipes import DEFAULTS, SPECIALS, VARIATIONS, Setup, trained
from tests.support.texts import PROSE, TRICKY
from tokstudio import TokstudioError
from tokstudio.tokenizer.normalizers import BertNormalizer
from tokstudio.tokenizer.pipeline.library import WINDOW

RUNNABLE = [setup for setup in VARIATIONS if not is_only_for_a_table(setup)]
LONG_TEXTS = {
    "mixed": TRICKY * (4 * WINDOW // len(TRICKY.encode())),
    "runs": PROSE + "lo" * WINDOW + " " * (WINDOW + 1) + "1234567" * 1000 + "你" * (WINDOW // 3) + PROSE,
}


@pytest.mark.parametrize("setup", RUNNABLE, ids=str)
def test_a_loaded_export_has_the_same_pieces_ids_and_decoding(setup, tmp_path):
    model = trained(setup)
    for _, path in distinct_exports(model, tmp_path):
        loaded = tokstudio.load(path)
        assert loaded.vocabulary.pieces == model.vocabulary.pieces
        assert loaded.vocabulary.unknown_id == model.vocabulary.unknown_id
        for text, special in [(TRICKY, False), (TRICKY, True), ("", False), ("a\ud800\0", False)]:
            tokens = loaded.encode(text, special)
            assert_same(tokens.ids, model.encode(text, special).ids)
            assert_same(loaded.decode(tokens.ids), model.decode(tokens.ids))


@pytest.mark.parametrize("setup", RUNNABLE, ids=str)
def test_a_loaded_export_has_spans_in_the_text(setup, tmp_path):
    model = trained(setup)
    for _, path in distinct_exports(model, tmp_path):
        tokens = tokstudio.load(path).encode(TRICKY, special=True)
        assert_sane_spans(tokens, TRICKY)
        if model.spec.normalizers not in ((), (BertNormalizer(handle_chinese_chars=True),)):
            spans = itertools.compress(tokens.spans, np.diff(tokens.byte_spans).ravel())
            covered = {place for span in spans for place in range(*span)}
            assert without_spaces(c for place, c in enumerate(TRICKY) if place not in covered) == ""
        else:
            assert_same(tokens.byte_spans.tolist(), model.encode(TRICKY, special=True).byte_spans.tolist())


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
@pytest.mark.parametrize("kind", LONG_TEXTS)
def test_a_text_of_several_windows_is_cut_as_if_it_were_read_whole(setup, kind, tmp_path):
    model = trained(setup.with_options(special_tokens=SPECIALS))
    expected = model.encode(LONG_TEXTS[kind], special=True)
    # The other formats are run by the same libraries.
    for name in {"huggingface", "tiktoken", "sentencepiece"}.intersection(accepting(model)):
        path = unverified(model, name, tmp_path)
        tokens = tokstudio.load(path).encode(LONG_TEXTS[kind], special=True)
        assert_same(tokens.ids, expected.ids)
        np.testing.assert_array_equal(tokens.byte_spans, expected.byte_spans)


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
def test_a_loaded_export_adds_the_same_start_and_end_tokens(setup, tmp_path):
    model = trained(setup.with_options(special_tokens=SPECIALS))
    found = {
        name: tokstudio.load(path).encode(PROSE, add_special=True).ids
        for name, path in exports(model, tmp_path)
    }
    ids = model.encode(PROSE, add_special=True).ids
    # A .model file does not say what is added, and is read as Llama's is: with a BOS and no EOS.
    assert found == {name: ids[:-1] if name == "sentencepiece" else ids for name in {*found, "huggingface"}}


def test_the_whole_text_is_counted_whatever_settings_the_file_carries(tmp_path):
    model = trained(Setup("byte-bpe"))
    path = exported(model, "huggingface", tmp_path)
    description = json.loads(path.read_bytes())
    description["truncation"] = {"max_length": 4, "strategy": "LongestFirst", "stride": 0}
    description["model"]["dropout"] = 0.9
    path.write_text(json.dumps(description))
    assert tokstudio.load(path).encode(PROSE).ids == model.encode(PROSE).ids


def test_a_file_that_was_written_again_is_read_again(tmp_path):
    for size in (300, 260):
        path = exported(trained(Setup("byte-bpe")).at_size(size), "tiktoken", tmp_path)
        assert tokstudio.load(path).vocab_size == size


def test_a_million_spaces_and_a_letter_have_the_same_ids_in_tiktoken(tmp_path):
    model, text = trained(Setup("byte-bpe")), " " * 1_000_000 + "a"
    assert_same(
        tokstudio.load(exported(model, "tiktoken", tmp_path)).encode(text).ids, model.encode(text).ids
    )


def test_a_library_that_gives_up_says_so_and_works_afterwards(tmp_path):
    model = Setup("byte-bpe").with_options(split="(a|aa|a*)*b").train("ab ab")
    loaded = tokstudio.load(exported(model, "huggingface", tmp_path))
    with pytest.raises(TokstudioError, match="too much for this text"):
        loaded.encode("a" * 50 + "c b")
    assert loaded.encode("ab b").ids == model.encode("ab b").ids


def test_an_accent_that_normalisation_joins_to_its_letter_is_not_lost(tmp_path):
    model = Setup("word").with_options(normalization="NFC").train("café")
    assert tokstudio.load(exported(model, "huggingface", tmp_path)).encode("cafe\u0301 ").spans == [(0, 5)]


@pytest.mark.parametrize("algorithm", ["unigram", "sentencepiece-bpe"])
def test_the_bytes_of_an_unknown_character_each_cover_their_own(algorithm, tmp_path):
    for _, path in distinct_exports(trained(Setup(algorithm)), tmp_path):
        spans = tokstudio.load(path).encode("𠀀").byte_spans.tolist()
        assert spans == [[0, 0], [0, 1], [1, 2], [2, 3], [3, 4]]
