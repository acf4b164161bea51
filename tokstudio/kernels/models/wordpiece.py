"""WordPiece encoding: takes the longest piece that fits, again and again."""

from typing import NamedTuple

from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.jit import kernel
from tokstudio.kernels.models.trie import ROOT, Trie, longest_match
from tokstudio.kernels.models.word_tokens import WordTokens
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import BoolArray


class WordPieceTables(NamedTuple):
    trie: Trie
    continuation_node: int
    """The node of the prefix ##, where the search for all but a word's first piece starts."""
    unknown_id: int
    longest_word: int
    """In characters. A longer word is unknown."""


@kernel
def match_words(tables: WordPieceTables, usable: BoolArray, words: Words, tokens: WordTokens) -> int:
    free = 0
    for word in range(len(words.spans)):
        start, end = int(words.spans[word, 0]), int(words.spans[word, 1])
        characters = 0
        if end - start > tables.longest_word:
            for position in range(start, end):
                characters += words.text[position] & 0xC0 != 0x80
        first, position = free, start
        while position < end:
            piece = ABSENT
            if characters <= tables.longest_word:
                node = ROOT if position == start else tables.continuation_node
                piece, position = longest_match(tables.trie, usable, node, words.text, position, end)
            if piece == ABSENT:
                free, piece, position = first, tables.unknown_id, end
            tokens.ids[free] = piece
            tokens.ends[free] = position - start
            free += 1
        tokens.sizes[word] = free - first
    return free
