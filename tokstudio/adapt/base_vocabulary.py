"""An existing BPE tokenizer as the start of further merges."""

import functools
import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import regex

from tokstudio.adapt.scripts import Characters
from tokstudio.formats.sentencepiece import training_limits
from tokstudio.kernels.int_map import ABSENT
from tokstudio.tokenizer.byte_letters import to_byte_letters
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.model import ids_of
from tokstudio.tokenizer.normalizers import METASPACE, METASPACE_NORMALIZERS
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pre_tokenizers import Split
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, BYTE_PIECES, Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.alphabet import character_counts
from tokstudio.trainers.merging.base_vocabulary import ANY, BaseVocabulary
from tokstudio.utils.errors import Message, Obstacle

_SCRIPTS = ("Latin", "Hangul", "Cyrillic", "Greek", "Arabic", "Hebrew", "Devanagari", "Thai")
_SCRIPT = regex.compile(
    "|".join([r"([\p{Han}\p{Hiragana}\p{Katakana}ー])", *(rf"(\p{{{name}}})" for name in _SCRIPTS)])
)
_LENGTH_IN_SCRIPT = -64


class ExtensionConstraints(NamedTuple):
    """How the corpus is split for a tokenizer, and the rules that its new pieces keep to."""

    model: BPE
    preprocessor: Preprocessor
    scripts: Characters | None
    """If given, each new piece needs one of these."""
    longest_piece: int | None = None
    splits_scripts: bool = False
    splits_digits: bool = False


def why_not_extend(spec: TokenizerSpec) -> Obstacle | None:
    model, notation = spec.model, spec.vocabulary.notation
    if not (
        isinstance(model, BPE)
        and (notation is Notation.BYTES or (notation is Notation.METASPACE and model.byte_fallback))
        and not (model.continuing_subword_prefix or model.end_of_word_suffix)
    ):
        reason = Message(
            "Only byte-level BPE, and SentencePiece BPE that falls back to bytes, can be extended. This "
            "tokenizer is neither, but it may be shrunk."
        )
        return Obstacle(Message("only for BPE with bytes"), reason)
    if not Preprocessor(spec.normalizers, spec.pre_tokenizers).plan.has_all_normalizers:
        reason = Message(
            "This tokenizer normalizes text by rules of its own, which training cannot follow. It cannot "
            "be extended."
        )
        return Obstacle(Message("it has its own normalizer"), reason)
    if notation is Notation.METASPACE and ABSENT in ids_of(spec.vocabulary, BYTE_PIECES):
        reason = Message("This tokenizer lacks some of the 256 bytes, so it cannot be extended.")
        return Obstacle(Message("it lacks some bytes"), reason)
    return None


def extension_constraints(spec: TokenizerSpec, scripts: tuple[str, ...] = ()) -> ExtensionConstraints:
    """Raises where the tokenizer cannot be extended."""
    if obstacle := why_not_extend(spec):
        raise obstacle.error()
    model, notation = spec.model, spec.vocabulary.notation
    assert isinstance(model, BPE)
    preprocessor = Preprocessor(spec.normalizers, spec.pre_tokenizers)
    characters = Characters.of(scripts) if scripts else None
    if notation is Notation.BYTES:
        return ExtensionConstraints(model, preprocessor, characters, 1 if scripts else None)
    normalizers = spec.normalizers + METASPACE_NORMALIZERS * (
        not Preprocessor(spec.normalizers).plan.spaces.has_metaspace
    )
    # A tokenizer.json does not say how it was trained, so SentencePiece's defaults hold.
    splits_digits = not any(
        re.search(r"\d\d", piece) for piece in spec.vocabulary.ordinary_ids.keys() - BYTE_PIECES
    )
    limits = training_limits(spec) or (16, True, splits_digits)
    return ExtensionConstraints(
        model, Preprocessor(normalizers, (Split.by("sentencepiece"),)), characters, *limits
    )


def missing_symbols(constraints: ExtensionConstraints, words: WordCounts) -> Counter[str]:
    """Counts of the bytes that a byte-level model lacks, or of the characters that fall back to bytes."""
    vocabulary, scripts = constraints.model.vocabulary, constraints.scripts
    counts, known = character_counts(words).sum(axis=0), set(vocabulary.pieces)
    seen = {chr(code): int(counts[code]) for code in np.flatnonzero(counts).tolist()}
    missing = Counter[str]()
    for character, count in seen.items():
        if vocabulary.notation is Notation.BYTES:
            for letter in to_byte_letters(character.encode()):
                missing[letter] += count
        elif not character.isascii() and (not scripts or scripts.occur_in(character)):
            missing[character] = count
    return Counter({symbol: count for symbol, count in missing.items() if symbol not in known})


def base_vocabulary_of(constraints: ExtensionConstraints, words: WordCounts) -> BaseVocabulary:
    """The bytes or characters that the model lacks become symbols after its own pieces."""
    model, scripts = constraints.model, constraints.scripts
    if symbols := list(missing_symbols(constraints, words)):
        model = model.with_pieces(symbols, [()] * len(symbols))
    pieces, notation = model.vocabulary.pieces, model.vocabulary.notation
    lengths = np.fromiter(map(len, pieces), np.int32)
    if notation is Notation.BYTES:
        edges = np.full((len(pieces), 2), ANY, np.int32)
        if scripts:
            # Lengths add up and are limited to 1, so a merge needs a part that is in the scripts. Edges
            # cannot say that, as the last byte of a character does not tell its script.
            is_inside = [scripts.may_be_in(notation.bytes_of(piece)) for piece in pieces]
            lengths = np.where(is_inside, _LENGTH_IN_SCRIPT, 1).astype(np.int32)
    else:
        edges = np.array([_edges_of(piece, constraints) for piece in pieces], np.int32)
    return BaseVocabulary(Vocabulary(pieces, notation), model.encode, lengths, edges)


def _edges_of(piece: str, constraints: ExtensionConstraints) -> tuple[int, int]:
    """As in SentencePiece's training, ▁ only ever starts a piece, and a run of them merges with nothing."""
    if not piece or BYTE_PIECE.fullmatch(piece) or piece.startswith(2 * METASPACE):
        return 0, 0
    left, right = (
        _bit_of(character, constraints.splits_scripts, constraints.splits_digits)
        for character in (piece[0], piece[-1])
    )
    is_outside = constraints.scripts and not constraints.scripts.occur_in(piece[0])
    return 0 if piece[0] == METASPACE or is_outside else left, ANY if piece == METASPACE else right


@functools.lru_cache(maxsize=1 << 16)
def _bit_of(character: str, splits_scripts: bool, splits_digits: bool) -> int:
    if splits_digits and character.isdecimal():
        return 0
    found = _SCRIPT.match(character) if splits_scripts else None
    return 1 << found.lastindex if found else ANY
