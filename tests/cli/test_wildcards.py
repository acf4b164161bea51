"""Arguments as a Windows shell hands them over."""

import json
from pathlib import Path

import pytest

import tokstudio
from tokstudio.cli import wildcards
from tokstudio.cli.app import run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(wildcards, "SHELL_EXPANDS", False)
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for name in ("b.txt", "a.txt", "[a].md", "a.md"):
        (tmp_path / name).write_text("low lower")


def test_patterns_and_the_home_folder_expand(tmp_path):
    assert wildcards.expanded(["*.txt", "[a]*", "*.pdf", "~a"]) == ["a.txt", "b.txt", "[a].md", "*.pdf", "~a"]
    assert list(map(Path, wildcards.expanded(["~", "~/b.*"]))) == [tmp_path, tmp_path / "b.txt"]


@pytest.fixture
def models():
    for name in ("one.json", "two.json"):
        tokstudio.export(tokstudio.train("low lower", merges=2), name)


def test_files_and_tokenizers_expand_and_the_output_goes_to_the_home_folder(models):
    assert run(["count", "--tokenizer=*.json", "--json", "*.txt", "-o", "~/rows"]) == 0
    assert [(row["path"], row["name"]) for row in json.loads(Path("rows").read_bytes())] == [
        (path, name) for path in ("a.txt", "b.txt") for name in ("one.json", "two.json")
    ]


def test_dev_files_expand_but_text_does_not():
    flags = [
        "--algorithm",
        "parity-bpe",
        "--dev",
        "*.md",
        "--special-tokens",
        "*.md",
        "--special-tokens",
        "~/x",
    ]
    assert run(["train", "*.txt", *flags, "--merges", "1", "-o", "~/out.json"]) == 0
    assert list(tokstudio.load("out.json").vocabulary.special_ids) == ["*.md", "~/x"]


def test_a_pattern_for_one_file_must_match_one(models, capsys):
    assert run(["encode", "o*.json", "a*.txt"]) == 0
    assert run(["encode", "one.json", "*.txt"]) == 1
    assert "*.txt matches 2 files" in capsys.readouterr().err


def test_a_pattern_never_chooses_a_file_to_overwrite(models):
    run(["encode", "one.json", "a.txt", "-o", "b*.txt"])
    assert Path("b.txt").read_bytes() == b"low lower"
