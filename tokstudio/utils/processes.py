"""Starts one of the package's modules in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Mapping

from tokstudio.utils import paths


def start_module(
    module: str, arguments: list[str], environment: Mapping[str, str], stdout: int = subprocess.DEVNULL
) -> subprocess.Popen[bytes]:
    search_path = os.pathsep.join(filter(None, [str(paths.PACKAGE.parent), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        # -P keeps the user's working folder off the search path.
        [sys.executable, "-P", "-m", module, *arguments],
        env={**os.environ, **environment, "PYTHONPATH": search_path},
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
