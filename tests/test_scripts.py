"""scripts/run and its set-up, in a tiny project that stands for a clone. Nothing is downloaded."""

import importlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent.parent / "scripts"
BACKEND = '''
"""Builds an editable wheel as hatchling does."""
import os, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    name, info = "tokstudio-1-py3-none-any.whl", "tokstudio-1.dist-info"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("_tokstudio.pth", os.getcwd())
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: tokstudio\\nVersion: 1\\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(f"{info}/RECORD", "")
    return name
'''
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
MAIN = "import os, sys; print(ascii([os.path.basename(os.getcwd()), *sys.argv[1:], input()])); sys.exit(3)"
ANSWER = (3, ascii(["elsewhere", "a b", "中", "typed"]))


@pytest.fixture
def environment(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module("environment")


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "我的 项目"
    shutil.copytree(SCRIPTS, folder / "scripts")
    (folder / "tokstudio").mkdir()
    (folder / "tokstudio" / "__main__.py").write_text(MAIN)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (tmp_path / "elsewhere").mkdir()
    return folder


def run(clone, **variables):
    unwanted = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "PYTHONPATH")
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    return subprocess.run(
        [sys.executable, clone / "scripts" / "run", "a b", "中"],
        cwd=clone.parent / "elsewhere",
        env=kept | {"PIP_NO_INDEX": "1"} | variables,
        input="typed\n",
        capture_output=True,
        text=True,
        errors="replace",
    )


def answer(done):
    return done.returncode, done.stdout.strip()


def test_a_failed_install_is_resumed_and_the_clone_can_then_be_moved(clone):
    (clone / "backend.py").write_text("raise SystemExit('No space left')")
    failed = run(clone)
    assert answer(failed) == (1, "")
    assert "No space left" in failed.stderr and "Run the command again" in failed.stderr
    (clone / "backend.py").write_text(BACKEND)
    assert answer(run(clone)) == ANSWER
    again = run(clone.rename(clone.with_name("moved")))
    assert (answer(again), again.stderr) == (ANSWER, "")


@pytest.mark.parametrize("extras", ["", "dev,benchmarks"])
def test_an_installed_environment_is_used_as_it_is(clone, extras):
    venv.create(clone / ".venv", symlinks=os.name != "nt")
    shutil.copy(clone / "pyproject.toml", clone / ".venv" / f"installed-{extras}")
    done = run(clone, PYTHONPATH=str(clone))
    assert (answer(done), done.stderr) == (ANSWER, "")


def test_uv_gets_the_mirror_and_certificate_that_pip_would_use(environment, tmp_path, monkeypatch):
    (tmp_path / "pip.ini").write_text(
        "[global]\nindex-url = https://unused.example\ncert = unused.pem\n"
        "trusted-host =\n  a.example\n  b.example\n"
        "[install]\nindex-url = https://mirror.example/simple?a=b\n"
        "[download]\nindex-url = https://unused.example\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.ini"))
    monkeypatch.setenv("PIP_CERT", "C:\\my files\\root.pem")
    listing = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    variables = environment.uv_variables(environment.pip_settings(listing))
    assert variables["UV_INDEX_URL"] == "https://mirror.example/simple?a=b"
    assert variables["UV_INSECURE_HOST"] == "a.example b.example"
    assert variables["SSL_CERT_FILE"] == "C:\\my files\\root.pem"


@pytest.mark.skipif(not shutil.which("apt-get"), reason="Only Debian and its derivatives have apt.")
def test_only_the_missing_debian_packages_are_named(environment):
    assert environment.debian_packages.missing("dpkg", "no-such-package", "apt") == ["no-such-package"]
