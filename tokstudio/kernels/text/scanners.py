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

_NAMES = ("gpt-4", "cl100k", "multilingual", "gpt-4o", "tekken", "gpt-2", "sentencepiece", "metaspace",
          "character", "whitespace", "punctuation", "bert", "bert-no-cjk")  # fmt: skip
GPT4, CL100K, MULTILINGUAL, GPT4O, TEKKEN, GPT2, SENTENCEPIECE, AT_SPACES, CHARACTERS = range(9)
WHITESPACE, WORDS_AND_PUNCTUATION, BERT, BERT_WITHOUT_CJK = range(9, 13)
"""These four drop white space."""
UNGROUPED, SINGLE, FROM_LEFT, FROM_RIGHT = range(4)
_DIGIT_RULES = {"single": SINGLE, "left": FROM_LEFT, "right": FROM_RIGHT}
_OWN_RULES = {GPT4: FROM_LEFT, CL100K: FROM_LEFT, MULTILINGUAL: SINGLE, GPT4O: FROM_LEFT, TEKKEN: SINGLE}
SCANNERS = {name: (number, _OWN_RULES.get(number, UNGROUPED)) for number, name in enumerate(_NAMES)}
"""The `scanner` and `digits` that `scan_words` takes for each name."""
SCANNERS["qwen"] = GPT4, SINGLE
SCANNERS |= {
    f"{_NAMES[scanner]}/{name}": (scanner, rule)
    for scanner in (GPT4, MULTILINGUAL, GPT4O, TEKKEN, GPT2)
    for name, rule in _DIGIT_RULES.items()
    if (scanner, rule) not in SCANNERS.values()
}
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
def _digits_end(text: ByteArray, position: int, classes: Classes, most: int) -> tuple[int, int]:
    """The end of at most this many digits, and their number."""
    count = 0
    while count < most:
        found, after = class_at(text, position, classes)
        if not found & NUMBER:
            break
        position, count = after, count + 1
    return position, count


@helper
def _reaches_number(text: ByteArray, start: int, classes: Classes) -> bool:
    """Whether a digit comes next, white space aside."""
    return class_at(text, skip_while(text, start, classes, SPACE), classes)[0] & NUMBER != 0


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
    """Also of the patterns that vary GPT-4's. The first character is not a digit."""
    by_case = scanner in (GPT4O, TEKKEN)
    letters = LETTER | MARK if scanner == MULTILINGUAL else LETTER
    if by_case and not first & LINE_END:
        end = _cased_word_end(text, start, first, second_start, classes)
        if end > start:
            return _contraction_end(text, end, True) if scanner == GPT4O and end < len(text) else end
    elif not first & LINE_END:
        end = _contraction_end(text, start, True)
        if end > start:
            return end
        end = skip_while(text, skip_ascii_letters(text, second_start), classes, letters)
        if first & letters or end > second_start:
            return end
    if first & BLANK or not first & SPACE:
        end = skip_until(text, second_start, classes, SPACE | letters | NUMBER)
        if end > second_start or not first & SPACE:
            while end < len(text) and (
                class_at(text, end, classes)[0] & LINE_END or (by_case and text[end] == _SLASH)
            ):
                end += 1
            return end
    return _spaces_end(text, start, classes, LINE_END, scanner == CL100K)


@kernel
def scan_words(text: ByteArray, scanner: int, digits: int, classes: Classes, spans: Int32Array) -> int:
    """Fills `spans` with the words, and returns their number."""
    count = start = number_end = 0
    drops_spaces = scanner >= WHITESPACE
    while start < len(text):
        first, end = class_at(text, start, classes)
        if not (first & END or (drops_spaces and first & SPACE)):
            if scanner <= TEKKEN and not first & NUMBER:
                end = _gpt4_end(text, start, first, end, classes, scanner)
            elif scanner == GPT2 and (digits == UNGROUPED or not _reaches_number(text, start, classes)):
                end = _gpt2_end(text, start, first, end, classes)
            elif scanner <= GPT2 and first & SPACE:
                end = skip_while(text, end, classes, SPACE)
            elif scanner <= GPT2:
                more = 0 if digits == SINGLE else 2
                if digits == FROM_RIGHT and start >= number_end:
                    # Only a number's first group is short, so each number is measured once.
                    number_end, more = _digits_end(text, end, classes, len(text))
                    more %= 3
                end = _digits_end(text, end, classes, more)[0]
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


@kernel
def final_number_start(text: ByteArray, classes: Classes) -> int:
    """Where the digits that end the text start, or the text's length if there are none."""
    start = len(text)
    for position in range(len(text) - 1, -1, -1):
        if text[position] & 0xC0 != 0x80:
            if not class_at(text, position, classes)[0] & NUMBER:
                break
            start = position
    return start
