"""Each library that the source imports is declared in pyproject.toml."""

import ast
import importlib.metadata
import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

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


@pytest.mark.skipif(Path(sys.prefix).name != ".venv-lowest", reason="It is for `scripts/test --lowest`.")
@pytest.mark.parametrize("declared", [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["dev"]])
def test_the_lowest_declared_version_is_the_one_under_test(declared):
    """It is not if another library asks for a later one."""
    requirement = Requirement(declared)
    [bound] = [Version(each.version).release for each in requirement.specifier if each.operator == ">="]
    assert Version(importlib.metadata.version(requirement.name)).release[: len(bound)] == bound


@pytest.mark.parametrize("extra", ["cluster", "parquet"])
def test_the_command_installs_what_the_extra_declares(extra, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my tools/python")
    *start, requirement = shlex.split(install_command(extra))
    assert [requirement] == PROJECT["optional-dependencies"][extra]
    assert "/my tools/python" in start


@pytest.mark.parametrize(
    ("executable", "start"),
    [
        (r"C:\张三\.venv\Scripts\pythonw.exe", r"C:\张三\.venv\Scripts\python.exe"),
        (r"C:\my $files\python.exe", r"& 'C:\my $files\python.exe'"),
        (r"C:\Ann's’\python.exe", r"& 'C:\Ann''s’’\python.exe'"),
    ],
)
def test_on_windows_the_command_is_written_for_powershell(executable, start, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "executable", executable)
        command = install_command("parquet")
    assert command == f'{start} -m pip install "pyarrow>=16"'


def test_without_pip_the_command_uses_uv(monkeypatch):
    monkeypatch.setitem(sys.modules, "pip", None)
    assert install_command("parquet").startswith("uv pip install --python ")
