"""Results on standard output."""

import re
import sys

from tokstudio.utils.display import one_line
from tokstudio.utils.errors import TokstudioError


def write_result(text: str) -> None:
    """On a terminal, control characters other than line ends are shown by name."""
    if sys.stdout and sys.stdout.isatty():
        text = "\n".join(one_line(line, len(line)) for line in re.split(r"\r?\n", text))
    write_raw(text)


def write_raw(text: str) -> None:
    """For text that holds no control character of the user's."""
    if sys.stdout is None:
        raise TokstudioError("Cannot write to standard output: {reason}.", reason="it is closed")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        raise TokstudioError("Cannot write to standard output: {reason}.", reason=error.strerror) from None
