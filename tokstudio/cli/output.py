"""Results on standard output, and messages on standard error."""

import errno
import re
import sys
from typing import Any

from tokstudio.utils.display import one_line
from tokstudio.utils.errors import TokstudioError

TEXT_SETTINGS: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": "\n"}
"""The same bytes on every system. A file name that is not UTF-8 has lone surrogates, which are escaped."""


def notify(message: str) -> None:
    if sys.stderr:
        print(one_line(message, len(message)), file=sys.stderr)


def write_result(text: str) -> None:
    """On a terminal, control characters other than line ends are shown by name."""
    if sys.stdout and sys.stdout.isatty():
        text = "\n".join(one_line(line, len(line)) for line in re.split(r"\r?\n", text))
    write_raw(text)


def write_table(lines: list[list[str]], text_columns: int) -> None:
    """The first `text_columns` are aligned left. The others hold numbers, and are aligned right."""
    from rich.cells import cell_len

    shown = [[one_line(cell, len(cell)) for cell in line] for line in lines]
    widths = [max(map(cell_len, column)) for column in zip(*shown, strict=True)]
    for line in shown:
        for index, (cell, width) in enumerate(zip(line, widths, strict=True)):
            gap = " " * (width - cell_len(cell))
            line[index] = cell + gap if index < text_columns else gap + cell
    write_raw("".join("  ".join(line) + "\n" for line in shown))


def write_raw(text: str) -> None:
    """Writes the text as it is, so it must not hold control characters from the user's input."""
    if sys.stdout is None:
        raise TokstudioError("Cannot write to standard output: {reason}.", reason="it is closed")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        reason = "Broken pipe" if error.errno == errno.EINVAL else error.strerror
        raise TokstudioError("Cannot write to standard output: {reason}.", reason=reason) from None
