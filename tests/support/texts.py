"""Texts that trip tokenizers, and strategies that mix their parts."""

import functools
import random
import unicodedata

import numpy as np
from hypothesis import strategies as st

from tokstudio.kernels.text.character_classes import character_classes

SPACES = [" ", "  ", "\n", "\r\n", "\r", "\t", "\n\n", "\xa0", "\x85", "\u2028", "\u3000", "\x1c"]
WORDS = ["a", "b", "low", "lower", "The", "it's", "I'LL", "'ſ", "'", "1", "2024", "²", "½", "_", "，", "!?"]
SCRIPTS = [
    "略",
    "你好",
    "한",
    "ΟΔΟΣ",
    "İ",
    "ß",
    "שלום",
    "कि",
    "é",
    "👋🏻",
    "👨‍👩‍👧",
    "🇫🇷",
    "\0",
    "\ufeff",
    "\ufffd",
]
UNSTABLE = ["e\u0301", "\u0301", "\u0323\u0307", "ﬁ", "ﷺ", "¨", "ｶﾞ", "\u1112", "\u1161", "\u11ab", "Å", "㍿"]
LOOKALIKES = [
    "<|endoftext|>",
    "[CLS]",
    "[SEP]",
    "[UNK]",
    "<unk>",
    "</w>",
    "<",
    "/w>",
    "<0x41>",
    "##a",
    "Ġ",
    "▁",
]
PARTS = SPACES + WORDS + SCRIPTS + UNSTABLE + LOOKALIKES

PROSE = (
    "The lowest tower is lower than the newest, and it's the widest: 1,024 steps.\n"
    "    def slow(x): return x < 20  # lower\n"
    "我爱学习，我爱北京。你好世界！Café naïve 👋🏻\n"
)
TRICKY = PROSE + " ".join(PARTS) + "".join(PARTS) + "a".join(reversed(PARTS)) + " \n "
CORPUS = [PROSE * 3, TRICKY[: len(TRICKY) // 2], " ".join(LOOKALIKES * 3)]


def made_of(parts, most=30):
    return st.lists(st.sampled_from(parts), max_size=most).map("".join)


texts = st.lists(st.sampled_from(PARTS) | st.characters(codec="utf-8"), max_size=30).map("".join)
# Runs of marks or jamo alone are left out: they make one grapheme that is longer than any segment.
_runs = st.tuples(
    st.sampled_from([part for part in PARTS if not unicodedata.combining(part[0])]),
    st.sampled_from([1, 1, 2, 9, 40, 200]),
)
_parts = _runs.filter(lambda run: run[0] not in "\u1112\u1161\u11ab").map(lambda run: run[0] * run[1]) | texts
long_texts = st.lists(_parts, max_size=12).map("".join)


def every_character():
    return [chr(code) for code in range(0x110000) if not 0xD800 <= code < 0xE000]


@functools.cache
def telling_characters():
    """Both ends of each run of code points of one class, and all that case or normalisation acts on.

    Of Hangul's 11,172 syllables, which all follow one formula, it has a sample.
    """
    edges = np.flatnonzero(np.diff(character_classes())).tolist()
    codes = {*range(0x100), *edges, *(edge + 1 for edge in edges), *range(0xAC00, 0xD7A4, 97), 0x10FFFF}
    return [
        c
        for c in every_character()
        if ord(c) in codes or unicodedata.decomposition(c) or unicodedata.combining(c) or c.lower() != c
    ]


def between_neighbours(characters):
    """Each character after a letter and before a digit, so that its class decides where words end."""
    return "".join(f"a{character}1" + " " * (place % 8 == 0) for place, character in enumerate(characters))


@functools.cache
def _pools():
    """Each script's block, and the kinds of character that normalizers and patterns treat specially."""
    characters = telling_characters()
    kinds = [
        [c for c in characters if unicodedata.category(c).startswith(kind)]
        for kind in ("M", "N", "Lu", "Lt", "Lm", "C", "Z", "P", "S")
    ]
    blocks = (
        0,
        0x80,
        0x370,
        0x400,
        0x590,
        0x600,
        0x900,
        0xB80,
        0xE00,
        0x1100,
        0x2000,
        0x3040,
        0x3130,
        0x4E00,
        0xAC00,
        0xFF00,
        0xFF60,
        0x1F3B0,
    )
    return [*kinds, *([chr(start + offset) for offset in range(0x80)] for start in blocks), characters]


def mixed_text(seed, parts=60, extra=()):
    """All scripts, combining marks, case changes, digits and runs of white space."""
    draws, pools = (
        random.Random(seed),
        [*_pools(), *[PARTS, SPACES, PROSE.split(), [" "]] * 5, *[extra] * 8 * bool(extra)],
    )
    runs = (
        draws.choices(pool, k=draws.choice((1, 1, 2, 5)))
        for pool in draws.choices(pools, k=draws.randrange(parts))
    )
    return "".join(draws.choice((str, str, str, str.upper, str.title))("".join(run)) for run in runs)
