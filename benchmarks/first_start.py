"""Times `scripts/run` in a fresh clone with empty caches, for each commit that is given.

It needs Linux, xdotool and a display: `xvfb-run -s "-screen 0 1440x900x24"`. The times include the downloads.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = (
    *("XDG_CACHE_HOME", "PIP_CACHE_DIR", "UV_CACHE_DIR"),
    *(f"TOKSTUDIO_{kind}_DIR" for kind in ("CONFIG", "CACHE", "DATA", "LOG")),
)
QUIET_SECONDS = 1
# A new user has not activated this environment, which holds uv.
PATH = os.pathsep.join(folder for folder in os.get_exec_path() if Path(folder) != Path(sys.prefix, "bin"))


def is_shown(process):
    search = ["xdotool", "search", "--onlyvisible", "--pid", str(process.pid)]
    return bool(subprocess.run(search, capture_output=True).stdout)


def is_idle(process):
    """Whether the kernels are compiled and the panels trained. It takes QUIET_SECONDS to tell."""
    compiling = any(child.status() != psutil.STATUS_ZOMBIE for child in process.children())
    return process.cpu_percent(QUIET_SECONDS) < 10 and not compiling


def first_start(commit, scratch):
    """The seconds until the window is shown and until it is idle, and the megabytes of .venv."""
    clone, log = scratch / "clone", scratch / "log.txt"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", "--detach", commit], cwd=clone, check=True)
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    variables |= {name: str(scratch / name) for name in FOLDERS} | {"PATH": PATH, "QT_QPA_PLATFORM": "xcb"}
    moments, start = [], time.perf_counter()
    with log.open("w") as errors:
        process = psutil.Popen([clone / "scripts" / "run"], cwd=clone, env=variables, stderr=errors)
    try:
        for has_come in (is_shown, is_idle):
            while not has_come(process):
                if process.poll() is not None:
                    sys.exit(f"scripts/run ended early:\n{log.read_text()}")
                time.sleep(0.2)
            moments.append(time.perf_counter() - start)
    finally:
        if process.poll() is None:
            process.terminate()
            process.wait()
    size = int(subprocess.check_output(["du", "-sm", clone / ".venv"]).split()[0])
    return moments[0], moments[1] - QUIET_SECONDS, size


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="*", default=["HEAD"])
    parser.add_argument("--runs", type=int, default=1, help="the median of so many runs is given")
    arguments = parser.parse_args()
    print(f"uv is {'' if shutil.which('uv', path=PATH) else 'not '}on PATH.\n")
    print("| Commit | To the window | To kernels compiled and panels trained | .venv |\n|---|--:|--:|--:|")
    for name in arguments.commits:
        commit = subprocess.check_output(["git", "rev-parse", "--short", name], cwd=ROOT, text=True).strip()
        runs = []
        for _ in range(arguments.runs):
            with tempfile.TemporaryDirectory() as scratch:
                runs.append(first_start(commit, Path(scratch)))
        shown, idle, size = map(statistics.median, zip(*runs, strict=True))
        print(f"| {commit} | {shown:.0f} s | {idle:.0f} s | {size:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
