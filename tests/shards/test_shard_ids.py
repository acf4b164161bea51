import gzip
import json

import pytest

import tokstudio
from tests.support.recipes import OWN_PATTERN, Setup, trained
from tests.support.shards import DOCUMENTS, contents, ids_in, text_of, write_records
from tokstudio.cli.app import run
from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.shards import units
from tokstudio.shards.job import ShardOptions
from tokstudio.shards.tokenizing import tokenizing
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.progress import finish

SETUPS = [Setup(name) for name in ALGORITHMS if name != "parity-bpe"]
SETUPS.append(Setup("byte-bpe").with_options(split=OWN_PATTERN, lowercase=True))


def assert_ids_are_those_of_encode(tokenizer, folder):
    (plain := folder / "a.txt").write_bytes((long := text_of(12_000)).encode())
    corpus = ["first", write_records(folder / "a.jsonl", DOCUMENTS[:60]), plain, "", "last"]
    separator = tokenizer.vocabulary.pieces[last := len(tokenizer.vocabulary) - 1]
    manifest = tokstudio.tokenize(tokenizer, corpus, folder / "out", separator=separator)
    texts = ["first", *DOCUMENTS[:60], long, "", "last"]
    expected = [each for text in texts for each in [*tokenizer.encode(text).ids, last]]
    assert ids_in(folder / "out") == expected
    assert (manifest.tokens, manifest.documents) == (len(expected), len(texts))


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_ids_are_those_of_encode(setup, tmp_path, small_batches):
    assert_ids_are_those_of_encode(trained(setup), tmp_path)


@pytest.mark.parametrize("name", ["bert-base-uncased", "t5-spiece"])
def test_the_ids_of_published_tokenizers_are_those_of_encode(name, real_tokenizer, tmp_path, small_batches):
    assert_ids_are_those_of_encode(real_tokenizer(name), tmp_path)


def test_only_the_separator_is_a_special_token(model, tmp_path):
    text, eos = "a<|endoftext|>", model.vocabulary.special_ids["<|endoftext|>"]
    tokstudio.tokenize(model, text, tmp_path / "eos")
    tokstudio.tokenize(model, text, tmp_path / "none", separator="")
    assert ids_in(tmp_path / "eos") == [*ids_in(tmp_path / "none"), eos]
    assert eos not in ids_in(tmp_path / "none")


def test_a_compressed_chat_is_one_document(model, tmp_path):
    chat = {"messages": [{"role": "user", "content": "low"}, {"role": "assistant", "content": "lower"}]}
    (path := tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps(chat).encode()))
    assert tokstudio.tokenize(model, path, tmp_path / "out", separator="").documents == 1
    assert model.decode(ids_in(tmp_path / "out")) == "low\nlower"


@pytest.mark.parametrize("layout", ["npy", "megatron"])
def test_threads_units_and_batches_change_no_byte(model, tmp_path, monkeypatch, layout):
    corpus = [write_records(tmp_path / "a.jsonl", DOCUMENTS * 8), text_of(70_000), "end"]
    tokstudio.tokenize(model, corpus, tmp_path / "a", layout, 100_000)
    monkeypatch.setattr("tokstudio.utils.threads.THREADS", 1)
    monkeypatch.setattr(units, "BATCH_BYTES", 9_000)
    monkeypatch.setattr(units, "UNIT_BYTES", 100_000)
    tokstudio.tokenize(model, corpus, tmp_path / "b", layout, 100_000)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        (["a"], {"layout": "zarr"}, "one of npy"),
        (["a"], {"shard_tokens": 0}, "whole number"),
        (["a"], {"shard_tokens": 1.5}, "whole number"),
        (["a"], {"separator": "<nothing>"}, "not a token"),
        ({"low": 5}, {}, "Word counts"),
        ([], {}, "no text"),
    ],
)
def test_bad_options_are_refused_and_nothing_is_written(model, tmp_path, corpus, options, message):
    with pytest.raises(tokstudio.TokstudioError, match=message):
        tokstudio.tokenize(model, corpus, tmp_path, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("mixing", [{"weights": [2]}, {"shares": [1]}, {"temperature": 2}, {"sample": 0.5}])
def test_mixing_is_refused(model, tmp_path, mixing):
    with pytest.raises(tokstudio.TokstudioError, match="each document once"):
        finish(tokenizing(model, Corpus.of(["a"], Reading(**mixing)), tmp_path, ShardOptions()))


def test_the_command_writes_what_the_function_does(model, tmp_path, capsys):
    tokstudio.export(model, path := tmp_path / "tokenizer.json")
    records = write_records(tmp_path / "a.jsonl")
    tokstudio.tokenize(path, records, tmp_path / "a", "llm.c", 9000, "[SEP]")
    flags = ["--layout", "llm.c", "--shard-tokens", "9000", "--separator", "[SEP]"]
    assert run(["tokenize", str(path), str(records), "-o", str(tmp_path / "b"), *flags]) == 0
    assert "300 documents" in capsys.readouterr().err
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
