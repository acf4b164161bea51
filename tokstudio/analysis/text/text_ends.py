"""Finds where paragraphs, sentences, words and grapheme clusters end, in any script."""

import itertools
from enum import IntEnum

import regex

from tokstudio.utils.libraries import load_library


class End(IntEnum):
    """The kinds of end, from the best place to divide a text to the worst."""

    PARAGRAPH = 0
    SENTENCE_AT_LINE_END = 1
    """A paragraph's end, in a text that has a paragraph on each line."""
    SENTENCE = 2
    WRAPPED_LINE = 3
    WORD = 4
    CHINESE_WORD = 5
    NO_BREAK_SPACE = 6
    GRAPHEME = 7
    CHARACTER = 8


_BREAK = r"(?>\r\n|[\n\r\v\x85\u2028])"
_SPACE = r"[^\S\xa0\u2007\u202f]"
_BLANKS = r"[\t\p{Zs}]*+"
_CLOSERS = r"""[\p{Pe}\p{Pf}"'*_]*+"""
_ABBREVIATION = r"\b(?:Mrs?|Ms|Dr|Prof|St|Fig|vs|cf|e\.g|i\.e|\p{Lu})|(?m:^) {0,8}\d{1,3}"
_STOP = rf"(?:\.(?<!(?:{_ABBREVIATION})\.)|[!?…]){_CLOSERS}"
_WIDE_STOP = rf"(?:[^\P{{STerm}}.!?．]|[!?…](?={_CLOSERS}\p{{Han}})){_CLOSERS}(?!\p{{STerm}})"
"""Needs no space after it."""
_WRAP = rf"(?<=[\p{{L}}\p{{M}},;，、-]){_BLANKS}{_BREAK}{_BLANKS}[\p{{L}}\p{{Pi}}\"(]"

# Each match is the white space between two units, which is empty after Chinese punctuation.
_GAPS = {
    End.PARAGRAPH: rf"(?<=\S)(?:(?:{_BLANKS}{_BREAK}){{2,}}+|{_BLANKS}{_BREAK}?[\f\u2029])",
    End.SENTENCE_AT_LINE_END: rf"(?:{_STOP}|{_WIDE_STOP})\K{_BLANKS}{_BREAK}",
    End.SENTENCE: rf"{_STOP}\K{_SPACE}++|{_WIDE_STOP}\K{_SPACE}*+|(?<=\S)(?!{_WRAP}){_BLANKS}{_BREAK}",
    End.WRAPPED_LINE: rf"(?<=\S){_BLANKS}{_BREAK}",
    End.WORD: rf"(?<=\S){_SPACE}++|[，、；：\u200b](?![\s\p{{Pe}}\p{{Pf}}])\K",
    End.NO_BREAK_SPACE: r"(?<=\S)\s++",
}
_PATTERNS = {kind: regex.compile(pattern) for kind, pattern in _GAPS.items()}
_GRAPHEME = regex.compile(r"\X")
_HAN = regex.compile(r"\p{Han}{1,2000}")
_CLOSING = regex.compile(r"[\p{Po}\p{Pe}\p{Pf}]")


def ends_in(text: str, kind: End) -> list[int]:
    """The positions of the ends of one kind, in order. White space gives two: before it and after it.

    >>> ends_in("Dr. Who left. 他走了。Bye", End.SENTENCE)
    [13, 14, 18]
    """
    if kind is End.CHARACTER:
        return list(range(1, len(text) + 1))
    if kind is End.GRAPHEME:
        return list(itertools.accumulate(map(len, _GRAPHEME.findall(text, concurrent=True))))
    if kind is End.CHINESE_WORD:
        ends = [
            end
            for run in _HAN.finditer(text)
            for end in itertools.accumulate(map(len, load_library("rjieba").cut(run[0])), initial=run.start())
            # Punctuation stays with the word before it.
            if end and not _CLOSING.match(text, end)
        ]
    else:
        ends = [edge for gap in _PATTERNS[kind].finditer(text) for edge in gap.span()]
    # A combining mark can follow even a space.
    return [end for end in dict.fromkeys(ends) if _GRAPHEME.match(text, end - 1).end() == end]
