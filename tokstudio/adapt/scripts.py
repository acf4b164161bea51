"""Unicode scripts, such as Latin or Han, and the pieces that are written in them."""

import functools
import re
from collections.abc import Iterable

import numpy as np
import regex

from tokstudio.utils.arrays import BoolArray
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import CODE_POINTS

_UNFINISHED = re.compile(rb"(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})\Z")
_NEARLY_ALL = 0.9
"""Not all, since a script's block may hold a symbol of no script, as Thai's holds ฿."""
WIDESPREAD_SCRIPTS = (
    "Latin", "Han", "Hiragana", "Katakana", "Hangul", "Cyrillic", "Greek", "Arabic", "Hebrew", "Devanagari",
    "Bengali", "Tamil", "Thai", "Ethiopic",
)  # fmt: skip


def script_names(given: str | Iterable[str] | None) -> tuple[str, ...]:
    """Checks names, which may be in any letter case and separated by commas or spaces.

    >>> script_names(["latin, HAN", "Han"])
    ('Latin', 'Han')
    """
    listed = [] if given is None else [given] if isinstance(given, str) else given
    if not isinstance(listed, Iterable):
        listed = [listed]
    names = [name for each in listed for name in re.findall(r"[^\s,;，、]+", str(each))]
    for name in names:
        if not _is_script(name):
            raise TokstudioError(
                "{name} is not a Unicode script. Chinese is written in Han. Names that work include {known}.",
                name=name,
                known=", ".join(WIDESPREAD_SCRIPTS),
            )
    return tuple(dict.fromkeys(name.title() for name in names))


def _is_script(name: str) -> bool:
    try:
        return bool(re.fullmatch(r"[A-Za-z][A-Za-z_-]*", name) and regex.compile(rf"\p{{sc={name}}}"))
    except regex.error:
        return False


class Characters:
    """A set of characters, given as a character class."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._search = regex.compile(pattern, regex.VERSION1).search

    @classmethod
    def of(cls, scripts: tuple[str, ...]) -> "Characters":
        """With the scripts' own punctuation, such as 。 for Han, but not what they share with Latin."""
        classes = (rf"\p{{sc={name}}}[\p{{scx={name}}}--\p{{scx=Latin}}]" for name in scripts)
        return cls(f"[{''.join(classes)}]")

    @classmethod
    def outside(cls, scripts: tuple[str, ...]) -> "Characters":
        """Those of other scripts. Digits, symbols and accents that any script uses are not among them."""
        classes = (rf"\p{{scx={name}}}" for name in (*scripts, "Common", "Inherited"))
        return cls(f"[^{''.join(classes)}]")

    def occur_in(self, text: str) -> bool:
        return bool(self._search(text))

    def may_be_in(self, piece: bytes) -> bool:
        """Whether a piece holds one of them, or ends with bytes that can start one."""
        return self._share(piece) > 0

    def must_be_in(self, piece: bytes) -> bool:
        """Whether a piece holds one of them, or ends with bytes that start hardly any other character."""
        return self._share(piece) >= _NEARLY_ALL

    def _share(self, piece: bytes) -> float:
        if self.occur_in(piece.decode(errors="ignore")):
            return 1.0
        start = _UNFINISHED.search(piece)
        return _share_starting_with(start[0], self._pattern) if start else 0.0


@functools.lru_cache(maxsize=1 << 14)
def _share_starting_with(start: bytes, pattern: str) -> float:
    """The share of the characters whose UTF-8 starts like this that match the pattern."""
    length = 2 + (start[0] >= 0xE0) + (start[0] >= 0xF0)
    code = start[0] & (0x7F >> length)
    for byte in start[1:]:
        code = code << 6 | byte & 0x3F
    open_bits, least = 6 * (length - len(start)), (0x80, 0x800, 0x10000)[length - 2]
    codes = slice(max(least, code << open_bits), (code + 1) << open_bits)
    matches = _matching(pattern)[codes][_matching(r"\P{Cn}")[codes]]
    return float(matches.mean()) if len(matches) else 0.0


@functools.lru_cache(maxsize=8)
def _matching(pattern: str) -> BoolArray:
    """By code point."""
    everything = np.arange(CODE_POINTS, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    matches = np.zeros(CODE_POINTS, np.bool_)
    for run in regex.finditer(f"{pattern}+", everything, regex.VERSION1):
        matches[run.start() : run.end()] = True
    return matches
