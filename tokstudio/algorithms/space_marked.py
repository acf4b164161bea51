"""What the SentencePiece kinds share: spaces become ▁, and unknown characters fall back to their bytes."""

from dataclasses import dataclass
from typing import ClassVar

from tokstudio.algorithms.algorithm import Goal
from tokstudio.algorithms.characters import choose_characters
from tokstudio.algorithms.options import CHARACTER_COVERAGE, SPECIAL_TOKENS, Options
from tokstudio.core.normalizing import SPACE_MARK, Normalizer
from tokstudio.core.pretokenizer import Pretokenizer
from tokstudio.core.splitting import Splitter
from tokstudio.core.vocabulary import BYTE_PIECES, Notation, Vocabulary
from tokstudio.core.word_counts import WordCounts

LONGEST_PIECE = 16


@dataclass(frozen=True, kw_only=True)
class SpaceMarkedOptions(Options):
    unknown_token: ClassVar[str] = "<unk>"

    special_tokens: tuple[str, ...] = SPECIAL_TOKENS.default(("<unk>",))
    character_coverage: float | None = CHARACTER_COVERAGE.default(None)

    def splitter(self) -> Splitter:
        return Splitter("sentencepiece")

    def pretokenizer(self) -> Pretokenizer:
        return Pretokenizer(self.splitter(), Normalizer(self.normalization, self.lowercase, space_mark=True))


def starting_vocabulary(words: WordCounts, options: SpaceMarkedOptions, goal: Goal) -> tuple[Vocabulary, int]:
    """Special tokens, bytes and characters; and the number of characters that were left out."""
    reserved = len(options.special_tokens) + len(BYTE_PIECES)
    characters = choose_characters(words, options.character_coverage, goal, reserved)
    # The mark is kept however rare, or the libraries would spell it in bytes. sentencepiece takes no NUL.
    alphabet = [SPACE_MARK, *(character for character in characters.all if character not in " \0")]
    left_out = max(0, characters.left_out - (" " not in characters.all))
    return Vocabulary.of([*BYTE_PIECES, *alphabet], Notation.SPACE_MARK, options.special_tokens), left_out
