"""The optional libraries, and the command that installs them."""

import importlib.util
import shlex
import sys

EXTRAS = {"cluster": "dask[distributed]>=2025.1", "parquet": "pyarrow>=16"}
"""What each extra of pyproject.toml requires."""


def install_command(extra: str) -> str:
    """For the Python that is running. It names the library, since tokstudio is in no package index."""
    on_windows = sys.platform == "win32"
    python = sys.executable.replace("pythonw.exe", "python.exe")
    if not on_windows:
        python = shlex.quote(python)
    elif any(character in python for character in " &()';"):
        python = f'"{python}"'
    if importlib.util.find_spec("pip") is None:  # As in an environment that uv made.
        return f'uv pip install --python {python} "{EXTRAS[extra]}"'
    call = "& " if python.startswith('"') else ""  # PowerShell needs it to run a quoted path.
    return f'{call}{python} -m pip install "{EXTRAS[extra]}"'
