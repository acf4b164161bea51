"""Finds added tokens in a text as the tokenizers library does: the leftmost, and there the longest."""

from typing import NamedTuple

from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.models.trie import ROOT, Trie, longest_match
from tokstudio.kernels.text.character_classes import END, SPACE, WORD, Classes, class_at, skip_while
from tokstudio.utils.arrays import BoolArray, ByteArray, Int32Array


class AddedTokenTables(NamedTuple):
    """All but the first two are by index in the list of added tokens."""

    trie: Trie
    first_bytes: BoolArray
    """Whether some token starts with each byte."""
    present: BoolArray
    enabled: BoolArray
    """A token that is not enabled stays ordinary text, but no other is found inside it."""
    single_word: BoolArray
    lstrip: BoolArray
    rstrip: BoolArray


@helper
def _class_before(text: ByteArray, position: int, classes: Classes) -> tuple[int, int]:
    """The classes of the character that ends here, and its start."""
    start = position - 1
    while start > 0 and text[start] & 0xC0 == 0x80:
        start -= 1
    return (class_at(text, start, classes)[0] if position else END), start


@kernel
def find_added_tokens(tables: AddedTokenTables, text: ByteArray, classes: Classes, found: Int32Array) -> int:
    """Fills `found`, as far as it reaches, with rows of index, start and end. Returns the number of all."""
    count = position = taken = 0
    while position < len(text):
        start, position = position, position + 1
        if not tables.first_bytes[text[start]]:
            continue
        token, end = longest_match(tables.trie, tables.present, ROOT, text, start, len(text))
        position = max(position, end)
        if token == ABSENT or not tables.enabled[token]:
            continue
        before, previous = _class_before(text, start, classes)
        if tables.single_word[token] and (before | class_at(text, end, classes)[0]) & WORD:
            continue
        while tables.lstrip[token] and before & SPACE and start > taken:
            start = previous
            before, previous = _class_before(text, start, classes)
        start = max(start, taken)
        taken = max(start, skip_while(text, end, classes, SPACE) if tables.rstrip[token] else end)
        if count < len(found):
            found[count, 0], found[count, 1], found[count, 2] = token, start, taken
        count += 1
    return count
