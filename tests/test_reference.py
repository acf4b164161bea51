"""docs/reference.md is a promise, so it names everything public, and nothing that does not exist."""

import importlib
import inspect
import json
import re
from pathlib import Path

import pytest
import typer

import tokstudio
from tokstudio.api import TrainingOptions
from tokstudio.cli import COMMANDS
from tokstudio.corpus.samples import SAMPLES

PAGE = (Path(__file__).parent.parent / "docs" / "reference.md").read_text(encoding="utf-8")


def section(title):
    """Up to the next heading of the same level or a higher one."""
    heading = re.search(rf"^(#+) {title}$", PAGE, re.MULTILINE)
    return re.split(rf"\n#{{1,{len(heading[1])}}} ", PAGE[heading.end() :])[0]


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def names_in(text):
    return set(re.findall(r"`(?:tokstudio\.)?(\w+)[`(]", text))


def options_of(command):
    app = typer.Typer(add_completion=False)
    app.command()(importlib.import_module(f"tokstudio.cli.{command}").command)
    return [each for each in typer.main.get_command(app).params if each.opts[0].startswith("-")]


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_each_command_has_a_section():
    assert set(re.findall(r"^### (.+)", section("Commands"), re.MULTILINE)) == set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_has_the_flags_of_its_section_and_otherwise_only_shared_ones(command):
    shared = flags_in(section("Commands").partition("###")[0] + section("Shared flags"))
    own, real = flags_in(section(command)), {flag for each in options_of(command) for flag in each.opts}
    assert own <= real <= own | shared


def test_every_flag_on_the_page_exists():
    options = [each for command in COMMANDS for each in options_of(command)]
    real = {flag for each in options for flag in (*each.opts, *each.secondary_opts)}
    assert flags_in(PAGE) - real == {"--version", "--help", "-h"}


def test_every_exported_name_and_keyword_is_listed():
    assert set(tokstudio.__all__) <= names_in(section("Python"))
    shared = section("Shared flags")
    keywords = names_in(shared) | {flag[2:].replace("-", "_") for flag in flags_in(shared)}
    assert set(TrainingOptions.__annotations__) <= keywords


@pytest.mark.parametrize(("title", "owner"), [("Functions", tokstudio), ("Tokenizer", tokstudio.Tokenizer)])
def test_the_signatures_are_the_real_ones(title, owner):
    def described(function):
        parameters = inspect.signature(function).parameters.values()
        return [(each.name, each.kind, each.default) for each in parameters if each.name != "self"]

    listed = re.findall(r"^\| `(\w+)\((.*?)\)` \|", section(title), re.MULTILINE)
    assert listed
    for name, parameters in listed:
        assert described(eval(f"lambda {parameters}: None")) == described(getattr(owner, name)), name


def test_every_json_key_is_listed(tmp_path):
    records = tmp_path / "records.jsonl"
    records.write_text('{"text": "low lower"}\n')
    model = tokstudio.train(records, merges=2)
    manifest = tokstudio.export(model, tmp_path / "model.json", manifest=True).files[-1]
    tokstudio.tokenize(model, records, tmp_path / "shards")
    exported = json.loads(manifest.read_bytes())
    exported["files"] = exported["config"] = exported["steps"][0]["options"] = None  # Keyed by other names.
    results = [
        exported,
        json.loads((tmp_path / "shards" / "manifest.json").read_bytes()),
        tokstudio.count([model], records),
        tokstudio.compare([model], records, per_file=True),
        tokstudio.audit(model, records),
        tokstudio.advise(SAMPLES["mixed"].read(), max_vocab_size=300),
    ]
    assert all(results)
    assert keys_in(results) <= names_in(section("JSON keys"))
