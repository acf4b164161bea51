"""Fills the cache of kernels in child processes, because compiling holds the GIL for seconds.

Run as a module, it warms up the named parts, and leaves a marker in the cache for each. The markers
hold only while the kernels' files have the sizes that were recorded with them.
"""

import contextlib
import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from tokstudio.kernels.native.cache import kernel_folder
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.processes import start_module
from tokstudio.utils.progress import Progress, Stage, Work

TEXT = "text"
"""The kernels that read and encode text, which every algorithm needs."""
_POLL_SECONDS = 0.02


def _marker(part: str) -> Path:
    return kernel_folder() / f"{part}.compiled"


def _sizes_file() -> Path:
    return kernel_folder() / "sizes.json"


def _record_sizes() -> bool:
    """False if the cache cannot be written."""
    try:
        kernel_folder().mkdir(parents=True, exist_ok=True)
        sizes = {file.name: file.stat().st_size for file in kernel_folder().glob("*.kernel")}
        write_files({_sizes_file(): json.dumps(sizes).encode()})
    except (OSError, TokstudioError):
        return False
    return True


def _is_cache_whole() -> bool:
    try:
        sizes = json.loads(_sizes_file().read_bytes())
        return all((kernel_folder() / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


class Compiler:
    def __init__(self, algorithms: Iterable[str]) -> None:
        """Starts compiling the kernels that are not cached yet, for these algorithms in this order."""
        if not _is_cache_whole():
            with contextlib.suppress(OSError):
                for part in (TEXT, *ALGORITHMS):
                    _marker(part).unlink(missing_ok=True)
        missing = [name for name in dict.fromkeys(algorithms) if not _marker(name).exists()]
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        for parts in ([] if _marker(TEXT).exists() else [TEXT], missing):
            # A child's work would be lost if it cannot be stored.
            if parts and _record_sizes():
                self._children |= dict.fromkeys(parts, start_module("tokstudio.warm_up.compiler", parts, {}))

    def ready(self, algorithm: str = TEXT) -> Work[None]:
        """Waits for an algorithm's kernels. If a child fails, they are compiled on first use instead."""
        for part in (TEXT, algorithm):
            while (
                part in self._children and self._children[part].poll() is None and not _marker(part).exists()
            ):
                yield Progress(Stage.COMPILING)
                time.sleep(_POLL_SECONDS)

    def join(self) -> None:
        for child in self._children.values():
            child.wait()

    def close(self) -> None:
        for child in self._children.values():
            child.kill()
        self.join()


def _compile(parts: list[str]) -> None:
    from tokstudio.warm_up import jobs

    for part in parts:
        if part == TEXT:
            jobs.warm_up_text()
        else:
            jobs.warm_up_algorithm(part)
        if _record_sizes():
            with contextlib.suppress(OSError):
                _marker(part).touch()
    with contextlib.suppress(OSError):
        for outdated in set(kernel_folder().parent.iterdir()) - {kernel_folder()}:
            shutil.rmtree(outdated)


if __name__ == "__main__":
    if sys.argv[1:]:
        _compile(sys.argv[1:])
    else:
        Compiler(ALGORITHMS).join()
