"""When to point to the multilingual split, which keeps combining marks with their letters."""

from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.byte_bpe import ByteBpeOptions
from tokstudio.trainers.options import Options

_BREAKING_AT_MARKS = ("gpt-2", "gpt-4", "qwen")
_MANY_MARKS = 0.02
"""Hindi has about 0.4, so this is a corpus with one letter in twenty from such a script."""


def breaks_many_words(options: Options, words: WordCounts) -> bool:
    """Whether the split cuts words at combining marks, and the corpus has many."""
    return (
        isinstance(options, ByteBpeOptions)
        and options.split in _BREAKING_AT_MARKS
        and words.mark_share >= _MANY_MARKS
    )
