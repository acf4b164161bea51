"""Hand-written equivalents of the splitting patterns. The tests hold each equal to its pattern."""

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.character_classes import (
    ATTACHED,
    BLANK,
    END,
    IDEOGRAPH,
    LETTER,
    LINE_END,
    LINE_FEED,
    MARK,
    NUMBER,
    PUNCTUATION,
    SPACE,
    WORD,
    Classes,
    class_at,
    skip_until,
    skip_while,
)
from tokstudio.utils.arrays import ByteArray, Int32Array

GPT4, QWEN, GPT2, WHITESPACE, WORDS_AND_PUNCTUATION, BERT, BERT_WITHOUT_CJK, SENTENCEPIECE, CHARACTERS = (
    range(9)
)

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
def _spaces_end(text: ByteArray, start: int, classes: Classes, breaks: int) -> int:
    """A run of white space ends after its last break, or else leaves its last space to the next word."""
    position = last_space = after_break = start
    while True:
        found, after = class_at(text, position, classes)
        if not found & SPACE:
            break
        if found & breaks:
            after_break = after
        last_space, position = position, after
    if after_break > start:
        return after_break
    return position if found & END or last_space == start else last_space


@helper
def _gpt4_end(text: ByteArray, start: int, first: int, second_start: int, classes: Classes) -> int:
    if first & NUMBER:
        end = second_start
        for _ in range(2):
            found, after = class_at(text, end, classes)
            if found & NUMBER:
                end = after
        return end
    end = _contraction_end(text, start, True)
    if end > start:
        return end
    if not first & LINE_END:
        end = skip_while(text, second_start, classes, LETTER)
        if first & LETTER or end > second_start:
            return end
    if first & BLANK or not first & SPACE:
        end = skip_until(text, second_start, classes, SPACE | LETTER | NUMBER)
        if end > second_start or not first & SPACE:
            return skip_while(text, end, classes, LINE_END)
    return _spaces_end(text, start, classes, LINE_END)


@helper
def _gpt2_end(text: ByteArray, start: int, first: int, second_start: int, classes: Classes) -> int:
    end = _contraction_end(text, start, False)
    if end > start:
        return end
    if first & BLANK:
        first, second_start = class_at(text, second_start, classes)
    if first & (LETTER | NUMBER):
        return skip_while(text, second_start, classes, first & (LETTER | NUMBER))
    if not first & (SPACE | END):
        return skip_until(text, second_start, classes, SPACE | LETTER | NUMBER)
    return _spaces_end(text, start, classes, 0)


@helper
def _sentencepiece_end(text: ByteArray, start: int, classes: Classes) -> int:
    body = skip_while(text, start, classes, BLANK)
    first, after = class_at(text, body, classes)
    if first & (LINE_FEED | END):
        return body if body > start else after
    if first & (LETTER | MARK | NUMBER):
        return skip_while(text, after, classes, NUMBER if first & NUMBER else LETTER | MARK)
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
    return second_start if first & alone else skip_until(text, second_start, classes, SPACE | alone)


@kernel
def scan_words(text: ByteArray, scanner: int, classes: Classes, spans: Int32Array) -> int:
    """Fills `spans` with the words, and returns their number."""
    count = start = 0
    drops_spaces = WHITESPACE <= scanner <= BERT_WITHOUT_CJK
    while start < len(text):
        first, end = class_at(text, start, classes)
        if not (first & END or (drops_spaces and first & SPACE)):
            if scanner == GPT4 or (scanner == QWEN and not first & NUMBER):
                end = _gpt4_end(text, start, first, end, classes)
            elif scanner == GPT2:
                end = _gpt2_end(text, start, first, end, classes)
            elif scanner == SENTENCEPIECE:
                end = _sentencepiece_end(text, start, classes)
            elif drops_spaces:
                end = _spaced_word_end(text, first, end, classes, scanner)
            spans[count, 0] = start
            spans[count, 1] = end
            count += 1
        start = end
    return count


@kernel
def scan_clusters(text: ByteArray, classes: Classes, spans: Int32Array) -> int:
    """Finds the runs that normalise independently of their neighbours, leaving out plain ASCII."""
    count = start = 0
    while start < len(text):
        first, end = class_at(text, start, classes)
        if not first & END:
            end = skip_while(text, end, classes, ATTACHED)
        if end - start > 1:
            spans[count, 0] = start
            spans[count, 1] = end
            count += 1
        start = end
    return count
