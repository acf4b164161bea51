"""Shared by SentencePiece BPE and Unigram: spaces become ▁, and unknown characters fall back to bytes."""

from dataclasses import dataclass
from typing import ClassVar

from tokstudio.tokenizer.normalizers import METASPACE, METASPACE_NORMALIZERS, Normalizer
from tokstudio.tokenizer.pre_tokenizers import PreTokenizer, Split
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.algorithm import Goal
from tokstudio.trainers.alphabet import choose_characters
from tokstudio.trainers.options import CHARACTER_COVERAGE, SPECIAL_TOKENS, Options

LONGEST_PIECE = 16


@dataclass(frozen=True, kw_only=True)
class SpaceMarkedOptions(Options):
    unknown_token: ClassVar[str] = "<unk>"

    special_tokens: tuple[str, ...] = SPECIAL_TOKENS.default(("<unk>",))
    character_coverage: float | None = CHARACTER_COVERAGE.default(None)

    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]:
        return (Split.by("sentencepiece"),)

    def normalizers(self) -> tuple[Normalizer, ...]:
        return (*super().normalizers(), *METASPACE_NORMALIZERS)


def starting_vocabulary(words: WordCounts, options: SpaceMarkedOptions, goal: Goal) -> tuple[Vocabulary, int]:
    """The base vocabulary (special tokens, bytes, characters), and the number of characters left out."""
    reserved = len(options.special_tokens) + len(BYTE_PIECES)
    characters = choose_characters(words, options.character_coverage, goal, reserved)
    # ▁ is kept however rare, or the libraries would encode it as bytes. sentencepiece rejects NUL.
    alphabet = [METASPACE, *(character for character in characters.all if character not in " \0")]
    left_out = max(0, characters.left_out - (" " not in characters.all))
    return Vocabulary.of([*BYTE_PIECES, *alphabet], Notation.METASPACE, options.special_tokens), left_out
