"""A prefix tree of pieces, with a character on each edge."""

from typing import NamedTuple

from tokstudio.kernels.int_map import ABSENT, empty_map, row_for
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import BoolArray, ByteArray, Int32Array, Int64Array, as_array, unsigned
from tokstudio.utils.utf8 import FIRST_NON_TEXT_BYTE, count_characters

ROOT = 1 << 40
_CODE_POINT_BITS = 21


class Trie(NamedTuple):
    edges: Int64Array
    """Maps parent << 21 | code point to the id of the piece that ends at the child, or ABSENT. A node is the
    number of the row that leads to it, so each step reads one row."""

    @classmethod
    def of(cls, pieces: Words, ids: Int32Array) -> "Trie":
        for nodes in (2 * len(ids), count_characters(pieces.text.data)):
            if _insert(trie := cls(empty_map(nodes)), pieces, ids):
                break
        return trie

    def node_of(self, prefix: str) -> int:
        """ABSENT if no piece starts with it."""
        return _walk(self, as_array(prefix.encode()))

    def longest_match(self, usable: BoolArray, node: int, text: bytes, position: int) -> tuple[int, int]:
        return _match_once(self, usable, node, as_array(text), position)


@helper
def child(trie: Trie, node: int, code_point: int) -> int:
    row = row_for(trie.edges, node << _CODE_POINT_BITS | code_point)
    return ABSENT if trie.edges[unsigned(row), 0] == ABSENT else row


@helper
def piece_at(trie: Trie, node: int) -> int:
    return int(trie.edges[unsigned(node), 1])


@kernel
def _walk(trie: Trie, text: ByteArray) -> int:
    node, position = ROOT, 0
    while node != ABSENT and position < len(text):
        code_point, position = read_character(text, position)
        node = child(trie, node, code_point)
    return node


@helper
def longest_match(
    trie: Trie, usable: BoolArray, node: int, text: ByteArray, position: int, end: int
) -> tuple[int, int]:
    """The id and end of the longest usable piece that goes on from `node` with the text at `position`."""
    found, found_end = ABSENT, position
    while node != ABSENT and position < end and text[position] < FIRST_NON_TEXT_BYTE:
        code_point, position = read_character(text, position)
        node = child(trie, node, code_point)
        if node != ABSENT and piece_at(trie, node) != ABSENT and usable[piece_at(trie, node)]:
            found, found_end = piece_at(trie, node), position
    return found, found_end


@kernel
def _match_once(trie: Trie, usable: BoolArray, node: int, text: ByteArray, position: int) -> tuple[int, int]:
    return longest_match(trie, usable, node, text, position, len(text))


@kernel
def _insert(trie: Trie, pieces: Words, ids: Int32Array) -> bool:
    """Gives up where the table would be too full."""
    free = 5 * len(trie.edges) // 8
    for piece in range(len(ids)):
        node, position = ROOT, int(pieces.spans[piece, 0])
        while position < pieces.spans[piece, 1]:
            code_point, position = read_character(pieces.text, position)
            key = node << _CODE_POINT_BITS | code_point
            node = row_for(trie.edges, key)
            free -= trie.edges[node, 0] == ABSENT
            trie.edges[node, 0] = key
            if not free:
                return False
        if node != ROOT:
            trie.edges[node, 1] = ids[piece]
    return True
