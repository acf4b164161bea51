"""Merge training that counts everything again at every step."""

import codecs
import math
import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from tests.reference.initial_symbols import Symbol


class Merge(NamedTuple):
    left: Symbol
    right: Symbol
    count: int
    score: float


def frequency(ab, a, b, n):
    return ab


def likelihood(ab, a, b, n):
    return ab * math.log(ab * n / (a * b))


def ratio(ab, a, b, n):
    return Fraction(ab, a * b)


def keeps_characters_whole(left, right):
    """Both are whole characters, or the left is the start of one character and the right continues it."""
    try:
        decoder = codecs.getincrementaldecoder("utf-8")()
        finished = decoder.decode(left.text)
        if decoder.getstate()[0]:
            return not finished and all(0x80 <= byte < 0xC0 for byte in right.text)
        right.text.decode()
    except UnicodeDecodeError:
        return False
    return True


def candidates(words, score, min_frequency, max_piece_length, special_tokens, whole_characters=False):
    """The pairs that may merge, best first. The sort is stable, so ties keep the order of the corpus."""
    singles, pairs = Counter(), Counter()
    for symbols, count in words:
        for symbol in symbols:
            singles[symbol] += count
        for pair in pairwise(symbols):
            pairs[pair] += count
    merges = [
        Merge(left, right, count, score(count, singles[left], singles[right], singles.total()))
        for (left, right), count in pairs.items()
        if count >= min_frequency and _may_join(left, right, max_piece_length, special_tokens)
        if not whole_characters or keeps_characters_whole(left, right)
    ]
    return sorted(merges, key=lambda merge: -merge.score)


def learn_merges(
    words,
    steps,
    score=frequency,
    min_frequency=2,
    max_piece_length=None,
    special_tokens=(),
    whole_characters=False,
):
    """`words` is a list of (symbols, count), in order of first appearance."""
    merges = []
    while len(merges) < steps and (
        ranked := candidates(words, score, min_frequency, max_piece_length, special_tokens, whole_characters)
    ):
        merges.append(ranked[0])
        words = [(apply_merge(symbols, ranked[0]), count) for symbols, count in words]
    return merges


def apply_merge(symbols, merge):
    """Merges each occurrence of the pair, from left to right."""
    merged = []
    for symbol in symbols:
        if merged and (merged[-1], symbol) == (merge.left, merge.right):
            merged[-1] = merge.left.joined(symbol)
        else:
            merged.append(symbol)
    return merged


def _may_join(left, right, max_piece_length, special_tokens):
    piece = left.joined(right)
    if not (left.joins and right.joins) or piece.length > (max_piece_length or math.inf):
        return False
    has_end_mark = piece.name.encode() == piece.text + b"</w>"
    names = {piece.name} if has_end_mark else {piece.name, piece.text.decode(errors="replace")}
    return not any(
        name in (*special_tokens, "</w>") or re.fullmatch(r"<0x[0-9A-F]{2}>", name) for name in names
    )
