import json
import subprocess
import sys

import pytest

from tests.support.kernels import signatures
from tests.support.recipes import VARIATIONS, trained
from tests.support.texts import TRICKY
from tokstudio.analysis.text.measures import measure
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.progress import finish
from tokstudio.warm_up import compiler, jobs
from tokstudio.warm_up.compiler import Compiler

WARM_UP = """
import json
from tests.support.kernels import signatures
from tokstudio.trainers import ALGORITHMS
from tokstudio.warm_up import jobs

jobs.warm_up_text()
for name in ALGORITHMS:
    jobs.warm_up_algorithm(name)
print(json.dumps(signatures()))
"""


def test_the_warm_up_compiles_every_kernel_once_for_the_types_that_real_work_uses(pytestconfig):
    output = subprocess.check_output([sys.executable, "-c", WARM_UP], cwd=pytestconfig.rootpath)
    warmed_up = json.loads(output)
    assert {name: len(found) for name, found in warmed_up.items()} == dict.fromkeys(signatures(), 1)
    for setup in VARIATIONS:
        for text in ("", "a", TRICKY):
            finish(measure(trained(setup), text.encode(), EncodeOptions(special=True)))
    used = {name: found for name, found in signatures().items() if found}
    assert used
    assert used == {name: warmed_up[name] for name in used}


@pytest.fixture
def started(tmp_path, monkeypatch):
    """The parts that children were started for, with a cache in `tmp_path`."""
    parts = []
    monkeypatch.setattr(compiler, "kernel_folder", lambda: tmp_path / "kernels" / "version")
    monkeypatch.setattr(compiler, "start_module", lambda module, names, _: parts.extend(names))
    return parts


@pytest.mark.parametrize("name", ["a.kernel", "sizes.json"])
@pytest.mark.parametrize("left", [b"", b"{", None])
def test_a_cache_file_that_is_cut_short_or_missing_is_compiled_in_a_child(started, monkeypatch, name, left):
    (folder := compiler.kernel_folder()).mkdir(parents=True)
    monkeypatch.setattr(jobs, "warm_up_text", lambda: (folder / "a.kernel").write_bytes(b"code"))
    compiler._compile([compiler.TEXT])
    Compiler([])
    assert started == []
    (folder / name).unlink() if left is None else (folder / name).write_bytes(left)
    Compiler([])
    assert started == [compiler.TEXT]


def test_nothing_waits_for_a_cache_that_cannot_be_written(started, tmp_path):
    (tmp_path / "kernels").touch()
    assert (list(Compiler(["bpe"]).ready("bpe")), started) == ([], [])


def test_once_the_kernels_are_compiled_nothing_waits_for_them():
    Compiler(ALGORITHMS).join()
    again = Compiler(ALGORITHMS)
    try:
        assert [progress for name in ALGORITHMS for progress in again.ready(name)] == []
    finally:
        again.close()
