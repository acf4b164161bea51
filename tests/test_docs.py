"""Every block of Python or of shell commands in the manual runs."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.real import MODEL_FOLDERS
from tokstudio.corpus.samples import SAMPLES

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def blocks_of(page):
    return re.findall(
        r"^```(python|sh)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def code_of(page):
    """Python is taken without its comments, which are often all that a translation changes."""
    return tuple(
        ast.dump(ast.parse(code)) if language == "python" else code for language, code in blocks_of(page)
    )


EXAMPLE_PAGES = sorted({code_of(page): page for page in reversed(PAGES) if blocks_of(page)}.values())
"""Of pages with the same code, only the first."""


@pytest.mark.parametrize("page", EXAMPLE_PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, real_file, real_folder):
    if "tokenizer.model" in str(blocks_of(page)):
        shutil.copy(real_file("mistral"), tmp_path / "tokenizer.model")
        chinese = SAMPLES["chinese"].read()
        for name, text in (("chinese.txt", chinese[1000:]), ("sample.txt", chinese[:1000])):
            (tmp_path / name).write_text(text, encoding="utf-8")
    for repository in MODEL_FOLDERS:
        if f" ./{(name := repository.partition('/')[2])} " in str(blocks_of(page)):
            shutil.copytree(real_folder(repository), tmp_path / name)
    (tmp_path / "corpus.txt").write_text(SAMPLES["mixed"].read(), encoding="utf-8")
    environment = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    }
    for language, code in blocks_of(page):
        command = (
            [sys.executable, "-c", code] if language == "python" else ["bash", "-eo", "pipefail", "-c", code]
        )
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
