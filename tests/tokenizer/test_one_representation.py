"""Trained, loaded and adapted tokenizers are one class, and do the same things."""

import json
import pickle
import subprocess
import sys

import pytest
import tokenizers

import tokstudio
from tests.support.checks import assert_same, assert_sane_spans
from tests.support.libraries import accepting, unverified
from tests.support.recipes import DEFAULTS, Setup, trained
from tests.support.texts import PROSE, TRICKY


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
def test_a_trained_tokenizer_is_pickled_with_its_run(setup):
    model = trained(setup)
    model.encode(PROSE)
    copy, size = pickle.loads(pickle.dumps(model)), model.vocab_size - 3
    assert isinstance(copy, tokstudio.Tokenizer) and isinstance(copy.encode(""), tokstudio.Encoding)
    assert (copy.encode(TRICKY).ids, copy.merges) == (model.encode(TRICKY).ids, model.merges)
    assert copy.at_size(size).encode(TRICKY).ids == model.at_size(size).encode(TRICKY).ids


@pytest.mark.parametrize("name", ["mistral", "gpt-2", "t5-spiece", "bert-base-uncased"])
def test_a_loaded_or_adapted_tokenizer_can_be_pickled(name, real_tokenizer):
    tokenizer = real_tokenizer(name)
    if name == "mistral":
        tokenizer = tokstudio.extend(tokenizer, ["鑫鑫"] * 3, add=2)
    ids = tokenizer.encode(TRICKY + "鑫鑫", True, True).ids
    copy = pickle.loads(pickle.dumps(tokenizer))
    assert (copy.encode(TRICKY + "鑫鑫", True, True).ids, copy.decode(ids)) == (ids, tokenizer.decode(ids))


def test_stages_that_tokstudio_lacks_are_run_by_their_library_and_survive_shrinking(tmp_path):
    library = tokenizers.Tokenizer.from_file(
        str(unverified(trained(Setup("wordpiece")), "huggingface", tmp_path))
    )
    library.normalizer = tokenizers.normalizers.Sequence(
        [tokenizers.normalizers.Nmt(), tokenizers.normalizers.Replace("o", "e")]
    )
    library.decoder, library.encode_special_tokens = tokenizers.decoders.CTC(), True
    library.save(str(path := tmp_path / "odd.json"))
    loaded, text = pickle.loads(pickle.dumps(tokstudio.load(path))), TRICKY * 150
    tokens = loaded.encode(text)
    assert_same(tokens.ids, library.encode(text, add_special_tokens=False).ids)
    assert_sane_spans(tokens, text)
    assert loaded.decode(tokens.ids[:50]) == library.decode(tokens.ids[:50], skip_special_tokens=False)
    tokstudio.export(
        tokstudio.shrink(loaded, [PROSE], loaded.vocab_size - 5), small := tmp_path / "small.json"
    )
    before, after = (json.loads(each.read_bytes()) for each in (path, small))
    assert [after[key] for key in ("normalizer", "decoder")] == [
        before[key] for key in ("normalizer", "decoder")
    ]


@pytest.mark.parametrize(
    "settings",
    [
        {"model_type": "word"},
        {"model_type": "char"},
        {"user_defined_symbols": ["wer", "<x>"]},
        {"model_type": "bpe", "treat_whitespace_as_suffix": True},
    ],
    ids=str,
)
def test_an_unusual_sentencepiece_model_is_run_by_its_library(settings, tmp_path):
    import sentencepiece

    with (path := tmp_path / "odd.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(PROSE.splitlines() * 3),
            model_writer=file,
            vocab_size=70,
            hard_vocab_limit=False,
            minloglevel=2,
            # On Windows, the library cannot read its other rules from a folder whose name is not ASCII.
            normalization_rule_name="nmt_nfkc" if sentencepiece.__file__.isascii() else "identity",
            **settings,
        )
    library = sentencepiece.SentencePieceProcessor(model_proto=path.read_bytes())
    loaded = tokstudio.load(path)
    assert loaded.encode(TRICKY).ids == library.encode(TRICKY)
    assert loaded.decode(library.encode("lower than")) == library.decode(library.encode("lower than"))
    assert accepting(loaded) == ["sentencepiece"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not enforce the limit.")
def test_a_token_for_each_byte_of_the_longest_text_fits_in_two_gigabytes():
    code = """
import resource, tokstudio
resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2)
assert len(tokstudio.train(["a"], merges=0).encode("low " * 25_000_000)) == 100_000_000
"""
    subprocess.run([sys.executable, "-c", code], check=True)
