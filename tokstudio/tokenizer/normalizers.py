"""Normalizers change the text before it is split. pipeline/normalizing.py runs them."""

from typing import TypeAlias

from tokstudio.tokenizer.stages import Component, Opaque, Pattern


class NFC(Component, frozen=True):
    pass


class NFD(Component, frozen=True):
    pass


class NFKC(Component, frozen=True):
    pass


class NFKD(Component, frozen=True):
    pass


class Lowercase(Component, frozen=True):
    pass


class StripAccents(Component, frozen=True):
    pass


class BertNormalizer(Component, frozen=True):
    clean_text: bool = False
    handle_chinese_chars: bool = False
    strip_accents: bool | None = False
    lowercase: bool = False


class Precompiled(Component, frozen=True):
    """SentencePiece's table of replacements, as the tokenizers library applies it: grapheme by grapheme."""

    precompiled_charsmap: bytes


class SentencePieceNormalizer(Component, frozen=True):
    """The same table as sentencepiece applies it, with its rules for spaces. Spaces then become ▁."""

    precompiled_charsmap: bytes
    add_dummy_prefix: bool
    remove_extra_whitespaces: bool


class Prepend(Component, frozen=True):
    prepend: str


class Replace(Component, frozen=True):
    pattern: Pattern
    content: str


CharacterNormalizer: TypeAlias = (
    NFC | NFD | NFKC | NFKD | Lowercase | StripAccents | BertNormalizer | Precompiled
)
"""These change a character with its marks in the same way wherever it stands."""
Normalizer: TypeAlias = CharacterNormalizer | SentencePieceNormalizer | Prepend | Replace | Opaque

FORMS: dict[str, Normalizer] = {"NFC": NFC(), "NFD": NFD(), "NFKC": NFKC(), "NFKD": NFKD()}
METASPACE = "▁"
METASPACE_NORMALIZERS = (Prepend(METASPACE), Replace(Pattern(string=" "), METASPACE))
"""SentencePiece's default. Unlike the Metaspace pre-tokenizer, it gives a leading space back."""
