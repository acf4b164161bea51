"""Hand-written equivalents of the splitting patterns. The tests hold each equal to its pattern."""

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.character_classes import (
    BLANK,
    END,
    IDEOGRAPH,
    LETTER,
    LINE_END,
    LINE_FEED,
    LOWER,
    MARK,
    NUMBER,
    PUNCTUATION,
    SPACE,
    UPPER,
    WORD,
    Classes,
    class_at,
    skip_ascii,
    skip_ascii_letters,
    skip_until,
    skip_while,
)
from tokstudio.utils.arrays import ByteArray, Int32Array, unsigned

_NAMES = ("gpt-4", "cl100k", "qwen", "gpt-4o", "tekken", "gpt-2", "sentencepiece", "metaspace", "character",
          "whitespace", "punctuation", "bert", "bert-no-cjk")  # fmt: skip
SCANNERS = {name: number for number, name in enumerate(_NAMES)}
GPT4, CL100K, QWEN, GPT4O, TEKKEN, GPT2, SENTENCEPIECE, AT_SPACES, CHARACTERS = range(9)
WHITESPACE, WORDS_AND_PUNCTUATION, BERT, BERT_WITHOUT_CJK = range(9, 13)
"""These four drop white space."""
_SLASH, _SMALL_A, _SMALL_Z, _BLANK = b"/az "
_APOSTROPHE, _D, _E, _L, _M, _R, _S, _T, _V = b"'delmrstv"
_LOWER_CASE_BIT = 0x20


@helper
def _contraction_end(text: ByteArray, start: int, any_case: bool) -> int:
    """The end of 's, 't, 'm, 'd, 're, 've or 'll, or `start` where there is none."""
    if text[start] != _APOSTROPHE or start + 1 >= len(text):
        return start
    fold = _LOWER_CASE_BIT if any_case else 0
    first = text[start + 1] | fold
    if first in (_S, _T, _M, _D):
        return start + 2
    if start + 2 >= len(text):
        return start
    second = text[start + 2] | fold
    # The long s, U+017F, is an s where case is ignored.
    long_s = any_case and text[start + 1] == 0xC5 and text[start + 2] == 0xBF
    if long_s or (first in (_R, _V) and second == _E) or (first == _L and second == _L):
        return start + 3
    return start


@helper
def _gpt2_end(text: ByteArray, start: int, first: int, second_start: int, classes: Classes) -> int:
    end = _contraction_end(text, start, False)
    if end > start:
        return end
    if first & BLANK:
        first, second_start = class_at(text, second_start, classes)
    if first & LETTER:
        return skip_while(text, skip_ascii_letters(text, second_start), classes, LETTER)
    if first & NUMBER:
        return skip_while(text, second_start, classes, NUMBER)
    if not first & (SPACE | END):
        return skip_until(text, second_start, classes, SPACE | LETTER | NUMBER)
    return _spaces_end(text, start, classes, 0, True)


@helper
def _sentencepiece_end(text: ByteArray, start: int, classes: Classes) -> int:
    body = skip_while(text, start, classes, BLANK)
    first, after = class_at(text, body, classes)
    if first & (LINE_FEED | END):
        return body if body > start else after
    if first & (LETTER | MARK):
        return skip_while(text, skip_ascii_letters(text, after), classes, LETTER | MARK)
    if first & NUMBER:
        return skip_while(text, after, classes, NUMBER)
    return skip_until(text, after, classes, BLANK | LINE_FEED | LETTER | MARK | NUMBER)


@helper
def _spaced_word_end(text: ByteArray, first: int, second_start: int, classes: Classes, scanner: int) -> int:
    """The scanners that drop white space differ only in what else ends a word."""
    alone = 0
    if scanner == WORDS_AND_PUNCTUATION:
        if first & WORD:
            return skip_while(text, second_start, classes, WORD)
        alone = WORD
    elif scanner == BERT:
        alone = PUNCTUATION | IDEOGRAPH
    elif scanner == BERT_WITHOUT_CJK:
        alone = PUNCTUATION
    if first & alone:
        return second_start
    start = second_start if alone == WORD else skip_ascii_letters(text, second_start)
    return skip_until(text, start, classes, SPACE | alone)


@helper
def _spaces_end(text: ByteArray, start: int, classes: Classes, breaks: int, keeps_last_run: bool) -> int:
    """A run of white space ends after its last break, or else leaves its last space to the next word."""
    position = last_space = after_break = start
    while True:
        found, after = class_at(text, position, classes)
        if not found & SPACE:
            break
        if found & breaks:
            after_break = after
        end = skip_ascii(text, after, _BLANK, _BLANK, 0)
        last_space, position = position if end == after else end - 1, end
    if after_break > start and not (keeps_last_run and found & END):
        return after_break
    return position if found & END or last_space == start else last_space


@helper
def _cased_word_end(text: ByteArray, start: int, first: int, second_start: int, classes: Classes) -> int:
    """The end of GPT-4o's word, which is capitals and then small letters, or `start` where there is none."""
    position = body = start if first & (LETTER | MARK) else second_start
    after_small = start
    while True:
        found, after = class_at(text, position, classes)
        if not found & UPPER:
            break
        position, after_small = after, after if found & LOWER else after_small
    if found & LOWER:
        return skip_while(text, skip_ascii(text, after, _SMALL_A, _SMALL_Z, 0), classes, LOWER)
    return after_small if after_small > start or position == body else position


@helper
def _gpt4_end(
    text: ByteArray, start: int, first: int, second_start: int, classes: Classes, scanner: int
) -> int:
    """Also of the patterns that vary GPT-4's."""
    end, by_case = second_start, scanner in (GPT4O, TEKKEN)
    if first & NUMBER:
        for _ in range(0 if scanner in (QWEN, TEKKEN) else 2):
            found, after = class_at(text, end, classes)
            if found & NUMBER:
                end = after
        return end
    if by_case and not first & LINE_END:
        end = _cased_word_end(text, start, first, second_start, classes)
        if end > start:
            return _contraction_end(text, end, True) if scanner == GPT4O and end < len(text) else end
    elif not first & LINE_END:
        end = _contraction_end(text, start, True)
        if end > start:
            return end
        end = skip_while(text, skip_ascii_letters(text, second_start), classes, LETTER)
        if first & LETTER or end > second_start:
            return end
    if first & BLANK or not first & SPACE:
        end = skip_until(text, second_start, classes, SPACE | LETTER | NUMBER)
        if end > second_start or not first & SPACE:
            while end < len(text) and (
                class_at(text, end, classes)[0] & LINE_END or (by_case and text[end] == _SLASH)
            ):
                end += 1
            return end
    return _spaces_end(text, start, classes, LINE_END, scanner == CL100K)


@kernel
def scan_words(text: ByteArray, scanner: int, classes: Classes, spans: Int32Array) -> int:
    """Fills `spans` with the words, and returns their number."""
    count = start = 0
    drops_spaces = scanner >= WHITESPACE
    while start < len(text):
        first, end = class_at(text, start, classes)
        if not (first & END or (drops_spaces and first & SPACE)):
            if scanner <= TEKKEN:
                end = _gpt4_end(text, start, first, end, classes, scanner)
            elif scanner == GPT2:
                end = _gpt2_end(text, start, first, end, classes)
            elif scanner == SENTENCEPIECE:
                end = _sentencepiece_end(text, start, classes)
            elif scanner == AT_SPACES:
                end = skip_until(text, skip_ascii(text, end, _BLANK + 1, 0x7F, 0), classes, BLANK)
            elif drops_spaces:
                end = _spaced_word_end(text, first, end, classes, scanner)
            spans[unsigned(count), 0] = start
            spans[unsigned(count), 1] = end
            count += 1
        start = end
    return count
