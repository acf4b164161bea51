"""Files of tiktoken ranks, and the names of split patterns."""

import base64
import json

import pytest
import tiktoken
import tiktoken_ext.openai_public

import tokstudio
from tests.support.texts import PROSE
from tokstudio import TokstudioError
from tokstudio.project.file.stored_options import restored_options, stored_options
from tokstudio.tokenizer.patterns import PATTERNS
from tokstudio.tokenizer.pre_tokenizers import Split
from tokstudio.trainers import ALGORITHMS

PIECES = [*(bytes([byte]) for byte in range(256)), b"lo", b"low", b"12"]
RANKS = b"".join(b"%s %d\n" % (base64.b64encode(piece), rank) for rank, piece in enumerate(PIECES))
BYTE_BPE = ALGORITHMS["byte-bpe"]


@pytest.fixture
def ranks(tmp_path):
    (path := tmp_path / "ranks.tiktoken").write_bytes(RANKS)
    return path


def test_an_empty_piece_keeps_its_id(ranks, tmp_path):
    ranks.write_bytes(RANKS + b"= 259\n")
    loaded = tokstudio.load(ranks, pattern="gpt-2")
    assert (loaded.vocab_size, loaded.encode("low 12").ids) == (260, [257, 32, 258])
    for name in ("tiktoken", "huggingface"):
        assert "Verified" in tokstudio.export(loaded, tmp_path / name, name).verification
    assert tokstudio.extend(loaded, ["ab\nab\nab"], 1).encode("ab").ids == [260]


@pytest.mark.parametrize("name", tiktoken.list_encoding_names())
def test_every_encodings_pattern_and_special_tokens_work(name, ranks, tmp_path, monkeypatch):
    """Its ranks are replaced by a few, which need no download."""
    few = {piece: rank for rank, piece in enumerate(PIECES)}
    for loader in ("load_tiktoken_bpe", "data_gym_to_mergeable_bpe_ranks"):
        monkeypatch.setattr(tiktoken_ext.openai_public, loader, lambda *_, **__: few)
    parts = tiktoken_ext.openai_public.ENCODING_CONSTRUCTORS[name]() | {"explicit_n_vocab": None}
    specials = parts["special_tokens"]
    settings = {"version": 1, "pattern": parts["pat_str"], "special_tokens": specials}
    ranks.with_suffix(".tiktoken.json").write_text(json.dumps(settings))
    loaded, text = tokstudio.load(ranks), PROSE + " ".join(specials) + " \n "
    assert loaded.encode(text, special=True).ids == tiktoken.Encoding(**parts).encode(
        text, allowed_special="all"
    )
    assert "Verified" in tokstudio.export(loaded, tmp_path / "out.tiktoken").verification


def test_two_names_can_share_an_id(ranks, tmp_path):
    specials = {"<|first|>": 259, "<|other|>": 260, "<|second|>": 259}
    settings = {"version": 1, "pattern": PATTERNS["gpt-4o"], "special_tokens": specials}
    ranks.with_suffix(".tiktoken.json").write_text(json.dumps(settings))
    loaded = tokstudio.load(ranks)
    for tokenizer, shared in ((loaded, 259), (tokstudio.shrink(loaded, ["low"], 260), 258)):
        assert tokenizer.decode([shared]) == "<|first|>"
        tokstudio.export(tokenizer, path := tmp_path / "out.tiktoken")
        for each in (tokenizer, tokstudio.load(path)):
            assert each.encode("<|first|><|second|>", special=True).ids == [shared, shared]
        for name in ("huggingface", "transformers", "vocab-merges"):
            verification = tokstudio.export(tokenizer, tmp_path / name, name).verification
            assert verification.startswith("Verified") and "leaves out <|second|>" in verification


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("gpt2", "gpt-2"),
        ("GPT-4", "gpt-4"),
        ("gpt4o", "gpt-4o"),
        ("llama-3", "gpt-4"),
        ("qwen", "qwen"),
        ("tekken", "tekken"),
        ("Multilingual", "multilingual"),
    ],
)
def test_split_and_pattern_take_the_same_names(name, key, ranks):
    assert tokstudio.load(ranks, pattern=name).spec.pre_tokenizers[0] == Split.by(key)
    options = BYTE_BPE.options(split=name)
    assert options.pre_tokenizers()[0] == Split.by(key)
    assert restored_options(BYTE_BPE, stored_options(options)) == options


@pytest.mark.parametrize("name", ["qwenn", "cl100k_base"])
def test_an_unknown_name_lists_the_names(name, ranks):
    names = "gpt-2, gpt-4, gpt-4o, llama-3, qwen, tekken"
    with pytest.raises(TokstudioError, match=names):
        tokstudio.load(ranks, pattern=name)
    with pytest.raises(TokstudioError, match=names):
        tokstudio.train("low", split=name)


@pytest.mark.parametrize("regex", ["qwen", "qwenn"])
def test_a_projects_regex_that_looks_like_a_name_stays_a_regex(regex):
    split = restored_options(BYTE_BPE, {"split": regex}).split
    text = f"a b{regex}c d"
    model = tokstudio.train([text] * 2, split=split, merges=len(regex) + 3)
    assert [model.decode([each]) for each in model.encode(text).ids] == ["a b", regex, "c d"]
