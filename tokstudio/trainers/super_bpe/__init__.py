"""SuperBPE (Liu et al., 2025): byte-level BPE that goes on merging across spaces after a transition.

The first stage learns within words. The second keeps those merges, and learns on from whole phrases.

>>> from tokstudio import train
>>> train({"by the way": 5}, "super-bpe", 265, transition=0.992).merges[-2:]
[('by', 'Ġthe'), ('byĠthe', 'Ġway')]
"""

from dataclasses import dataclass

from tokstudio.kernels.training.merge_state import MergeSettings
from tokstudio.tokenizer.pre_tokenizers import PHRASE_SPLIT, ByteLevel, PreTokenizer
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.byte_bpe import WHOLE_CHARACTERS, ByteLevelOptions
from tokstudio.trainers.history import History, TrainingProgress
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.trainers.merging.learning import merging
from tokstudio.trainers.options import Kind, Option
from tokstudio.trainers.super_bpe.history import SuperBpeHistory, transition_size
from tokstudio.trainers.super_bpe.phrases import base_for_phrases, count_words
from tokstudio.utils.errors import Message, phrase
from tokstudio.utils.progress import Stage, Work

_TRANSITION = Option(
    Kind.SHARE,
    phrase("Transition"),
    phrase("The share of the size that is learned within words. Later merges may cross spaces."),
)
_FIXED_PATTERN = Message(
    "It splits by the fixed pattern of its paper, which takes digits in threes from the left. For another "
    "split or rule for digits, use byte-bpe."
)


@dataclass(frozen=True, kw_only=True)
class SuperBpeOptions(ByteLevelOptions):
    transition: float = _TRANSITION.default(0.9)
    whole_characters: bool = WHOLE_CHARACTERS.default(False)

    def constrained(self, base: BaseVocabulary) -> BaseVocabulary:
        return base.with_whole_characters() if self.whole_characters else base

    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]:
        return PHRASE_SPLIT, ByteLevel()

    def bytes_to_train(self, size: int) -> int:
        """The second stage holds tokens, which are fewer than bytes once the first has learned enough."""
        return 28 if self.transition * size >= 2000 else super().bytes_to_train(size)


def train(phrases: WordCounts, options: SuperBpeOptions, goal: Goal) -> Work[History]:
    start = options.starting_vocabulary()
    rules = MergeSettings(options.min_frequency, options.max_piece_length)
    size = goal.size_from(len(start))
    words = yield from count_words(phrases)
    merges = transition_size(options.transition, size, len(start)) - len(start)
    base = options.constrained(BaseVocabulary.of(start))
    within = yield from _stage(merging(words, base, rules, merges), phrases, None, size)
    if within.largest == size:
        return SuperBpeHistory.of(phrases, within)
    base = options.constrained(base_for_phrases(within, options.special_tokens_first))
    across = yield from _stage(merging(phrases, base, rules, size - within.largest), phrases, within, size)
    return SuperBpeHistory.of(phrases, within, across)


def _stage(
    work: Work[MergeHistory], phrases: WordCounts, within: MergeHistory | None, size: int
) -> Work[MergeHistory]:
    """Runs one stage, and reports its progress as that of the whole run."""
    history = SuperBpeHistory.of(phrases, within) if within else None
    while True:
        try:
            progress = next(work)
        except StopIteration as stop:
            result: MergeHistory = stop.value
            return result
        if isinstance(progress, TrainingProgress) and isinstance(so_far := progress.history, MergeHistory):
            history = SuperBpeHistory.of(phrases, *((within, so_far) if within else (so_far,)))
        yield TrainingProgress(Stage.TRAINING, history.largest, size, history) if history else progress


ALGORITHM = Algorithm(
    "super-bpe",
    phrase("SuperBPE"),
    phrase("Byte-level BPE whose last merges cross spaces, so that a token can hold several words."),
    SuperBpeOptions,
    train,
    refusals={"split": _FIXED_PATTERN, "digits": _FIXED_PATTERN},
)
