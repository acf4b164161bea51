"""BPE as SentencePiece does it, and as LLaMA 2 and Mistral use it."""

from dataclasses import dataclass

from tokstudio.algorithms.algorithm import Algorithm, Goal
from tokstudio.algorithms.merging.learning import MergeOptions, learn_merges
from tokstudio.algorithms.options import MAX_PIECE_LENGTH
from tokstudio.algorithms.space_marked import LONGEST_PIECE, SpaceMarkedOptions, starting_vocabulary
from tokstudio.core.errors import phrase
from tokstudio.core.history import History
from tokstudio.core.word_counts import WordCounts
from tokstudio.core.work import Work


@dataclass(frozen=True, kw_only=True)
class SentencePieceBpeOptions(SpaceMarkedOptions, MergeOptions):
    max_piece_length: int | None = MAX_PIECE_LENGTH.default(LONGEST_PIECE)


def train(words: WordCounts, options: SentencePieceBpeOptions, goal: Goal) -> Work[History]:
    start, left_out = starting_vocabulary(words, options, goal)
    return learn_merges(words, start, options, goal.size_from(len(start), has_coverage=True), left_out)


ALGORITHM = Algorithm(
    "sentencepiece-bpe",
    phrase("SentencePiece BPE"),
    phrase("Merges the most frequent pair of characters, with spaces kept as ▁ and bytes to fall back on."),
    SentencePieceBpeOptions,
    train,
)
