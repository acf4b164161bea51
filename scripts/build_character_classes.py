"""Writes resources/character-classes.json: each class as the edges of its ranges of code points.

The classes are read off the tokenizers library. Run this when its version changes and the tests say so.
"""

import json
import unicodedata
from pathlib import Path

import numpy as np
from tokenizers import Regex, normalizers, pre_tokenizers

CHARACTERS = [chr(code) for code in range(0x110000) if not 0xD800 <= code < 0xE000]
HANGUL_VOWELS_AND_TAILS = {chr(code) for code in range(0x1160, 0x1200)}
HANGUL_JAMO = {chr(code) for code in (*range(0x1100, 0x1200), *range(0xA960, 0xA980), *range(0xD7B0, 0xD800))}
# The library's graphemes follow a later Unicode than its regex engine. These two may hold too much.
NEWEST_MARKS = {
    chr(code)
    for code in (
        *range(0x1AB0, 0x1B00),
        *range(0x10EFA, 0x10F00),
        *range(0x11B60, 0x11B68),
        *range(0x1E6E3, 0x1E6F6),
    )
}
PREPENDED = set(
    "\u0600\u0601\u0602\u0603\u0604\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e\U000110bd\U000110cd\U000111c2\U000111c3"
    "\U000113d1\U0001193f\U00011941\U00011a3a\U00011a84\U00011a85\U00011a86\U00011a87\U00011a88\U00011a89\U00011d46\U00011f02"
)


def matching(pattern: str) -> set[str]:
    others = normalizers.Replace(Regex(f"[^{pattern}]+"), "")
    return set(others.normalize_str("".join(CHARACTERS)))


def bert_punctuation() -> set[str]:
    """What BERT's splitter takes out of the middle of a word."""
    splitter = pre_tokenizers.BertPreTokenizer()
    return {word for word, _ in splitter.pre_tokenize_str("a".join(CHARACTERS)) if len(word) == 1} - {"a"}


def bert_ideographs() -> set[str]:
    """What BERT's normaliser puts spaces around."""
    normalizer = normalizers.BertNormalizer(clean_text=False, strip_accents=False, lowercase=False)
    spaced = normalizer.normalize_str("aa".join(CHARACTERS))
    return {word for word in spaced.split(" ") if len(word) == 1}


def attached(marks: set[str]) -> set[str]:
    joining = marks | HANGUL_VOWELS_AND_TAILS
    return joining | {c for c in CHARACTERS if unicodedata.normalize("NFKD", c)[0] in joining}


def edges(characters: set[str]) -> list[int]:
    inside = np.zeros(0x110001, np.int8)
    inside[[ord(character) for character in characters]] = 1
    return [int(edge) for edge in np.flatnonzero(np.diff(inside, prepend=0))]


def build() -> dict[str, list[int]]:
    marks = matching(r"\p{M}")
    classes = {
        "letter": matching(r"\p{L}"),
        "mark": marks,
        "number": matching(r"\p{N}"),
        "space": matching(r"\s"),
        "word": matching(r"\w"),
        "punctuation": bert_punctuation(),
        "ideograph": bert_ideographs(),
        "attached": attached(marks),
        "upper": matching(r"\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}"),
        "lower": matching(r"\p{Ll}\p{Lm}\p{Lo}\p{M}"),
        "extends_grapheme": matching(r"\p{Grapheme_Extend}\p{Emoji_Modifier}\u200d\x{1F1E6}-\x{1F1FF}")
        | HANGUL_JAMO
        | NEWEST_MARKS,
        "starts_grapheme": PREPENDED | {"\r"},
    }
    return {name: edges(characters) for name, characters in classes.items()}


if __name__ == "__main__":
    rows = [f'"{name}": {json.dumps(found, separators=(",", ":"))}' for name, found in build().items()]
    target = Path(__file__).parent.parent / "resources" / "character-classes.json"
    target.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
