import errno
import os
import subprocess
import sys
import threading
from typing import NamedTuple

import numpy as np
import pytest
from numba.core.errors import NumbaError

from tokstudio.kernels.jit import Kernel
from tokstudio.kernels.native import cache
from tokstudio.utils.arrays import read_only


class Scaled(NamedTuple):
    values: np.ndarray
    factor: float


def last(values):
    return values[-1]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "kernel_folder", lambda: tmp_path / "kernels")
    return tmp_path / "kernels"


def test_numbers_and_tuples_go_in_and_come_out():
    @Kernel
    def mixed(scaled, row, flag, small):
        return scaled.values[row, 1] * scaled.factor, not flag, (small, row - 2**40)

    scaled = Scaled(np.arange(6).reshape(2, 3), 0.5)
    assert mixed(scaled, 1, True, np.int8(-3)) == (2.0, False, (-3, 1 - 2**40))
    assert mixed(scaled, np.int64(0), np.False_, np.int8(7)) == (0.5, True, (7, -(2**40)))
    assert len(mixed.loaded) == 1
    with pytest.raises(OverflowError):
        mixed(scaled, 2**63, True, np.int8(0))


def test_other_arrays_get_code_of_their_own_and_other_objects_an_error():
    kernel, values = Kernel(last), np.arange(9)
    arrays = [values, values[:8:3], read_only(values), values / 16]
    assert [kernel(array) for array in arrays * 2] == [8, 6, 8, 0.5] * 2
    assert len(kernel.loaded) == len(arrays)
    for wrong in ([[1]], ["text"], [], [values, values]):
        with pytest.raises(TypeError):
            kernel(*wrong)
    with pytest.raises(NumbaError):
        kernel(values.reshape(3, 3))


def test_an_exception_in_a_kernel_reaches_python():
    @Kernel
    def checked(number):
        if number < 0:
            raise ValueError

    assert checked(1) is None
    with pytest.raises(RuntimeError, match="checked"):
        checked(-1)


def test_python_runs_while_a_kernel_does():
    @Kernel
    def count_up(counter, stop):
        while not stop[0] and counter[0] < 2**32:
            counter[0] += 1

    # The two may overlap for all that the compiler knows, so it reads and writes them each time.
    counter, stop = np.zeros(1, np.int64), np.zeros(1, np.int64)
    thread = threading.Thread(target=count_up, args=(counter, stop))
    thread.start()
    while thread.is_alive() and not counter[0]:
        thread.join(0.001)
    stop[0] = 1
    thread.join()
    assert 0 < counter[0] < 2**32


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-100], lambda old: old[:-9] + b"123456789"]
)
def test_a_damaged_file_is_compiled_again(folder, damage):
    Kernel(last)(np.arange(3))
    [file] = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cache.read(file) is None
    assert Kernel(last)(np.arange(5)) == 4
    assert cache.read(file)


def test_code_that_needs_a_missing_function_is_not_loaded(folder):
    Kernel(last)(np.arange(3))
    [file] = folder.iterdir()
    cache.write(file, cache.read(file)._replace(imports=["no_such_function"]))
    assert cache.read(file) is None


def test_another_processor_has_its_own_file(monkeypatch):
    here = cache.path_for(last, "")
    monkeypatch.setattr(cache, "processor", lambda: "another")
    assert cache.path_for(last, "") != here


def test_kernels_run_when_the_disk_is_full(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert Kernel(last)(np.arange(3)) == 2
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("code", "unused"),
    [
        (
            "from tokstudio.warm_up import compiler as c; c._compile([c.TEXT, *c.ALGORITHMS])",
            "numba",
        ),
        ("from tokstudio.cli.app import run; assert run(['--help']) == run(['--version']) == 0", "numpy"),
    ],
)
def test_a_warm_start_imports_only_what_it_needs(code, unused, pytestconfig):
    command = [sys.executable, "-c", f"{code}; import sys; sys.exit({unused!r} in sys.modules)"]
    # The first run may have to compile.
    assert any(subprocess.call(command, cwd=pytestconfig.rootpath) == 0 for _ in range(2))
