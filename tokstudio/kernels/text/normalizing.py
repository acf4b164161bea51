"""Rewrites text, and records the edits from which offsets into the original text follow.

An edit is a row of four offsets: the start and end in the new text, and in the old. Edits are in order, and
the text between them keeps its length.
"""

from typing import NamedTuple

from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.character_classes import (
    ATTACHED,
    BLANK,
    END,
    EXTENDS_GRAPHEME,
    SPACE,
    STARTS_GRAPHEME,
    Classes,
    class_at,
    skip_ascii,
)
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import BoolArray, ByteArray, Int32Array, Int64Array, unsigned
from tokstudio.utils.utf8 import ADDED_TOKEN_BYTE, FIRST_NON_TEXT_BYTE, SEPARATOR_BYTE

NO_PREFIX, PREFIX_ALWAYS, PREFIX_IF_MISSING, PREFIX_AT_TEXT_START = range(4)
"""Whether a space is put in front of each document. After an added token, the last puts none."""
KEEP_SPACES, JOIN_SPACES, REPLACE_WHITE_SPACE = range(3)
"""What becomes of a run of spaces. The last two make it one space, and drop it at either end of a document.
That space covers the run of U+0020 under JOIN_SPACES, and no text under REPLACE_WHITE_SPACE."""
_BLANK = 0x20
_METASPACE_CODE = 0x2581
AT_DOCUMENT_START, AFTER_ADDED_TOKEN, RUN_START = range(3)
"""The items of the state that `rewrite_spaces` carries from one chunk to the next."""
NO_RUN = -(1 << 62)


class SpaceRules(NamedTuple):
    has_metaspace: bool = False
    """Whether ▁ and a space are the same. Inside the pipeline a plain space stands for both."""
    prefix: int = NO_PREFIX
    runs: int = KEEP_SPACES


@helper
def _record(edits: Int32Array, count: int, start: int, end: int, old_start: int, old_end: int) -> int:
    edits[count, 0], edits[count, 1], edits[count, 2], edits[count, 3] = start, end, old_start, old_end
    return count + 1


@helper
def joins(first: int, second: int, second_is_ascii: bool, by_grapheme: bool) -> bool:
    """Whether two neighbouring characters, given by their classes, may be normalized as one."""
    if not by_grapheme:
        return second & ATTACHED != 0
    inside = ATTACHED | EXTENDS_GRAPHEME
    joined = second & inside or first & STARTS_GRAPHEME or (first & inside and not second_is_ascii)
    return joined != 0 and not second & END


@kernel
def scan_clusters(
    text: ByteArray, classes: Classes, is_plain: BoolArray, by_grapheme: bool, spans: Int32Array
) -> int:
    """Finds the runs that normalize independently of their neighbours, except single plain characters."""
    count = start = 0
    while start < len(text):
        if text[unsigned(start)] < 0x80:
            # Printable ASCII is plain, but a mark can follow the last of a run.
            start = max(start, skip_ascii(text, start, _BLANK, 0x7E, 0) - 1) if is_plain[_BLANK] else start
        if text[start] >= FIRST_NON_TEXT_BYTE:
            start += 1
            continue
        code_point, second_start = read_character(text, start)
        last, end = int(classes[code_point]), second_start
        while end < len(text):
            found, after = class_at(text, end, classes)
            if not joins(last, found, after == end + 1, by_grapheme):
                break
            last, end = found, after
        if end > second_start or not is_plain[code_point]:
            spans[count, 0], spans[count, 1] = start, end
            count += 1
        start = end
    return count


@kernel
def replace_clusters(old: Words, new: Words, byte_map: ByteArray, text: ByteArray, edits: Int32Array) -> int:
    """Copies `old.text` with each old word replaced, and all other bytes mapped.

    Returns the edits' number.
    """
    copied = free = count = 0
    for word in range(len(old.spans) + 1):
        start = int(old.spans[word, 0]) if word < len(old.spans) else len(old.text)
        for position in range(copied, start):
            text[unsigned(free)] = byte_map[old.text[unsigned(position)]]
            free += 1
        if word < len(old.spans):
            copied, first = int(old.spans[word, 1]), free
            for position in range(new.spans[word, 0], new.spans[word, 1]):
                text[free] = new.text[position]
                free += 1
            if free - first != copied - start:
                count = _record(edits, count, first, free, start, copied)
    return count


@kernel
def rewrite_spaces(
    old: ByteArray, rules: SpaceRules, classes: Classes, state: Int64Array, text: ByteArray, edits: Int32Array
) -> tuple[int, int]:
    """Returns the length of the new text and the number of edits."""
    at_start, after_token, run_start = state[AT_DOCUMENT_START], state[AFTER_ADDED_TOKEN], state[RUN_START]
    dropped = 0 if rules.runs == KEEP_SPACES else BLANK if rules.runs == JOIN_SPACES else SPACE
    position = free = count = 0
    while position < len(old):
        if old[position] >= FIRST_NON_TEXT_BYTE:
            if run_start != NO_RUN:
                count = _record(edits, count, free, free, run_start, position)
            at_start, after_token, run_start = 1, int(old[position] == ADDED_TOKEN_BYTE), NO_RUN
            text[free] = SEPARATOR_BYTE
            position, free = position + 1, free + 1
            continue
        code_point, after = read_character(old, position)
        is_metaspace = rules.has_metaspace and code_point == _METASPACE_CODE
        if classes[code_point] & dropped:
            run_start, position = position if run_start == NO_RUN else run_start, after
            continue
        if at_start or run_start != NO_RUN:
            is_missing = not (
                is_metaspace or code_point == _BLANK or (after_token and rules.prefix == PREFIX_AT_TEXT_START)
            )
            adds_space = (
                not at_start or rules.prefix == PREFIX_ALWAYS or (rules.prefix != NO_PREFIX and is_missing)
            )
            covered = run_start if rules.runs == JOIN_SPACES and not at_start else position
            text[free] = _BLANK
            if position - covered != 1:
                count = _record(edits, count, free, free + adds_space, covered, position)
            at_start, run_start, free = 0, NO_RUN, free + adds_space
        if is_metaspace:
            count = _record(edits, count, free, free + 1, position, after)
            text[free] = _BLANK
            position, free = after, free + 1
        after = skip_ascii(old, after, _BLANK + (dropped != 0), 0x7F, 0)
        while position < after:
            text[unsigned(free)] = old[unsigned(position)]
            position, free = position + 1, free + 1
    state[AT_DOCUMENT_START], state[AFTER_ADDED_TOKEN] = at_start, after_token
    state[RUN_START] = NO_RUN if run_start == NO_RUN else run_start - len(old)
    return free, count


@kernel
def map_to_original(edits: Int32Array, spans: Int32Array) -> None:
    """Turns ordered spans of the new text into spans of the old.

    Dropped text at a span's edge is left out.
    """
    edit = shift = 0
    for token in range(len(spans)):
        is_empty = spans[token, 0] == spans[token, 1]
        for side in range(2):
            position, is_start = int(spans[token, side]), side == 0 and not is_empty
            while (
                edit < len(edits) and edits[edit, 1] <= position and (is_start or edits[edit, 0] < position)
            ):
                shift = edits[edit, 3] - edits[edit, 1]
                edit += 1
            spans[token, side] = position + shift
            if edit < len(edits) and edits[edit, 0] < position + is_start:
                offset, old_length = position - edits[edit, 0], int(edits[edit, 3] - edits[edit, 2])
                share = offset * old_length // (edits[edit, 1] - edits[edit, 0])
                # Each part of an expanded character, as 1, ⁄ and 2 are of ½, stays inside that character.
                spans[token, side] = edits[edit, 2] + max(share, int(offset > 0 and old_length > 1))
