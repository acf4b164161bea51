"""A file is read as what it is, or the doubt is named."""

import datetime
import json
import os
import threading

import pyarrow
import pyarrow.parquet
import pytest

import tokstudio
from tests.support.corpora import counted
from tests.support.slices import slices_of
from tokstudio import TokstudioError
from tokstudio.cli.app import run
from tokstudio.tokenizer.pipeline import scanners
from tokstudio.trainers import ALGORITHMS

RECORDS = [{"text": "你好"}, {"text": "😀 hi"}]
WORDS = {"你好": 1, "😀": 1, "hi": 1}
LINES = "\n".join(map(json.dumps, RECORDS))


@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "a"])
def test_numbered_sentences_are_never_counts_unasked(name, file):
    path = file(name, "0\t今天天气很好。\n1\t明天下雨。\n2\t后天多云。\n")
    with pytest.raises(TokstudioError, match="--read-as counts or --read-as text"):
        counted(path)
    assert sum(counted(path, read_as="text").values()) == 6


@pytest.mark.parametrize(
    "table",
    [
        "text,label\n很好吃,1\n太难吃了,0\n",
        '\ufeffMy reviews\r\n\r\nLabel;Text\r\n1;"很好吃\n"\r\n;\r\n0;太难吃了',
        "text\n很好吃\n太难吃了\n",
    ],
)
def test_a_labelled_table_gives_its_text_column(table, file):
    assert counted(file("a.csv", table)) == {"很好吃": 1, "太难吃了": 1}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "instruction,output\nask,tell\n"),
        ("a.json", '{"instruction": "ask", "output": "tell"}'),
        ("a.txt", '{"instruction": "ask", "output": "tell"}\n'),
        ("a.jl", '{"instruction": "ask", "output": "tell"}\n'),
    ],
)
def test_unusual_fields_are_listed_and_can_be_chosen(name, content, file):
    with pytest.raises(TokstudioError, match="instruction, output"):
        counted(file(name, content))
    assert counted(file(name, content), field="output") == {"tell": 1}


@pytest.mark.parametrize("content", [json.dumps(RECORDS), json.dumps(RECORDS, indent=2), LINES])
@pytest.mark.parametrize("name", ["a.json", "a.jl", "a.txt", "a"])
@pytest.mark.parametrize("size", [None, 5])
def test_json_gives_the_text_of_its_records(content, name, size, file):
    with slices_of(size):
        assert counted(file(name, content)) == WORDS


def test_one_long_record_is_a_record(file):
    record = json.dumps({"text": "😀 hi " * 300_000}, ensure_ascii=False)
    assert counted(file("a.txt", record)) == {"😀": 300_000, "hi": 300_000}


def test_a_chat_gives_the_text_that_is_there(file):
    parts = [{"type": "text", "text": "hi"}, {"type": "image_url", "image_url": {"url": "x"}}]
    messages = [{"role": "user", "content": parts}, {"role": "assistant", "tool_calls": [{"id": "1"}]}]
    assert counted(file("a.jsonl", json.dumps({"messages": messages}))) == {"hi": 1}
    messages.append({"role": "tool", "content": "ok"})
    assert counted(file("a.jsonl", json.dumps({"messages": messages}))) == {"hi": 1, "ok": 1}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.counts", "low\tn/a\nlower\t2\nnew\t3\n", "Line 1 of a.counts"),
        ("a.counts", "low\nlower\t2\nnew\t3\n", "Line 1 of a.counts"),
        ("a.tsv", "word\tcount\nlow\tn/a\n", "Line 2 of a.tsv"),
        ("a.counts", "low\t900.000\nnew\t3\n", "line 1 .* thousands or decimals"),
        ("a.txt", "low\t900.000\nlower\t800.000\nnew\t1.200.000\n", "could be a table of word counts"),
        ("dict.txt", "你好 5 l\n天气 3 n\n下雨 2 v\n", "could be a table of word counts"),
        ("a.csv", "text,label\nyes, no,1\n", "Line 2 of a.csv has more cells"),
        ("a.json", '[{"text": "a"},\n{"text": "b"}', "Line 2 of a.json"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0", "is an image"),
        ("a.tokstudio", b"PK\x03\x04\0\0\xff", "is a tokstudio project"),
    ],
)
def test_the_cause_is_named(name, content, message, file):
    with pytest.raises(TokstudioError, match=message):
        counted(file(name, content))


def test_a_table_may_be_empty_or_have_tags_and_prose_is_no_table(file):
    assert counted(file("a.txt", "word\tcount\n")) == counted(file("a.csv", "word,count")) == {}
    assert counted(file("dict.txt", "你好 5 l\n天气 3\n"), read_as="counts") == {"你好": 5, "天气": 3}
    assert counted(file("a.txt", "words and times\ngo by\n"))["times"] == 1


def test_parquet_is_read_by_its_schema_and_one_column(tmp_path):
    when = pyarrow.array([2**62, 1], pyarrow.timestamp("ns", "Mars/Olympus"))
    far = pyarrow.array([2**50, 1], pyarrow.timestamp("ms"))
    texts = pyarrow.array([record["text"] for record in RECORDS])
    inner = pyarrow.StructArray.from_arrays([far, texts], ["far", "said"])
    day = [datetime.date.min] * 2
    table = pyarrow.table({"when": when, "inner": inner, "day": day, "text": texts.dictionary_encode()})
    pyarrow.parquet.write_table(table, path := tmp_path / "data")
    assert counted(path) == counted(path, field="inner.said") == WORDS
    with pytest.raises(TokstudioError, match="is a Parquet file"):
        counted(path, read_as="text")


def test_encode_says_that_it_encodes_json_syntax(file, tmp_path, capsys):
    tokstudio.export(tokstudio.train("a", "byte-bpe", 256), model := tmp_path / "model.json")
    assert run(["encode", str(model), str(file("data.jsonl", LINES))]) == 0
    printed = capsys.readouterr()
    assert len(printed.out.split()) == len(LINES)
    assert "--field" in printed.err


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_gives_the_same_counts_as_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=("low lower",), daemon=True).start()
    (row,) = tokstudio.compare([tokstudio.train("a", "byte-bpe", 256)], pipe)
    assert (row["tokens"], row["fertility"]) == (9, 4.5)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("size", [None, 5])
def test_a_special_token_parts_the_text_and_teaches_no_pieces(algorithm, size, tmp_path):
    def pieces(corpus):
        return tokstudio.train(corpus, algorithm, 400, special_tokens=["<|endoftext|>"]).vocabulary.pieces

    # One source, as parity-bpe would take fifty strings for fifty languages.
    (documents := tmp_path / "documents.jsonl").write_text('{"text": "A mole digs."}\n' * 50)
    with slices_of(size):
        assert pieces("A mole digs.<|endoftext|>" * 50) == pieces(documents)


def test_a_word_is_refused_just_past_its_limit(monkeypatch):
    monkeypatch.setattr(scanners, "LONGEST_WORD", 2 * 10**6)
    assert list(counted(["a" * 2_000_000 + " b" * 400_000]).values()) == [1, 400_000]
    with pytest.raises(TokstudioError, match=r"single word .* over the limit of 2 MB"):
        counted(["a" * 2_000_001])
    with pytest.raises(TokstudioError, match="single word of 1 MB is too long for a memory budget"):
        counted(["a" * 1_000_000], memory_budget=20)
