"""`tokstudio doctor`: facts about the installation, for a bug report. It reads none of the user's files."""

import importlib.metadata
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from tokstudio.cli.output import write_result
from tokstudio.utils import paths
from tokstudio.utils.processes import start_module
from tokstudio.utils.screen import has_display
from tokstudio.utils.threads import THREADS
from tokstudio.utils.version import __version__

EXAMPLE = ""
_QT_SECONDS = 30
"""Qt can wait for ever: for a display that does not answer, or on Windows in its own error dialog."""


def command() -> None:
    sections = {
        "Versions": _versions,
        "Folders": _folders,
        "Threads": _threads,
        "Kernel cache": _kernel_cache,
        "Qt and fonts": _qt_and_fonts,
    }
    for title, describe in sections.items():
        try:
            lines = describe()
        except Exception as error:  # A broken installation is what this command is for.
            lines = [f"Could not be checked: {type(error).__name__}: {error}"]
        write_result(title + "\n" + "".join(f"  {_without_home(line)}\n" for line in lines))


def _without_home(line: str) -> str:
    """The home folder's name is usually the user's."""
    home = os.path.expanduser("~")  # noqa: PTH111 (Path.home raises an error if there is none.)
    return re.sub(rf"(?<!\S){re.escape(home)}(?=[/\\]|$)", "~", line)


def _versions() -> list[str]:
    lines = [
        f"tokstudio: {__version__}",
        f"Python: {platform.python_version()}",
        f"System: {platform.platform()}",
    ]
    try:
        requirements = importlib.metadata.requires("tokstudio") or []
    except importlib.metadata.PackageNotFoundError:
        return [*lines, "Libraries: unknown, as tokstudio runs from its source without being installed"]
    used = [each for each in requirements if not re.search(r"extra == .(dev|benchmarks)", each)]
    names = {re.split(r"[^\w.-]", each)[0] for each in used}
    return lines + [f"{name}: {_version_of(name)}" for name in sorted(names, key=str.lower)]


def _version_of(library: str) -> str:
    try:
        return importlib.metadata.version(library)
    except importlib.metadata.PackageNotFoundError:
        return "not installed"


def _folders() -> list[str]:
    own = {
        "Settings": paths.config_folder(),
        "Cache": paths.cache_folder(),
        "Data": paths.data_folder(),
        "Log": paths.log_folder(),
    }
    lines = [f"{name}: {folder} ({_state_of(folder)})" for name, folder in own.items()]
    return [f"Program: {paths.PACKAGE}", f"Python: {sys.executable}", *lines]


def _state_of(folder: Path) -> str:
    if not os.path.lexists(folder):
        return "does not exist"
    if not folder.is_dir():
        return "not a folder"
    return "writable" if os.access(folder, os.W_OK) else "read-only"


def _threads() -> list[str]:
    return [f"Used: {THREADS}", f"Logical processors: {os.cpu_count()}"]


def _kernel_cache() -> list[str]:
    from tokstudio.kernels.native import cache

    folder = cache.kernel_folder()
    files = list(folder.glob("*.kernel"))
    return [
        f"Folder: {folder} ({_state_of(folder)})",
        f"Compiled kernels: {len(files)}, in {sum(file.stat().st_size for file in files):,} bytes",
        f"Unusable, to be compiled again: {sum(cache.read(file) is None for file in files)}",
    ]


def _qt_and_fonts() -> list[str]:
    """Asks another process, since Qt aborts the one in which it cannot start."""
    lines = [] if has_display() else ["Display: none, so the window cannot open"]
    environment = {"PYTHONIOENCODING": "utf-8"} | ({"QT_QPA_PLATFORM": "offscreen"} if lines else {})
    with start_module("tokstudio.gui.font_report", [], environment, stdout=subprocess.PIPE) as process:
        try:
            output = process.communicate(timeout=_QT_SECONDS)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            output = process.communicate()[0]
    if process.returncode:
        lines.append("Qt could not start. The command line works without it.")
    return lines + [line for line in output.decode(errors="replace").splitlines() if line]
