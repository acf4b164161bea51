"""Expands `*.txt` and `~` on Windows, whose shells leave that to each program.

Typer's own expansion would also change the values of flags, such as `--special-tokens [CLS]`.
"""

import glob
import sys
from collections.abc import Container
from pathlib import Path

SHELL_EXPANDS = sys.platform != "win32"


def expanded(arguments: list[str], flags_with_values: Container[str] = ()) -> list[str]:
    """In a flag's value only a leading `~/` is expanded. A pattern that matches nothing stays as it is."""
    if SHELL_EXPANDS:
        return arguments
    result: list[str] = []
    for previous, argument in zip(["", *arguments], arguments, strict=False):
        is_value = previous in flags_with_values
        if argument.startswith(("~/", "~\\")) or (argument == "~" and not is_value):
            argument = str(Path.home()) + argument[1:]
        result += [argument] if is_value else _matches(argument) or [argument]
    return result


def _matches(pattern: str) -> list[str]:
    if pattern.startswith("-") or not {"*", "?"} & set(pattern):
        return []
    # Brackets are ordinary characters on Windows.
    return sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True))  # noqa: PTH207
