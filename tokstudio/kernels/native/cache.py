"""Keeps machine code on disk. A file that cannot be read or written only costs compiling again."""

import contextlib
import functools
import hashlib
import importlib.util
import marshal
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tokstudio.kernels.native.machine_code import MachineCode, processor
from tokstudio.utils import paths
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_NUMBA_SETTINGS = ("BOUNDSCHECK", "CPU_FEATURES", "CPU_NAME", "ENABLE_AVX", "OPT")


@functools.cache
def kernel_folder() -> Path:
    """Named after the content of `kernels`, and the installed Python and libraries."""
    sources = [path.read_bytes() for path in sorted((paths.PACKAGE / "kernels").rglob("*.py"))]
    version = _digest((sources, sys.version, [_installed(name) for name in ("numba", "llvmlite", "numpy")]))
    return paths.cache_folder() / "kernels" / _digest((paths.PACKAGE, sys.prefix)) / version


def path_for(function: Callable[..., Any], signature: str) -> Path:
    settings = [os.environ.get(f"NUMBA_{name}") for name in _NUMBA_SETTINGS]
    key = _digest((function.__module__, function.__qualname__, signature, processor(), settings))
    return kernel_folder() / f"{function.__name__}-{key}.kernel"


def read(path: Path) -> MachineCode | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if hashlib.sha256(content).digest() != checksum:
        return None
    code = MachineCode(*marshal.loads(content))
    return code if code.can_link() else None


def write(path: Path, code: MachineCode) -> None:
    content = marshal.dumps(tuple(code))
    with contextlib.suppress(OSError, TokstudioError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_files({path: hashlib.sha256(content).digest() + content})


def _installed(library: str) -> tuple[int, int]:
    """Changes with the library's version, and is much quicker to find."""
    found = importlib.util.find_spec(library)
    assert found and found.origin
    file = Path(found.origin)
    return file.stat().st_mtime_ns, file.stat().st_size


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]
