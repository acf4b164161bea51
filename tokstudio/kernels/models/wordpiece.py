"""WordPiece's rule: take the longest piece that fits, again and again."""

import functools
from dataclasses import dataclass
from typing import ClassVar

from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.models.trie import CONTINUATION_ROOT, ROOT, Trie, child
from tokstudio.kernels.models.word_tokens import Dropout, WordTokens
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.utils.arrays import ByteArray

LONGEST_WORD = 100
"""In characters. A longer word is unknown, as in BERT."""


@dataclass(frozen=True, eq=False)
class LongestMatch:
    has_dropout: ClassVar[bool] = False

    vocabulary: Vocabulary

    def cut(self, words: Words, noise: Dropout) -> WordTokens:
        return self.cut_with_first(len(self.vocabulary), words)

    def cut_with_first(self, size: int, words: Words) -> WordTokens:
        """As the first `size` pieces alone would cut."""
        cuts = WordTokens.room_for(words)
        return cuts.first(_match_words(self._trie, size, self.vocabulary.unknown_id or 0, words, cuts))

    @functools.cached_property
    def _trie(self) -> Trie:
        return Trie.of(self.vocabulary)


@helper
def _longest(trie: Trie, size: int, node: int, text: ByteArray, position: int, end: int) -> tuple[int, int]:
    """The id of the longest piece that starts here, and its end."""
    found, found_end = ABSENT, position
    while position < end:
        code_point, position = read_character(text, position)
        node = child(trie, node, code_point)
        if node == ABSENT:
            break
        if ABSENT < trie.ids[node] < size:
            found, found_end = trie.ids[node], position
    return found, found_end


@kernel
def _match_words(trie: Trie, size: int, unknown_id: int, words: Words, cuts: WordTokens) -> int:
    free = 0
    for word in range(len(words.spans)):
        start, end = int(words.spans[word, 0]), int(words.spans[word, 1])
        characters = 0
        if end - start > LONGEST_WORD:
            for position in range(start, end):
                characters += words.text[position] & 0xC0 != 0x80
        first, position = free, start
        while position < end:
            piece = ABSENT
            if characters <= LONGEST_WORD:
                root = ROOT if position == start else CONTINUATION_ROOT
                piece, position = _longest(trie, size, root, words.text, position, end)
            if piece == ABSENT:
                free, piece, position = first, unknown_id, end
            cuts.ids[free] = piece
            cuts.ends[free] = position - start
            free += 1
        cuts.sizes[word] = free - first
    return free
