"""A prefix tree of pieces, with a character on each edge."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.int_map import ABSENT, empty_map, look_up, row_for
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import BoolArray, ByteArray, Int32Array, Int64Array, as_array
from tokstudio.utils.utf8 import FIRST_NON_TEXT_BYTE, count_characters

ROOT = 0
_CODE_POINT_BITS = 21


class Trie(NamedTuple):
    edges: Int64Array
    ids: Int32Array
    """Of the piece that ends at each node, or ABSENT."""

    @classmethod
    def of(cls, pieces: Words, ids: Int32Array) -> "Trie":
        most_nodes = count_characters(pieces.text.data) + 1
        trie = cls(empty_map(most_nodes), np.full(most_nodes, ABSENT, np.int32))
        _insert(trie, pieces, ids)
        return trie

    def node_of(self, prefix: str) -> int:
        """ABSENT if no piece starts with it."""
        return _walk(self, as_array(prefix.encode()))

    def longest_match(self, usable: BoolArray, node: int, text: bytes, position: int) -> tuple[int, int]:
        return _match_once(self, usable, node, as_array(text), position)


@helper
def child(trie: Trie, node: int, code_point: int) -> int:
    return look_up(trie.edges, node << _CODE_POINT_BITS | code_point)


@kernel
def _walk(trie: Trie, text: ByteArray) -> int:
    node = position = 0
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
        if node != ABSENT and trie.ids[node] != ABSENT and usable[trie.ids[node]]:
            found, found_end = int(trie.ids[node]), position
    return found, found_end


@kernel
def _match_once(trie: Trie, usable: BoolArray, node: int, text: ByteArray, position: int) -> tuple[int, int]:
    return longest_match(trie, usable, node, text, position, len(text))


@kernel
def _insert(trie: Trie, pieces: Words, ids: Int32Array) -> None:
    nodes = ROOT + 1
    for piece in range(len(ids)):
        node, position = ROOT, int(pieces.spans[piece, 0])
        while position < pieces.spans[piece, 1]:
            code_point, position = read_character(pieces.text, position)
            key = node << _CODE_POINT_BITS | code_point
            row = row_for(trie.edges, key)
            if trie.edges[row, 0] == ABSENT:
                trie.edges[row, 0], trie.edges[row, 1] = key, nodes
                nodes += 1
            node = trie.edges[row, 1]
        trie.ids[node] = ids[piece]
