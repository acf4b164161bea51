"""Counts of characters, and of the pieces that merges use."""

from tokstudio.kernels.jit import kernel
from tokstudio.kernels.text.code_points import read_character
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import Int32Array, Int64Array


@kernel
def add_character_counts(words: Words, word_counts: Int64Array, counts: Int64Array) -> None:
    for word in range(len(word_counts)):
        position, row = int(words.spans[word, 0]), 0
        while position < words.spans[word, 1]:
            code_point, position = read_character(words.text, position)
            counts[row, code_point] += word_counts[word]
            row = 1


@kernel
def add_uses_as_parts(pairs: Int32Array, first_id: int, uses: Int64Array) -> None:
    for step in range(len(pairs) - 1, -1, -1):
        uses[pairs[step, 0]] += uses[first_id + step]
        uses[pairs[step, 1]] += uses[first_id + step]
