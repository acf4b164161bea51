"""Starts one of the package's modules in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Mapping

from tokstudio.utils import paths

# Only the package itself is taken from its folder first. That folder is often site-packages, where an old
# backport such as pathlib would hide the standard library's module if it came early on the search path.
_START = """
import importlib.machinery, importlib.util, runpy, sys
folder, module = sys.argv.pop(1), sys.argv.pop(1)
sys.path.append(folder)
spec = importlib.machinery.PathFinder.find_spec("tokstudio", [folder])
sys.modules[spec.name] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
runpy.run_module(module, run_name="__main__", alter_sys=True)
"""


def start_module(
    module: str,
    arguments: list[str],
    environment: Mapping[str, str],
    stdout: int = subprocess.DEVNULL,
    stdin: int = subprocess.DEVNULL,
) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        # -P keeps the user's working folder off the search path.
        [sys.executable, "-P", "-c", _START, str(paths.PACKAGE.parent), module, *arguments],
        env={**os.environ, **environment},
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
