"""WordPiece (Schuster and Nakajima, 2012), as in BERT: merge the pair that raises the likelihood most.

A piece that continues a word starts with ##. Encoding ignores the merges and takes the longest match.

>>> from tokstudio import train
>>> train(["low lower lowest"], "wordpiece", merges=3).encode("lowest").pieces
['lowe', '##s', '##t']
"""

import functools
from dataclasses import dataclass, field

import numpy as np

from tokstudio.kernels.training.merge_state import LIKELIHOOD, RATIO
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.normalizers import BertNormalizer, Normalizer
from tokstudio.tokenizer.pre_tokenizers import BertPreTokenizer, PreTokenizer
from tokstudio.tokenizer.vocabulary import CONTINUATION, Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.alphabet import choose_characters
from tokstudio.trainers.history import Curve, History
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.trainers.merging.learning import MergeOptions, learn_merges
from tokstudio.trainers.options import (
    CHARACTER_COVERAGE,
    SPECIAL_TOKENS,
    Kind,
    Option,
    require_brackets,
    split_option,
)
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work

_SCORINGS = {"likelihood": LIKELIHOOD, "ratio": RATIO}
_SCORE = Option(
    Kind.CHOICE,
    phrase("Score"),
    phrase("Rank pairs by their gain in likelihood, or by the tutorials' ratio, which favours rare words."),
    {"likelihood": phrase("Likelihood"), "ratio": phrase("Ratio")},
)
_SPLITS = {"bert": phrase("As BERT does"), "bert-no-cjk": phrase("Keeping CJK runs whole")}
_CURVE_STEPS = np.append(0, (4 * 1.4 ** np.arange(40)).round().astype(np.int64))
"""The numbers of merges to measure at. They are fixed, so that snapshots of a run share their counts."""


@dataclass(frozen=True, kw_only=True)
class WordPieceOptions(MergeOptions):
    special_tokens: tuple[str, ...] = SPECIAL_TOKENS.default(("[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]"))
    character_coverage: float | None = CHARACTER_COVERAGE.default(None)
    split: str = split_option(_SPLITS).default("bert")
    score: str = _SCORE.default("likelihood")

    def __post_init__(self) -> None:
        super().__post_init__()
        require_brackets(self.special_tokens)

    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]:
        return (BertPreTokenizer(),)

    def normalizers(self) -> tuple[Normalizer, ...]:
        return super().normalizers() + (BertNormalizer(handle_chinese_chars=True),) * (self.split == "bert")


@dataclass(frozen=True, eq=False)
class WordPieceHistory(MergeHistory):
    """Longest match segments words differently from the merges, so the token curves come from encoding."""

    corpus_tokens: dict[int, int] = field(default_factory=dict)
    """A cache of the corpus's token count at each vocabulary size."""

    def model_at(self, size: int) -> Model:
        return WordPiece(self.start.with_learned(self.learned[: size - self.smallest]))

    def corpus_curve(self) -> Work[Curve]:
        return self.token_curve(self.words)

    def token_curve(self, words: WordCounts) -> Work[Curve]:
        sizes = np.append(self.smallest + _CURVE_STEPS[len(self.learned) > _CURVE_STEPS], self.largest)
        known = self.corpus_tokens if words is self.words else {}
        for size in sizes.tolist():
            if size not in known:
                known[size] = yield from words.token_count(
                    functools.partial(self._largest_model.encode_with, np.arange(self.largest) < size)
                )
        return Curve(sizes, np.array([known[size] for size in sizes.tolist()]))

    @functools.cached_property
    def _largest_model(self) -> WordPiece:
        return WordPiece(self.start.with_learned(self.learned))


def train(words: WordCounts, options: WordPieceOptions, goal: Goal) -> Work[History]:
    specials = options.special_tokens
    characters = choose_characters(words, options.character_coverage, goal, len(specials), by_position=True)
    alphabet = [*characters.starting, *(CONTINUATION + character for character in characters.following)]
    start = Vocabulary.of(alphabet, Notation.CONTINUATION, specials)
    size = goal.size_from(len(start), has_coverage=True)
    make_history = functools.partial(WordPieceHistory, corpus_tokens={})
    return learn_merges(
        words, start, options, size, characters.left_out, _SCORINGS[options.score], make_history
    )


ALGORITHM = Algorithm(
    "wordpiece",
    phrase("WordPiece"),
    phrase("Merges the pair that raises the likelihood most, and encodes by longest match."),
    WordPieceOptions,
    train,
)
