"""SentencePiece's BPE (Kudo and Richardson, 2018), as in LLaMA 2 and Mistral.

Spaces are kept as ▁ and merge like any character. A character outside the alphabet falls back to its
bytes.

>>> from tokstudio import train
>>> train(["low lower lowest"], "sentencepiece-bpe", merges=3).encode("low é").pieces
['▁low', '▁', '<0xC3>', '<0xA9>']
"""

from dataclasses import dataclass

from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.history import History
from tokstudio.trainers.merging.learning import MergeOptions, learn_merges
from tokstudio.trainers.metaspace import LONGEST_PIECE, SpaceMarkedOptions, starting_vocabulary
from tokstudio.trainers.options import MAX_PIECE_LENGTH
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work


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
