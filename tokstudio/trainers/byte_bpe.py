"""Byte-level BPE (Radford et al., 2019), as in GPT-2 and GPT-4: BPE over the UTF-8 bytes of a text.

The alphabet is the 256 bytes, so no text is ever unknown. A space is written as Ġ.

>>> from tokstudio import train
>>> train(["low lower lowest"], "byte-bpe", merges=3).merges
[('l', 'o'), ('lo', 'w'), ('Ġ', 'low')]
"""

from dataclasses import dataclass
from typing import ClassVar

from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.patterns import named_pattern, with_digits
from tokstudio.tokenizer.pre_tokenizers import ByteLevel, PreTokenizer, Split
from tokstudio.tokenizer.stages import Pattern
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.history import History
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.trainers.merging.learning import MergeOptions, learn_merges
from tokstudio.trainers.options import NAMED_SPLITS, SPECIAL_TOKENS, Kind, Option, split_option
from tokstudio.utils.errors import TokstudioError, phrase
from tokstudio.utils.progress import Work

_DIGITS = Option(
    Kind.CHOICE,
    phrase("Digits"),
    phrase("How numbers are split: into single digits, or into threes from the left or from the right."),
    {"single": phrase("Single: 1 2 3 4"), "left": phrase("Left: 123 4"), "right": phrase("Right: 1 234")},
    unset=phrase("Automatic"),
)
WHOLE_CHARACTERS = Option(
    Kind.SWITCH,
    phrase("Whole characters"),
    phrase("Learn no piece that mixes part of one character with another character."),
)
_SPECIAL_TOKENS_FIRST = Option(
    Kind.SWITCH,
    phrase("Special tokens first"),
    phrase("Give the special tokens the first ids instead of the last, as tekken.json requires."),
)


@dataclass(frozen=True, kw_only=True)
class ByteLevelOptions(MergeOptions):
    """The options of every algorithm that starts from the 256 bytes."""

    unknown_token: ClassVar[None] = None

    special_tokens: tuple[str, ...] = SPECIAL_TOKENS.default(())
    special_tokens_first: bool = _SPECIAL_TOKENS_FIRST.default(False)

    def starting_vocabulary(self) -> Vocabulary:
        return Vocabulary.of(BYTE_LETTERS, Notation.BYTES, self.special_tokens, self.special_tokens_first)


@dataclass(frozen=True, kw_only=True)
class ByteBpeOptions(ByteLevelOptions):
    split: str = split_option(NAMED_SPLITS, Kind.CHOICE_OR_PATTERN).default("gpt-4")
    digits: str | None = _DIGITS.default(None)
    whole_characters: bool = WHOLE_CHARACTERS.default(False)

    def __post_init__(self) -> None:
        if isinstance(self.split, str):
            object.__setattr__(self, "split", named_pattern(self.split) or self.split)
        super().__post_init__()

    def constrained(self, base: BaseVocabulary) -> BaseVocabulary:
        return base.with_whole_characters() if self.whole_characters else base

    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]:
        if self.split in NAMED_SPLITS:
            return Split.by(with_digits(self.split, self.digits)), ByteLevel()
        if self.digits:
            raise TokstudioError(
                "A rule for digits works only with a named split. Leave it unset, and write the rule into "
                "your own pattern."
            )
        return Split(Pattern(self.split)), ByteLevel()


def train(words: WordCounts, options: ByteBpeOptions, goal: Goal) -> Work[History]:
    start = options.starting_vocabulary()
    return learn_merges(words, start, options, goal.size_from(len(start)))


ALGORITHM = Algorithm(
    "byte-bpe",
    phrase("Byte-level BPE"),
    phrase("Merges the most frequent pair of bytes. Any text decodes back exactly."),
    ByteBpeOptions,
    train,
)
