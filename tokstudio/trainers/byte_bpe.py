"""Byte-level BPE, as in GPT-2 and GPT-4: the alphabet is the 256 bytes, so nothing is ever unknown."""

from dataclasses import dataclass
from typing import ClassVar

from tokstudio.corpus.word_counts import WordCounts
from tokstudio.tokenizer.pre_tokenizers import PATTERNS, PatternSplitter, Splitter
from tokstudio.tokenizer.vocabulary import BYTE_LETTERS, Notation, Vocabulary
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.history import History
from tokstudio.trainers.merging.learning import MergeOptions, learn_merges
from tokstudio.trainers.options import SPECIAL_TOKENS, Kind, split_option
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work

_SPLITS = {"gpt-4": phrase("GPT-4's pattern"), "gpt-2": phrase("GPT-2's pattern")}


@dataclass(frozen=True, kw_only=True)
class ByteBpeOptions(MergeOptions):
    unknown_token: ClassVar[None] = None

    special_tokens: tuple[str, ...] = SPECIAL_TOKENS.default(())
    split: str = split_option(_SPLITS, Kind.CHOICE_OR_PATTERN).default("gpt-4")

    def splitter(self) -> Splitter:
        for name in _SPLITS:
            if self.split in (name, PATTERNS[name]):
                return Splitter(name)
        return PatternSplitter("pattern", self.split)


def train(words: WordCounts, options: ByteBpeOptions, goal: Goal) -> Work[History]:
    start = Vocabulary.of(BYTE_LETTERS, Notation.BYTES, options.special_tokens)
    return learn_merges(words, start, options, goal.size_from(len(start)))


ALGORITHM = Algorithm(
    "byte-bpe",
    phrase("Byte-level BPE"),
    phrase("Merges the most frequent pair of bytes. Gives any text back exactly."),
    ByteBpeOptions,
    train,
)
