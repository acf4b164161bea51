import json
import subprocess
import sys

from tests.support.kernels import signatures
from tests.support.recipes import VARIATIONS, trained
from tests.support.texts import TRICKY
from tokstudio.algorithms import ALGORITHMS
from tokstudio.core.tokenizer import EncodeOptions
from tokstudio.core.work import finish
from tokstudio.engine.compiling import Compiler
from tokstudio.engine.measures import measure

EXERCISE = """
import json
from tests.support.kernels import signatures
from tokstudio.algorithms import ALGORITHMS
from tokstudio.engine import exercises

exercises.exercise_text()
for name in ALGORITHMS:
    exercises.exercise_algorithm(name)
print(json.dumps(signatures()))
"""


def test_the_exercises_compile_every_kernel_once_for_the_types_that_real_work_uses(pytestconfig):
    output = subprocess.check_output([sys.executable, "-c", EXERCISE], cwd=pytestconfig.rootpath)
    exercised = json.loads(output)
    assert {name: len(found) for name, found in exercised.items()} == dict.fromkeys(signatures(), 1)
    for setup in VARIATIONS:
        for text in ("", "a", TRICKY):
            finish(measure(trained(setup), text.encode(), EncodeOptions(special=True)))
    used = {name: found for name, found in signatures().items() if found}
    assert used
    assert used == {name: exercised[name] for name in used}


def test_once_the_kernels_are_compiled_nothing_waits_for_them():
    Compiler(ALGORITHMS).join()
    again = Compiler(ALGORITHMS)
    try:
        assert [progress for name in ALGORITHMS for progress in again.ready(name)] == []
    finally:
        again.close()
