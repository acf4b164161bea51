"""WordPiece: from the start of a word, take the longest piece that fits, again and again."""

import dataclasses
import functools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.models.trie import ROOT, Trie
from tokstudio.kernels.models.word_tokens import NO_DROPOUT, Dropout, WordTokens
from tokstudio.kernels.models.wordpiece import WordPieceTables, match_words
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.vocabulary import CONTINUATION, Notation
from tokstudio.utils.arrays import BoolArray


@dataclass(frozen=True, eq=False)
class WordPiece(Model):
    continuing_subword_prefix: str = CONTINUATION
    max_input_chars_per_word: int = 100

    def encode(self, words: Words, dropout: Dropout = NO_DROPOUT) -> WordTokens:
        return self.encode_with(self.every_piece, words)

    def encode_with(self, usable: BoolArray, words: Words) -> WordTokens:
        """As a vocabulary of only the usable ids would."""
        tokens = WordTokens.room_for(words)
        return tokens.first(match_words(self._tables, usable, words, tokens))

    def matches(self, text: str, usable: BoolArray, continues: bool = False) -> Iterator[tuple[int, str]]:
        """The id and the text of each longest match, up to the first position where none fits."""
        word, position, tables = text.encode(), 0, self._tables
        while position < len(word):
            node = tables.continuation_node if continues or position else ROOT
            piece, end = tables.trie.longest_match(usable, node, word, position)
            if piece == ABSENT:
                return
            yield piece, word[position:end].decode()
            position = end

    @functools.cached_property
    def every_piece(self) -> BoolArray:
        return np.ones(len(self.vocabulary), np.bool_)

    @functools.cached_property
    def _tables(self) -> WordPieceTables:
        trie = Trie.of(*dataclasses.replace(self.vocabulary, notation=Notation.PLAIN).model_texts)
        node = trie.node_of(self.continuing_subword_prefix)
        return WordPieceTables(trie, node, self.vocabulary.unknown_id or 0, self.max_input_chars_per_word)
