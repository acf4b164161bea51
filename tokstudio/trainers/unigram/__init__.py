"""Unigram (Kudo, 2018): start from too many pieces, and prune those whose removal raises the loss least.

Each piece has a probability, and encoding takes the most probable segmentation.

>>> from tokstudio import train
>>> words = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
>>> train(words, "unigram", 16, textbook=True).encode("unhug").pieces
['un', 'hug']
"""

import dataclasses
from dataclasses import dataclass

from tokstudio.tokenizer.normalizers import METASPACE, Normalizer
from tokstudio.tokenizer.pre_tokenizers import PreTokenizer, WhitespaceSplit
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.alphabet import choose_characters
from tokstudio.trainers.history import History, TrainingProgress, falling_curve
from tokstudio.trainers.metaspace import LONGEST_PIECE, SpaceMarkedOptions, starting_vocabulary
from tokstudio.trainers.options import MAX_PIECE_LENGTH, Kind, Option, Options, require_brackets
from tokstudio.trainers.unigram.em_pruner import EmPruner
from tokstudio.trainers.unigram.history import UnigramHistory
from tokstudio.trainers.unigram.pruner import Pruner, Round
from tokstudio.trainers.unigram.textbook import TextbookPruner
from tokstudio.utils.errors import TokstudioError, phrase
from tokstudio.utils.progress import Stage, Work

LONGEST_ALLOWED = 128
"""The limit of `max_piece_length`. Training time grows with it, as every substring is a candidate."""

_TEXTBOOK = Option(
    Kind.SWITCH,
    phrase("Textbook form"),
    phrase("The form that can be followed by hand, for small corpora: plain counts, and one piece a step."),
)
_SPACE_MARK = Option(
    Kind.SWITCH,
    phrase("▁ in the textbook form too"),
    phrase("The textbook form splits at white space, unless this keeps spaces as ▁."),
)


@dataclass(frozen=True, kw_only=True)
class UnigramOptions(SpaceMarkedOptions):
    max_piece_length: int = dataclasses.replace(MAX_PIECE_LENGTH, unset=None).default(LONGEST_PIECE)
    textbook: bool = _TEXTBOOK.default(False)
    space_mark: bool = _SPACE_MARK.default(False)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_brackets(self.special_tokens)
        if self.max_piece_length > LONGEST_ALLOWED:
            raise TokstudioError(
                "Unigram's longest piece is at most {most} characters.", most=LONGEST_ALLOWED
            )

    @property
    def marks_spaces(self) -> bool:
        return self.space_mark or not self.textbook

    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]:
        return super().pre_tokenizers() if self.marks_spaces else (WhitespaceSplit(),)

    def normalizers(self) -> tuple[Normalizer, ...]:
        return super().normalizers() if self.marks_spaces else Options.normalizers(self)


def train(words: WordCounts, options: UnigramOptions, goal: Goal) -> Work[History]:
    base_vocabulary = _textbook_vocabulary if options.textbook else starting_vocabulary
    start, left_out = base_vocabulary(words, options, goal)
    size = goal.size_from(len(start), has_coverage=True)
    learned = size - len(start)
    pruner: Pruner
    if options.textbook:
        pruner = TextbookPruner(words, start, options.max_piece_length)
    else:
        pruner = yield from EmPruner.seeded(
            words, start, options.min_frequency, options.max_piece_length, learned
        )
    rounds: list[Round] = []
    sizes = [len(start) + pruner.removable]
    while True:
        for _ in pruner.estimate():
            yield TrainingProgress(
                Stage.TRAINING, *pruner.progress_towards(learned), growth=falling_curve(sizes)
            )
        rounds.append(pruner.round())
        if pruner.removable <= learned:
            return UnigramHistory(
                words, start, pruner.pool, rounds, sizes[-1], sizes[0] < size, left_out, pruner
            )
        pruner.drop_cheapest(learned)
        sizes = [*sizes, len(start) + pruner.removable]


def _textbook_vocabulary(words: WordCounts, options: UnigramOptions, goal: Goal) -> tuple[Vocabulary, int]:
    characters = choose_characters(words, options.character_coverage, goal, len(options.special_tokens))
    alphabet = [character.replace(" ", METASPACE) for character in characters.all]
    notation = Notation.METASPACE if options.space_mark else Notation.PLAIN
    return Vocabulary.of(alphabet, notation, options.special_tokens), characters.left_out


ALGORITHM = Algorithm(
    "unigram",
    phrase("Unigram"),
    phrase("Prunes a large set of pieces by their probabilities, and takes the most probable segmentation."),
    UnigramOptions,
    train,
    has_merges=False,
)
