"""Installs the Debian packages that the machine lacks. It does nothing on a system without apt."""

import os
import shutil
import subprocess
import sys
from threading import Thread

FOR_QT = (
    *("libegl1", "libgl1", "libglib2.0-0", "libfontconfig1", "libdbus-1-3", "libxkbcommon0"),
    *("libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-shape0", "libxcb-randr0"),
    *("libxcb-sync1", "libxcb-xfixes0", "libx11-xcb1", "libxkbcommon-x11-0"),
    *("fonts-noto-core", "fonts-noto-cjk", "fonts-noto-color-emoji"),
)
_INSTALL = (
    'apt-get -qq update && DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends install "$@"'
)


def missing(*packages: str) -> "list[str]":
    if not (packages and shutil.which("apt-get") and shutil.which("dpkg-query")):
        return []
    # Newer releases have renamed some libraries with a t64 suffix.
    names = [name + suffix for name in packages for suffix in ("", "t64")]
    query = ["dpkg-query", "-W", "-f", "${Package} ${Status}\n", *names]
    lines = subprocess.run(query, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout.decode()
    installed = {line.split()[0] for line in lines.splitlines() if line.endswith("ok installed")}
    return [name for name in packages if not installed & {name, name + "t64"}]


def start_installing(*packages: str) -> Thread:
    """Asks for a password at once if one is needed, and then installs on the thread that it returns."""
    wanted = missing(*packages)
    as_root = ["sudo"] if wanted and os.geteuid() else []
    if wanted:
        print("Installing", *wanted, file=sys.stderr)
    if as_root and not (shutil.which("sudo") and subprocess.call(["sudo", "true"]) == 0):
        _report_failure(wanted)
        wanted = []
    thread = Thread(target=_install, args=(as_root, wanted))
    thread.start()
    return thread


def _install(as_root: "list[str]", packages: "list[str]") -> None:
    if not packages:
        return
    command = [*as_root, "sh", "-c", _INSTALL, "sh", *packages]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout)
        _report_failure(packages)


def _report_failure(packages: "list[str]") -> None:
    print("That failed. If tokstudio does not start, run: sudo apt-get install", *packages, file=sys.stderr)
