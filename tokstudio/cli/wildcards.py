"""Expands `*.txt` and `~` on Windows, whose shells leave that to each program.

Typer's own expansion would also change values that are text, such as `--special-tokens [CLS]`.
"""

import functools
import glob
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tokstudio.utils.errors import TokstudioError

SHELL_EXPANDS = sys.platform != "win32"

_FILE_OR_NAME = {"tokenizer", "tokenizers", "chat_template", "baseline"}
_WRITTEN = {"output", "report"}
"""A pattern there is not expanded, as it would choose a file to overwrite."""


def expanded(paths: list[str]) -> list[str]:
    """A pattern that matches nothing stays as it is."""
    if SHELL_EXPANDS:
        return paths
    return [match for path in map(_with_home, paths) for match in _matches(path) or [path]]


def with_wildcards(command: Callable[..., None]) -> Callable[..., None]:
    """Expands the arguments of a command that name files. `-t *.json` gives a tokenizer for each match."""

    @functools.wraps(command)
    def expanding(**arguments: Any) -> None:
        command(**{name: _expanded_value(name, value) for name, value in arguments.items()})

    return command if SHELL_EXPANDS else expanding


def files_in(name: str, value: object) -> list[str | Path]:
    """The values of one parsed argument, if they may name files."""
    values = value if isinstance(value, list) else [value]
    return [each for each in values if isinstance(each, Path) or (each and name in _FILE_OR_NAME)]


def _expanded_value(name: str, value: object) -> object:
    if not (given := files_in(name, value)):
        return value
    if name in _WRITTEN:
        return Path(_with_home(str(value)))
    found = [type(each)(match) for each in given for match in expanded([str(each)])]
    if isinstance(value, list):
        return found
    if len(found) > 1:
        raise TokstudioError("{pattern} matches {count:,} files. Name one.", pattern=value, count=len(found))
    return found[0]


def _with_home(path: str) -> str:
    return str(Path.home() / path[2:]) if path == "~" or path.startswith(("~/", "~\\")) else path


def _matches(pattern: str) -> list[str]:
    if not {"*", "?"} & set(pattern):
        return []
    # Brackets are ordinary characters on Windows.
    return sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True))  # noqa: PTH207
