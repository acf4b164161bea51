"""Makes a virtual environment in the clone, installs the project into it, and runs its Python.

The scripts use only the standard library of Python 3.6, so that an old `python3` can look for a newer one.
"""

import ast
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import debian_packages

ROOT = Path(__file__).resolve().parent.parent
ON_WINDOWS = sys.platform == "win32"
_OTHER_PYTHONS = ("python3", "python", "python3.14", "python3.13", "python3.12", "python3.11")
_UV_VARIABLES = {
    "index-url": "UV_INDEX_URL",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "proxy": "ALL_PROXY",
    "constraint": "UV_CONSTRAINT",
}
"""uv does not read pip's settings, such as a mirror, so it gets them in these variables."""


class Environment:
    def __init__(self, name: str = ".venv", lowest: bool = False) -> None:
        """With `lowest`, it gets the lowest version that pyproject.toml allows of each dependency."""
        self.folder = ROOT / name
        self.python = self.folder / ("Scripts/python.exe" if ON_WINDOWS else "bin/python")
        self.lowest = lowest
        # uv compiles no bytecode, so Python has to keep that of each module that it imports.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    def set_up(self, extras: str = "", qt: bool = True) -> None:
        """Does nothing twice. Exits with a message if the project cannot be installed."""
        try:
            current = self._is_current(extras)
            if not current:
                self._create()
            system_packages = debian_packages.start_installing(*(debian_packages.FOR_QT if qt else ()))
            if not current:
                self._install(extras)
            system_packages.join()
        except KeyboardInterrupt:
            _say("Interrupted. Run the command again to finish installing.")
            sys.exit(130)
        except OSError as error:
            sys.exit(f"tokstudio could not be installed into {self.folder}: {error}")

    def call(self, *arguments: object) -> bool:
        """Runs its Python in the clone, and tells whether that succeeded."""
        return _call(self.python, *arguments)

    def hand_over(self, *arguments: str) -> None:
        """Runs its Python in place of this process."""
        command = [str(self.python), *arguments]
        if not ON_WINDOWS:
            os.execv(command[0], command)
        # On Windows, execv would give the prompt back at once, and lose the exit status.
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, which answers it.
        sys.exit(subprocess.call(command))

    def _stamp(self, extras: str) -> Path:
        """A copy of pyproject.toml, made once these extras are installed."""
        return self.folder / f"installed-{extras}"

    def _is_current(self, extras: str) -> bool:
        """An install with more extras will do."""
        return self.python.exists() and any(
            set(extras.split(",")) <= {"", *stamp.name.partition("-")[2].split(",")}
            and stamp.read_bytes() == (ROOT / "pyproject.toml").read_bytes()
            for stamp in self.folder.glob("installed-*")
        )

    def _create(self) -> None:
        """The environment gets pip, with which users add extras. One made by uv has none."""
        python = self.python if self.python.exists() else _find_python()
        _say(f"Installing tokstudio into {self.folder.name}")
        if python != self.python and not _call(python, "-m", "venv", "--clear", "--without-pip", self.folder):
            sys.exit(f"{self.folder} could not be made.")
        self._link_to_clone()
        if _output(self.python, "-m", "pip", "--version"):
            return
        if not _output(self.python, "-m", "ensurepip", "--version"):
            version = _output(self.python, "-c", "import sys; print('%d.%d' % sys.version_info[:2])")
            debian_packages.start_installing(f"python{version}-venv").join()
        if not _output(self.python, "-m", "ensurepip", "--default-pip"):
            sys.exit(f"pip could not be added. Install Python's venv package, or delete {self.folder}.")

    def _install(self, extras: str) -> None:
        project = ["--editable", f".[{extras}]" if extras else "."]
        unfinished = self.folder / "installing"
        # An interrupted install can leave a package that is listed as installed, but lacks files.
        resumed = unfinished.exists()
        unfinished.touch()
        # An interrupted update must not pass for the older install.
        for stamp in self.folder.glob("installed-*"):
            if stamp.read_bytes() != (ROOT / "pyproject.toml").read_bytes():
                stamp.unlink()
        installed = self._with_uv(project, resumed) or (not self.lowest and self._with_pip(project, resumed))
        self._link_to_clone()
        if not installed:
            sys.exit(
                "tokstudio could not be installed, for the reason above. Run the command again to retry. "
                "To download from a mirror, set the variable PIP_INDEX_URL to its address."
            )
        shutil.copyfile(ROOT / "pyproject.toml", self._stamp(extras))
        unfinished.unlink()

    def _with_uv(self, project: "list[str]", reinstall: bool) -> bool:
        settings = pip_settings(_output(self.python, "-m", "pip", "config", "list"))
        if "no-index" in settings:
            return False
        uv = shutil.which("uv")
        if not uv:
            uv = self.python.with_name("uv.exe" if ON_WINDOWS else "uv")
            if not self.call("-m", "pip", "install", "--quiet", "--only-binary=:all:", "uv"):
                return False
        # Where the newest version has no wheel, an older one that has is better than compiling.
        flags = ["--python", self.python, "--only-binary=:all:", "--no-binary=tokstudio"]
        flags += ["--reinstall"] * reinstall + ["--resolution=lowest-direct", "--upgrade"] * self.lowest
        return _call(uv, "pip", "install", *flags, *project, variables=uv_variables(settings))

    def _with_pip(self, project: "list[str]", reinstall: bool) -> bool:
        _say("Installing with pip instead of uv, which takes longer")
        flags = ["--quiet", "--prefer-binary", "--no-compile"] + ["--ignore-installed"] * reinstall
        return self.call("-m", "pip", "install", *flags, *project)

    def _link_to_clone(self) -> None:
        """Makes the editable install's path relative, which keeps the clone's name out of its .pth file.

        The file is UTF-8, but Python 3.11 on Windows reads it in the system's encoding.
        """
        site_packages = "Lib/site-packages" if ON_WINDOWS else "lib/python*/site-packages"
        for file in self.folder.glob(f"{site_packages}/*tokstudio.pth"):
            file.write_text(os.path.relpath(ROOT, file.parent))


def pip_settings(listing: str) -> "dict[str, str]":
    """The settings that `pip install` would use, from the output of `pip config list`."""
    settings = {}
    for section in ("global.", "install.", ":env:."):
        for line in listing.splitlines():
            if line.startswith(section):
                name, _, value = line[len(section) :].partition("=")
                settings[name] = ast.literal_eval(value)
    return settings


def uv_variables(settings: "dict[str, str]") -> "dict[str, str]":
    """A value of several lines becomes one line, as uv separates a list by spaces."""
    return {
        variable: " ".join(settings[name].strip().splitlines())
        for name, variable in _UV_VARIABLES.items()
        if name in settings
    }


def _find_python() -> str:
    for python in (sys.executable, *_OTHER_PYTHONS):
        if _output(python, "-c", "import sys; print(sys.version_info >= (3, 11))") == "True":
            return python
    sys.exit(f"tokstudio needs Python 3.11 or newer, and found only {sys.version.split()[0]}.")


def _call(*command: object, variables: "dict[str, str] | None" = None) -> bool:
    """Leaves standard input and output to the user's command. The user's own variables win."""
    try:
        return not subprocess.call(
            [str(part) for part in command],
            cwd=str(ROOT),
            env={**(variables or {}), **os.environ},
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
        )
    except OSError as error:
        _say(f"{command[0]} could not be started: {error}")
        return False


def _output(*command: object) -> str:
    """What a Python prints, or nothing if it fails."""
    try:
        printed = subprocess.check_output(
            [str(part) for part in command],
            cwd=str(ROOT),
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    except (OSError, subprocess.CalledProcessError):
        return ""
    return printed.decode(errors="replace").strip()


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
