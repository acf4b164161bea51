"""Reads a list of ids as people paste it: from Python, JSON, a tensor's print-out or a spreadsheet."""

import re

from tokstudio.utils.display import one_line
from tokstudio.utils.errors import TokstudioError

_NAMED_LIST = re.compile(r"""\b(?:(?:input_)?ids["']?\s*:|numpy=)\s*[\w.(]*(\[[^"':=]*\])""")
"""Finds the ids in a tokenizer's printed result, whose masks and shapes are numbers too."""
_WRAPPING = re.compile(
    r"""["']?\b\w+["']?\s*[:=]\s*(?=[\[(]|[\w.]*(?:tensor|array))"""
    r"|\b(?:[a-z]+\.)?(?:tensor|array|u?int\d+)\(|\b(?:dtype|device)=[^,)]+"
)
_SEPARATORS = re.compile(r"[\s,;，、；\[\](){}\ufeff]+")


def parse_ids(text: str) -> list[int]:
    if named := _NAMED_LIST.search(text):
        text = named[1]
    entries = [entry for entry in _SEPARATORS.split(_WRAPPING.sub(" ", text)) if entry]
    for entry in entries:
        if not (entry.isdecimal() and len(entry) < 12):
            raise TokstudioError(
                "“{entry}” is not an id. Give whole numbers, with commas or spaces between them.",
                entry=one_line(entry),
            )
    return list(map(int, entries))
