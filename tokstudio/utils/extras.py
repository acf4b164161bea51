"""The optional libraries, and the command that installs them."""

import importlib.util
import re
import shlex
import sys

EXTRAS = {"cluster": "dask[distributed]>=2025.1", "parquet": "pyarrow>=16"}
"""What each extra of pyproject.toml requires."""


def install_command(extra: str) -> str:
    """For the Python that is running. It names the library, since tokstudio is in no package index."""
    quote = _quote_for_powershell if sys.platform == "win32" else shlex.quote
    python = quote(sys.executable.replace("pythonw.exe", "python.exe"))
    if importlib.util.find_spec("pip") is None:  # As in an environment that uv made.
        return f'uv pip install --python {python} "{EXTRAS[extra]}"'
    # PowerShell runs a quoted path only after its call operator.
    call = "& " if sys.platform == "win32" and python.startswith("'") else ""
    return f'{call}{python} -m pip install "{EXTRAS[extra]}"'


def _quote_for_powershell(path: str) -> str:
    """Double quotes would expand a `$`. PowerShell takes curly quotes for straight ones."""
    if re.fullmatch(r"[\w:\\/.-]+", path):
        return path
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", path) + "'"
