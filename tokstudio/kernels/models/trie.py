"""A tree of pieces, a character to an edge, for finding every piece that starts at a place."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.int_map import ABSENT, empty_map, look_up, row_for
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.vocabulary import CONTINUATION, Notation, Vocabulary
from tokstudio.utils.arrays import Int32Array, Int64Array

ROOT, CONTINUATION_ROOT = 0, 1
_CODE_POINT_BITS = 21


class Trie(NamedTuple):
    edges: Int64Array
    ids: Int32Array
    """Of the piece that ends at each node, or ABSENT."""

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "Trie":
        """Leaves out the special tokens and fallback bytes, which no text matches."""
        mark = CONTINUATION if vocabulary.notation is Notation.CONTINUATION else None
        roots = np.array([bool(mark and piece.startswith(mark)) for piece in vocabulary.pieces], np.int32)
        roots[: vocabulary.first_ordinary_id] = ABSENT
        most_nodes = sum(map(len, vocabulary.pieces)) + 2
        trie = cls(empty_map(most_nodes), np.full(most_nodes, ABSENT, np.int32))
        _insert(trie, vocabulary.piece_bytes, roots)
        return trie


@helper
def child(trie: Trie, node: int, code_point: int) -> int:
    return look_up(trie.edges, node << _CODE_POINT_BITS | code_point)


@kernel
def _insert(trie: Trie, pieces: Words, roots: Int32Array) -> None:
    nodes = CONTINUATION_ROOT + 1
    for piece in range(len(roots)):
        node, position = int(roots[piece]), int(pieces.spans[piece, 0])
        if node == ABSENT:
            continue
        while position < pieces.spans[piece, 1]:
            code_point, position = read_character(pieces.text, position)
            key = node << _CODE_POINT_BITS | code_point
            row = row_for(trie.edges, key)
            if trie.edges[row, 0] == ABSENT:
                trie.edges[row, 0], trie.edges[row, 1] = key, nodes
                nodes += 1
            node = trie.edges[row, 1]
        trie.ids[node] = piece
