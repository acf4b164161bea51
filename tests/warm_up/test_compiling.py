import json
import subprocess
import sys

from tests.support.kernels import signatures
from tests.support.recipes import VARIATIONS, trained
from tests.support.texts import TRICKY
from tokstudio.analysis.text.measures import measure
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.progress import finish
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


def test_once_the_kernels_are_compiled_nothing_waits_for_them():
    Compiler(ALGORITHMS).join()
    again = Compiler(ALGORITHMS)
    try:
        assert [progress for name in ALGORITHMS for progress in again.ready(name)] == []
    finally:
        again.close()
