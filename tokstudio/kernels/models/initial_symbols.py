"""The symbols that a word is made of before any merge."""

from typing import NamedTuple

import numpy as np

from tokstudio.kernels.int_map import ABSENT, look_up, map_to_places
from tokstudio.kernels.jit import kernel
from tokstudio.kernels.models.word_tokens import WordTokens
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.vocabulary import CONTINUATION, END_MARK, Notation, Vocabulary
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.utf8 import CODE_POINTS


class Alphabet(NamedTuple):
    ids: Int64Array
    """Maps a code point to its id."""
    later_shift: int
    """Added to the code point of all but a word's first character, where those have ids of their own."""
    unknown_id: int
    first_byte_id: int
    """A character without an id falls back to these, unless it is ABSENT."""
    end_mark_id: int
    has_characters: bool

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "Alphabet":
        """The alphabet of a vocabulary that has learned nothing yet."""
        notation, pieces = vocabulary.notation, vocabulary.pieces
        if notation is Notation.BYTES:
            return cls(map_to_places(np.empty(0, np.int64)), 0, ABSENT, 0, ABSENT, False)
        return cls(
            map_to_places(np.array([_key(vocabulary, place) for place in range(len(pieces))], np.int64)),
            CODE_POINTS if notation is Notation.CONTINUATION else 0,
            ABSENT if vocabulary.unknown_id is None else vocabulary.unknown_id,
            ABSENT if vocabulary.first_byte_id is None else vocabulary.first_byte_id,
            pieces.index(END_MARK) if notation is Notation.END_MARK else ABSENT,
            True,
        )

    def spell(self, words: Words) -> WordTokens:
        cuts = WordTokens.room_for(words)
        return cuts.first(_spell(self, words, cuts))


def _key(vocabulary: Vocabulary, token_id: int) -> int:
    piece = vocabulary.pieces[token_id]
    if len(piece) == 1:
        return ord(vocabulary.bytes_of(token_id).decode())
    if vocabulary.notation is Notation.CONTINUATION and piece[:-1] == CONTINUATION:
        return CODE_POINTS + ord(piece[-1])
    return 2 * CODE_POINTS  # No character has this key.


@kernel
def _spell(alphabet: Alphabet, words: Words, cuts: WordTokens) -> int:
    free = 0
    for word in range(len(words.spans)):
        start, end = words.spans[word, 0], words.spans[word, 1]
        first, position = free, int(start)
        while position < end:
            symbol, after = ABSENT, position + 1
            if alphabet.has_characters:
                code_point, after = read_character(words.text, position)
                symbol = look_up(alphabet.ids, code_point + (alphabet.later_shift if position > start else 0))
            if symbol == ABSENT and alphabet.first_byte_id != ABSENT:
                for byte in range(position, after):
                    cuts.ids[free] = alphabet.first_byte_id + words.text[byte]
                    cuts.ends[free] = byte + 1 - start
                    free += 1
            else:
                cuts.ids[free] = alphabet.unknown_id if symbol == ABSENT else symbol
                cuts.ends[free] = after - start
                free += 1
            position = after
        if alphabet.end_mark_id != ABSENT:
            cuts.ids[free] = alphabet.end_mark_id
            cuts.ends[free] = end - start
            free += 1
        cuts.sizes[word] = free - first
    return free
