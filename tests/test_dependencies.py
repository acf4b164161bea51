"""Each library that the source imports is declared in pyproject.toml."""

import ast
import importlib.metadata
import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from tokstudio.utils.extras import EXTRAS, install_command

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def normalized(requirement):
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")


def imported_modules():
    for path in (ROOT / "tokstudio").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Import(names=names):
                    yield from (each.name for each in names)
                case ast.ImportFrom(module=module, level=0):
                    yield module
                case ast.Call(func=ast.Name(id="load_library"), args=[ast.Constant(value=module)]):
                    yield module


def test_each_import_is_declared():
    declared = set(map(normalized, [*PROJECT["dependencies"], *EXTRAS.values()]))
    declared.add("distributed")  # Declared as dask[distributed].
    libraries = {name.split(".")[0] for name in imported_modules()} - {*sys.stdlib_module_names, "tokstudio"}
    assert {"numpy", "pyarrow", "tqdm"} <= libraries
    providers = importlib.metadata.packages_distributions()
    assert {
        name for name in libraries if not declared & set(map(normalized, providers.get(name, [name])))
    } == set()


@pytest.mark.parametrize("extra", ["cluster", "parquet"])
def test_the_command_installs_what_the_extra_declares(extra, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my tools/python")
    *start, requirement = shlex.split(install_command(extra))
    assert [requirement] == PROJECT["optional-dependencies"][extra]
    assert "/my tools/python" in start


def test_without_pip_the_command_uses_uv(monkeypatch):
    monkeypatch.setitem(sys.modules, "pip", None)
    assert install_command("parquet").startswith("uv pip install --python ")
