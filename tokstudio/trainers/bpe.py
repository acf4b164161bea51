"""Byte-pair encoding (Sennrich et al., 2016): merge the most frequent pair of symbols, repeatedly.

A word starts as its characters, followed by the end-of-word mark </w>.

>>> from tokstudio import train
>>> train({"low": 5, "lower": 2, "newest": 6, "widest": 3}, "bpe", merges=3).merges
[('e', 's'), ('es', 't'), ('est', '</w>')]
"""

from dataclasses import dataclass

from tokstudio.tokenizer.pre_tokenizers import PreTokenizer
from tokstudio.tokenizer.vocabulary import END_MARK, Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.alphabet import choose_characters
from tokstudio.trainers.history import History
from tokstudio.trainers.merging.learning import MergeOptions, learn_merges
from tokstudio.trainers.options import (
    CHARACTER_COVERAGE,
    SPACED_SPLITS,
    Kind,
    Option,
    spaced_split,
    split_option,
)
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work

_END_MARK = Option(Kind.SWITCH, phrase("End mark"), phrase("End each word with the symbol </w>."))


@dataclass(frozen=True, kw_only=True)
class BpeOptions(MergeOptions):
    character_coverage: float | None = CHARACTER_COVERAGE.default(None)
    split: str = split_option(SPACED_SPLITS).default("whitespace")
    end_mark: bool = _END_MARK.default(True)

    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]:
        return spaced_split(self.split)


def train(words: WordCounts, options: BpeOptions, goal: Goal) -> Work[History]:
    marks, notation = ([END_MARK], Notation.END_MARK) if options.end_mark else ([], Notation.PLAIN)
    reserved = len(options.special_tokens) + len(marks)
    characters = choose_characters(words, options.character_coverage, goal, reserved)
    start = Vocabulary.of([*characters.all, *marks], notation, options.special_tokens)
    size = goal.size_from(len(start), has_coverage=True)
    return learn_merges(words, start, options, size, characters.left_out)


ALGORITHM = Algorithm(
    "bpe",
    phrase("Classic BPE"),
    phrase("Merges the most frequent pair of characters, in words split at white space."),
    BpeOptions,
    train,
)
