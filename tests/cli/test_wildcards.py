"""Arguments as a Windows shell hands them over."""

from pathlib import Path

import pytest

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


def test_a_command_expands_its_files_but_not_the_values_of_flags(monkeypatch):
    import typer

    from tokstudio.cli import encode

    seen = []

    def command(files: list[str], separator: str = "", json: bool = typer.Option(False, "--json")):
        seen.extend([files, separator, json])

    monkeypatch.setattr(encode, "command", command)
    assert run(["encode", "--separator", "*", "--json", "*.txt"]) == 0
    assert seen == [["a.txt", "b.txt"], "*", True]
