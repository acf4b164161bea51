"""Messages on standard error."""

import sys

from tokstudio.utils.display import one_line


def notify(message: str) -> None:
    print(one_line(message, len(message)), file=sys.stderr)
