import csv
import io
import json
from pathlib import Path

import pytest

import tokstudio
from tests.support.libraries import unverified
from tests.support.recipes import Setup, trained
from tokstudio.cli.app import run

TEXT = "the lowest tower"
TEMPLATE = "{% for m in messages %}<{{ m.role }}>{{ m.content }}{% endfor %}"
REQUEST = {"messages": [{"role": "user", "content": TEXT}]}
WITH_IMAGE = {"messages": [{"role": "user", "content": [{"type": "text", "text": TEXT}, {"type": "image"}]}]}


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    """Works in a folder with docs/a.txt, and this model as huggingface.json."""
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    Path("docs/a.txt").write_text(TEXT)
    unverified(model := trained(Setup("byte-bpe")), "huggingface", tmp_path)
    return model


def count(*arguments):
    return run(["count", "-t", "huggingface.json", *map(str, arguments)])


def test_the_json_holds_the_rows_of_the_function_and_the_table_their_total(model, capsys):
    Path("docs/b.txt").write_text(TEXT)
    assert count("docs", "--json") == 0
    assert json.loads(capsys.readouterr().out) == tokstudio.count(["huggingface.json"], ["docs"])
    assert count("docs") == 0
    assert capsys.readouterr().out.splitlines()[-1].split() == ["Total", "32", str(2 * model.count(TEXT))]


def test_a_limit_fails_for_a_file_that_is_over_or_unreadable(model, capsys):
    limit = model.count(TEXT)
    Path("docs/__init__.py").touch()
    assert count("docs", "--max-tokens", limit) == 0
    assert count("docs", "--max-tokens", limit - 1) == 1
    assert f"a.txt has {limit} tokens" in capsys.readouterr().err
    Path("docs/b.png").write_bytes(b"\x89PNG\0\0")
    assert count("docs") == 0
    assert "b.png is an image" in capsys.readouterr().err
    assert count("docs", "--max-tokens", limit) == 1
    assert count("docs", "--max-tokens", limit, "--skip-unreadable") == 0


def test_a_mistyped_path_or_an_empty_folder_never_passes():
    Path("empty").mkdir()
    assert count("empty") == 1
    assert count("dcos") == 1
    assert count("docs", "dcos", "--max-tokens", 99, "--skip-unreadable") == 1


def test_records_have_a_limit_of_their_own(model, capsys):
    Path("a.csv").write_text(f"id,body\n1,{TEXT}\n2,{TEXT}\n3,a\n")
    limit = model.count(TEXT)
    assert count("a.csv", "--column", "body", "--max-record-tokens", limit) == 0
    assert count("a.csv", "--field", "body", "--max-tokens", limit) == 1
    assert count("a.csv", "--field", "body", "--max-record-tokens", 1) == 1
    assert "2 of the records of a.csv" in capsys.readouterr().err


def test_a_file_name_is_no_formula_in_csv(capsys):
    Path("=1+1").write_text(TEXT)
    assert count("=1+1", "--csv") == 0
    assert next(csv.DictReader(io.StringIO(capsys.readouterr().out)))["path"] == "'=1+1"


@pytest.mark.parametrize(("data", "flags"), [(TEXT, []), (json.dumps({"x": TEXT}), ["-", "--field", "x"])])
def test_standard_input_is_counted(data, flags, model, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data.encode())))
    assert count("--json", *flags) == 0
    [row] = json.loads(capsys.readouterr().out)
    assert (row["path"], row["tokens"]) == ("-", model.count(TEXT))


def test_ignored_files_are_named_and_counted_on_request(capsys):
    Path(".git").mkdir()
    Path(".gitignore").write_text("*.log")
    Path("docs/b.log").write_text(TEXT)
    count("docs")
    out, err = capsys.readouterr()
    assert "b.log" in err
    assert "b.log" not in out
    count("docs", "--include-ignored")
    assert "b.log" in capsys.readouterr().out


def test_requests_are_counted_by_the_template_and_list_what_is_left_out(model):
    Path("one.json").write_text(json.dumps(REQUEST, indent=2))
    Path("two.jsonl").write_text(f"{json.dumps(REQUEST)}\n{json.dumps(WITH_IMAGE)}\n")
    tokenizers, tokens = [model.with_config(chat_template=TEMPLATE), model], model.count(f"<user>{TEXT}")
    one, untemplated, two, _, prose, _ = tokstudio.count(
        tokenizers, ["one.json", "two.jsonl", "docs"], chat=True
    )
    assert (one.tokens, one.records, one.estimate, one.notes) == (tokens, None, False, [])
    assert (two.tokens, two.records, two.estimate) == (2 * tokens, 2, True)
    assert "Request 2: Not counted: image in message 1" in two.notes
    assert "template" in untemplated.problem
    assert "not valid JSON" in prose.problem


def test_a_preset_gives_the_cost_and_fit_and_labels_an_estimate(real_file, capsys):
    real_file("cl100k")
    Path("a.json").write_text(json.dumps(WITH_IMAGE))
    assert run(["count", "-t", "gpt-4", "a.json", "--chat"]) == 0
    out, err = capsys.readouterr()
    assert out.split()[-1] == "~10"
    assert "an estimated 10 tokens in 1 file, $0.0003 as input to" in err
    assert "By that estimate, it fits in the context of 8,192 tokens" in err


def test_compare_gives_each_file_its_ratio(model, capsys):
    Path("docs/b.txt").write_text("zq" * 20)
    assert run(["compare", "-t", "huggingface.json", "docs", "--per-file", "--baseline", "a"]) == 0
    ratios = [line.split()[-1] for line in capsys.readouterr().out.splitlines()]
    assert ratios == ["Ratio", "1.00", f"{model.count('zq' * 20) / model.count(TEXT):.2f}"]


def test_the_context_size_is_that_of_the_models_own_files(model, capsys):
    Path("model").mkdir()
    tokstudio.export(model, "model/tokenizer.json")
    Path("model/tokenizer_config.json").write_text('{"model_max_length": 2}')
    run(["count", "-t", "model", "docs"])
    assert "Too long for the context of 2 tokens: 1 file" in capsys.readouterr().err
    assert [row.fits for row in tokstudio.count(["model", tokstudio.load("model")], "docs")] == [False, False]
