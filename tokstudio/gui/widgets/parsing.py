"""Parses the numbers, tokens and paths that users type or paste into fields."""

import os
import re
import unicodedata

_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_TOKEN = re.compile(r"(?:<[^\s<>]*>|\[[^\s\[\]]*\]|[^\s,，])+")


def parse_decimal(typed: str, units: str = "") -> float:
    """Ignores the characters in `units` around the number. Raises ValueError if there is no number.

    A comma is a decimal mark, except where it groups thousands as the window's own numbers do.

    >>> parse_decimal("1,000"), parse_decimal("0,125"), parse_decimal("２。５％", "%")
    (1000.0, 0.125, 2.5)
    """
    text = unicodedata.normalize("NFKC", typed).replace("。", ".").strip(f" {units}")
    return float(text.replace(",", "" if _GROUPED.fullmatch(text) else "."))


def parse_tokens(typed: str) -> tuple[str, ...]:
    """Spaces separate tokens, and so do commas outside brackets.

    >>> parse_tokens("<s>,</s>，<a,b> <s>")
    ('<s>', '</s>', '<a,b>')
    """
    return tuple(dict.fromkeys(_TOKEN.findall(typed)))


def parse_path(typed: str) -> str:
    """Expands `~`, and removes the quotes that Windows's "Copy as path" adds."""
    return os.path.expanduser(typed.strip().strip('"'))  # noqa: PTH111 (Path raises on an unknown user)
