"""Splits words into bytes or characters: the symbols that BPE starts from."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.int_map import ABSENT, look_up
from tokstudio.kernels.jit import helper, kernel
from tokstudio.kernels.models.word_tokens import WordTokens
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import ByteArray, Int32Array, Int64Array


class Alphabet(NamedTuple):
    character_ids: Int64Array
    """Maps a code point to its id."""
    byte_ids: Int32Array
    """Of each byte, or ABSENT. Empty if a character never falls back to its bytes."""
    is_byte_level: bool
    continuation_shift: int
    """Added to the code point of all but a word's first character, where those have ids of their own."""
    unknown_id: int
    """Without one, a symbol that has no id is dropped, as the tokenizers library drops it."""
    fuses_unknown: bool
    end_of_word_id: int

    def split(self, words: Words, whole_ids: Int32Array | None = None) -> WordTokens:
        """A word that has an id in `whole_ids` stays one symbol."""
        tokens = WordTokens.room_for(words)
        return tokens.first(
            _split(self, words, np.empty(0, np.int32) if whole_ids is None else whole_ids, tokens)
        )


@helper
def _split_word(alphabet: Alphabet, word: ByteArray, tokens: WordTokens, first: int) -> int:
    free, position, dropped = first, 0, 0
    while position < len(word):
        if alphabet.is_byte_level:
            symbol, after = int(alphabet.byte_ids[word[position]]), position + 1
        else:
            code_point, after = read_character(word, position)
            symbol = look_up(
                alphabet.character_ids, code_point + alphabet.continuation_shift * (position > 0)
            )
            if symbol == ABSENT and len(alphabet.byte_ids):
                for byte in range(position, after - 1):
                    tokens.ids[free], tokens.ends[free] = alphabet.byte_ids[word[byte]], byte + 1
                    free += 1
                symbol = int(alphabet.byte_ids[word[after - 1]])
        if symbol == ABSENT:
            symbol = alphabet.unknown_id
            free -= alphabet.fuses_unknown and free > first and tokens.ids[free - 1] == symbol
        if symbol == ABSENT:
            dropped += after - position
        else:
            tokens.ids[free], tokens.ends[free] = symbol, after - dropped
            free += 1
        position = after
    return free


@kernel
def _split(alphabet: Alphabet, words: Words, whole_ids: Int32Array, tokens: WordTokens) -> int:
    free = 0
    for index in range(len(words.spans)):
        first, word = free, words.text[words.spans[index, 0] : words.spans[index, 1]]
        last = int(whole_ids[index]) if len(whole_ids) else ABSENT
        if last == ABSENT:
            free, last = _split_word(alphabet, word, tokens, free), alphabet.end_of_word_id
        if last != ABSENT:
            tokens.ids[free], tokens.ends[free] = last, len(word)
            free += 1
        tokens.sizes[index] = free - first
    return free
