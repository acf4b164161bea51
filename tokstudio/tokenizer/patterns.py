"""The well-known split patterns, as the tokenizers library's regex engine spells them."""

import re

from tokstudio.utils.errors import TokstudioError

_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
DIGIT_RULES = {"single": r"\p{N}", "left": r"\p{N}{1,3}", "right": r"\p{N}{1,3}(?=(?:\p{N}{3})*(?!\p{N}))"}
"""They split 1234 into 1 2 3 4, 123 4, and 1 234."""


def _like_gpt2(digits: str) -> str:
    """White space before a number stays in one word, as it does in SmolLM's split."""
    return rf"'s|'t|'re|'ve|'m|'ll|'d| ?\p{{L}}+|{digits}| ?[^\s\p{{L}}\p{{N}}]+|\s+(?![^\s\p{{N}}])|\s+"


def _like_gpt4(digits: str, final_spaces: str = "") -> str:
    return rf"{_CONTRACTION}|{_LEAD}\p{{L}}+|{digits}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{final_spaces}{_SPACES}"


def _like_multilingual(digits: str) -> str:
    """Qwen 3.5's pattern: GPT-4's, with combining marks counted as letters."""
    letters = r"\p{L}\p{M}"
    return rf"{_CONTRACTION}|{_LEAD}[{letters}]+|{digits}| ?[^\s{letters}\p{{N}}]+[\r\n]*|{_SPACES}"


def _like_gpt4o(digits: str, ending: str = "") -> str:
    words = rf"{_LEAD}{_UPPER}*{_LOWER}+{ending}|{_LEAD}{_UPPER}+{_LOWER}*{ending}"
    return rf"{words}|{digits}| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{_SPACES}"


PATTERNS = {
    "gpt-2": r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
    "gpt-4": _like_gpt4(r"\p{N}{1,3}"),
    # tiktoken's own cl100k_base keeps the white space at the end of a text in one word.
    "cl100k": _like_gpt4(r"\p{N}{1,3}", r"\s+\z|"),
    "qwen": _like_gpt4(r"\p{N}"),
    "gpt-4o": _like_gpt4o(r"\p{N}{1,3}", f"{_CONTRACTION}?"),
    "tekken": _like_gpt4o(r"\p{N}"),
    "multilingual": _like_multilingual(r"\p{N}"),
    # Outside brackets the library's \w also takes ² and ½, which would then be in both halves.
    "punctuation": r"[\w]+|[^\w\s]+",
    "sentencepiece": r"▁*[\p{L}\p{M}]+|▁*\p{N}+|▁*[^▁\n\p{L}\p{M}\p{N}]+|▁+|\n",
    "character": r"[\s\S]",
}
_WITH_DIGITS = {
    (name, rule): pattern
    for rule, digits in DIGIT_RULES.items()
    for name, pattern in {
        "gpt-2": _like_gpt2(digits),
        "gpt-4": _like_gpt4(digits),
        "qwen": _like_gpt4(digits),
        "gpt-4o": _like_gpt4o(digits, f"{_CONTRACTION}?"),
        "tekken": _like_gpt4o(digits),
        "multilingual": _like_multilingual(digits),
    }.items()
}
for (_name, _rule), _pattern in _WITH_DIGITS.items():
    if _pattern not in PATTERNS.values():
        PATTERNS[f"{_name}/{_rule}"] = _pattern
GPT_PATTERNS = tuple(name for name in PATTERNS if name not in ("punctuation", "sentencepiece", "character"))
"""These match all of any text, and mean the same to tiktoken."""
PATTERN_NAMES = {
    "gpt-2": "gpt-2",
    "gpt-4": "gpt-4",
    "gpt-4o": "gpt-4o",
    "llama-3": "gpt-4",
    "qwen": "qwen",
    "tekken": "tekken",
    "multilingual": "multilingual",
}
"""The names that users can give, each with its key in PATTERNS."""
PHRASES = r"\p{N}{1,3}| ?[^\s\p{L}\p{N}]{2,}[\r\n/]*| +(?!\S)"
"""SuperBPE's pattern. The stretches between its matches are the phrases."""
PHRASES_FOR_TIKTOKEN = rf"{PHRASES}|(?:(?!{PHRASES})[\s\S])+"
"""It matches those stretches too, as tiktoken drops text that its pattern does not match."""
NAME_LIKE = re.compile(r"[A-Za-z0-9_-]+")

_SAME_MEANING = (
    (r"'(?i:[sdmt]|ll|ve|re)", _CONTRACTION),
    (r"'(?:[sdmt]|ll|ve|re)", "'s|'t|'re|'ve|'m|'ll|'d"),
    (r"(?>\p{N}{1,3})", r"\p{N}{1,3}"),
    (r"\p{N}{1}|", r"\p{N}|"),
    (r"]?+\p{L}", r"]?\p{L}"),
    ("++", "+"),
    (r"[\r\n]*+", r"[\r\n]*"),
    (r"\s*[\r\n]|", r"\s*[\r\n]+|"),
    (r"\s+\z|\s+(?!\S)", r"\s+(?!\S)"),
)
"""Respellings that change nothing where they stand in one of PATTERNS."""
_ATOM = re.compile(
    r"(\\[pP]\{[^}]*\}|\\[pP].|\\.|\[\^?(?:\\.|\[[^\]]*\]|[^\]])+\]|\(\?[a-z]+[:)]|.)(\{[\d,]+\}\+)?",
    re.DOTALL,
)


def named_pattern(value: str) -> str | None:
    """The key in PATTERNS for a name that a user gave, or None for a regular expression.

    >>> named_pattern("Llama3"), named_pattern("[a-z]+")
    ('gpt-4', None)
    """
    if not NAME_LIKE.fullmatch(value):
        return None
    for name, key in PATTERN_NAMES.items():
        if name.replace("-", "") == re.sub("[-_]", "", value.lower()):
            return key
    raise TokstudioError(
        "There is no pattern called {name!r}. Give one of {known}, or a regular expression. "
        "To match this very text, write (?:{name}).",
        name=value,
        known=", ".join(PATTERN_NAMES),
    )


def with_digits(name: str, rule: str | None) -> str:
    """The key in PATTERNS for a named pattern under one of DIGIT_RULES. None keeps the pattern's own rule.

    >>> with_digits("gpt-4", "right"), with_digits("gpt-4", "single")
    ('gpt-4/right', 'qwen')
    """
    return next(key for key in PATTERNS if PATTERNS[key] == _WITH_DIGITS[name, rule]) if rule else name


def pattern_name(regex: str) -> str | None:
    """The name of the well-known pattern that this is, however it is spelled."""
    regex = regex.replace("\r", r"\r").replace("\n", r"\n")
    for spelling, usual in _SAME_MEANING:
        regex = regex.replace(spelling, usual)
    regex += "+" * regex.endswith(r"(?!\S)|\s")
    return next((name for name, pattern in PATTERNS.items() if pattern == regex), None)


def from_tiktoken_dialect(regex: str) -> str:
    """The same pattern for tokenizers, which reads ^ and $ as a line's ends, and {1,3}+ as two repeats."""
    anchors = {} if re.search(r"\(\?[a-z]*m", regex) else {"^": r"\A", "$": r"\z"}

    def translated(match: re.Match[str]) -> str:
        atom, possessive = anchors.get(match[1], match[1]), match[2]
        if atom.startswith("(?"):
            atom = atom.replace("m", "").replace("s", "m").replace("u", "").replace("(?)", "")
        atom = re.sub(
            r"\\([pP])(\w)|\\.", lambda each: rf"\{each[1]}{{{each[2]}}}" if each[1] else each[0], atom
        )
        if possessive:
            return atom + possessive[:-1] if atom == ")" else f"(?>{atom}{possessive[:-1]})"
        return {r"\w": r"[\w]", r"\W": r"[^\w]"}.get(atom, atom)

    return _ATOM.sub(translated, regex)
