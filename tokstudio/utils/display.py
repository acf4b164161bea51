"""Shows users' text safely, with names in place of invisible and control characters."""

import itertools
from collections.abc import Iterator

import regex

GRAPHEME = regex.compile(r"\r|\X")
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]")
_EMOJI = regex.compile(r"\p{Extended_Pictographic}|[#*0-9]\ufe0f?\u20e3")
_NAMES = {
    "\0": "NUL",
    "\r": "CR",
    "\x1b": "ESC",
    "\xa0": "NBSP",
    "\xad": "SHY",
    "\u200b": "ZWSP",
    "\u200c": "ZWNJ",
    "\u200d": "ZWJ",
    "\u200e": "LRM",
    "\u200f": "RLM",
    "\u2028": "LS",
    "\u2029": "PS",
    "\ufeff": "BOM",
}


def visible_parts(text: str) -> Iterator[tuple[str, bool]]:
    """Runs of ordinary text, and single invisible characters (True). An emoji keeps its joiners."""
    if not _INVISIBLE.search(text):
        yield text, False
        return
    parts = [
        (part, not emoji and bool(_INVISIBLE.match(part)))
        for grapheme in GRAPHEME.findall(text)
        for emoji in [not grapheme.isascii() and _EMOJI.match(grapheme)]
        for part in ([grapheme] if emoji else grapheme)
    ]
    for invisible, run in itertools.groupby(parts, key=lambda part: part[1]):
        texts = [part for part, _ in run]
        yield from ((part, True) for part in texts) if invisible else [("".join(texts), False)]


def name_of(invisible: str) -> str:
    return _NAMES.get(invisible) or f"U+{ord(invisible):04X}"


def one_line(text: str, longest: int = 40) -> str:
    """Truncates text to `longest` characters, and makes line breaks and control characters visible."""
    marks = {" ": " ", "\n": "↵", "\t": "→"}
    shown = "".join(
        marks.get(part, f"‹{name_of(part)}›") if invisible else part
        for part, invisible in visible_parts(text[:longest])
    )
    return shown + "…" * (len(text) > longest)
