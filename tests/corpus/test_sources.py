import bz2
import gzip
import json
import lzma
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

import tokstudio
from tests.support.corpora import counted
from tests.support.slices import slices_of
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.pipeline import scanners
from tokstudio.utils import text_files

COUNTS = {"low": 1205, "lower": 2, "最新": 6}
TEXTS = ["low low\nlower", "最新 \u2028 low", ""]


@pytest.mark.parametrize(
    "table",
    [
        "low\t1205\nlower\t2\n最新\t6\n",
        "\ufeffWord,Count\r\nlow,1205\r\nlower,2\r\n最新,6",
        "My counts\n\nword;frequency\nlow;1200\n;\n\nlower;2\n最新;6\nlow;5\n",
        'rank,count,word\n1,"1,205",low\n2,2,lower\n3,6,"最新"\n',
        "word,count\nlow,1.205E+03\nlower,2E+00\n最新,6\nTotal,1213\n",
        'word,count\n"low\n\n",1205\nlower,2\n最新,6\n',
        "   1205 low\r      2 lower\r      6 最新\r",
        "词,次数\nlow, 1205\nlower, 2\n最新, 6\n".encode("utf-16"),
    ],
)
@pytest.mark.parametrize("name", ["counts.csv", "COUNTS.TSV", "counts.txt"])
def test_a_table_gives_the_same_counts_however_it_was_saved(table, name, file):
    has_header = not str(table).startswith(("low", " "))
    assert counted(file(name, table), read_as=None if has_header else "counts") == COUNTS
    assert counted(file("any.counts", table)) == COUNTS


def test_a_bad_row_is_named_by_its_line(file):
    with pytest.raises(tokstudio.TokstudioError, match=r"Line 5 of c\.csv .*newest,many"):
        counted(file("c.csv", "word,count\nlow,5\n\nlower,2\nnewest,many\nwidest,3\n"))


@pytest.mark.parametrize(
    ("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress), (".xz", lzma.compress)]
)
@pytest.mark.parametrize("size", [None, 5])
def test_json_lines_give_the_counts_of_their_texts(suffix, pack, size, file):
    lines = [json.dumps({"id": 1, "Text": text}, ensure_ascii=False) for text in [*TEXTS, None]]
    with slices_of(size):
        assert counted(file(f"a.jsonl{suffix}", pack("\r\n\r\n".join(lines).encode()))) == counted(TEXTS)


def test_a_field_is_chosen_also_inside_a_list(file, tmp_path):
    rows = [{"title": "t", "turns": [{"said": text} for text in TEXTS]}]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "a.parquet")
    for path in (tmp_path / "a.parquet", file("a.jsonl", json.dumps(rows[0]))):
        assert counted(path, field="turns.said") == counted(TEXTS)
        with pytest.raises(tokstudio.TokstudioError, match=r"Choose the field .* title, turns\.said"):
            counted(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "Line 2 of a.jsonl"),
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}', "Record 2 of a.jsonl has no text"),
        ("a.jsonl", '{"text": "a"}\n{"text": 5}', "Record 2 of a.jsonl has no text"),
        ("a.parquet", "PAR1", "Cannot read"),
        ("a.txt.gz", gzip.compress(b"cut off " * 999, mtime=0)[:-9], "Cannot read"),
    ],
)
def test_no_record_is_skipped_silently(name, content, message, file):
    with pytest.raises(tokstudio.TokstudioError, match=message):
        counted(file(name, content))


def test_weights_multiply_counts_and_lose_no_word(file):
    corpus = [file("a", "x x x x y"), "x z", {"z": 10}]
    assert counted(corpus, weights=[0.25, 3, 0.5]) == {"x": 16, "y": 1, "z": 32}
    for weights in ([1], [1, 0, 1]):
        with pytest.raises(tokstudio.TokstudioError, match="weight"):
            counted(corpus, weights=weights)


def test_the_sample_that_is_offered_fits_the_budget_and_is_seeded():
    corpus = [" ".join(f"w{number}" for number in range(200_000))]
    with pytest.raises(tokstudio.TokstudioError, match="memory budget of 20 MB") as refusal:
        counted(corpus, memory_budget=20)
    share = refusal.value.message.values["sample"]
    first, second = (counted(corpus, memory_budget=20, sample=share) for _ in range(2))
    assert first == second
    assert len(first) == pytest.approx(200_000 * share, rel=0.05)
    assert max(int(word[1:]) for word in first) > 190_000


def test_a_line_or_a_word_past_its_limit_is_refused(file, monkeypatch):
    monkeypatch.setattr(text_files, "LONGEST_LINE", 10**6)
    monkeypatch.setattr(scanners, "LONGEST_WORD", 10**6)
    for name in ("a.jsonl", "a.counts", "a.txt"):
        with pytest.raises(tokstudio.TokstudioError, match="over the limit of 1 MB"):
            counted(file(name, json.dumps({"text": "a" * 3_000_000})))


def test_a_pattern_that_runs_away_is_refused():
    with pytest.raises(tokstudio.TokstudioError, match="too much for this text"):
        tokstudio.train(["a" * 60 + "!"], split=r"(a|aa)+\1b")


def test_a_source_file_is_not_taken_for_a_table():
    assert Corpus.of(Path(__file__)).sources[1].kind == "text"
