"""Character-level tokenization, as in Sutskever et al. (2011): each character is a token, even a space.

>>> from tokstudio import train
>>> train(["low lower"], "character", 7).encode("row low").pieces
['r', 'o', 'w', ' ', 'l', 'o', 'w']
"""

from dataclasses import dataclass

from tokstudio.tokenizer.pre_tokenizers import PreTokenizer, Split
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.alphabet import covering
from tokstudio.trainers.history import History
from tokstudio.trainers.options import CHARACTER_COVERAGE, MIN_FREQUENCY, Options
from tokstudio.trainers.ranking import by_frequency, keep_first
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work


@dataclass(frozen=True, kw_only=True)
class CharacterOptions(Options):
    min_frequency: int = MIN_FREQUENCY.default(1)
    character_coverage: float | None = CHARACTER_COVERAGE.default(None)

    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]:
        return (Split.by("character"),)


def train(words: WordCounts, options: CharacterOptions, goal: Goal) -> Work[History]:
    descending_counts = words.counts[(-words.counts).argsort()]
    order = by_frequency(words, options)[: covering(descending_counts, options.character_coverage or 1)]
    return keep_first(words, order, Notation.PLAIN, options, goal)


ALGORITHM = Algorithm(
    "character",
    phrase("Characters"),
    phrase("One token a character: a tiny vocabulary, and long sequences."),
    CharacterOptions,
    train,
    has_merges=False,
)
