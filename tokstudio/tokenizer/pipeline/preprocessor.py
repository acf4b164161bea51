"""From text to words: normalization, then pre-tokenization. Training and encoding share it."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from tokstudio.kernels.text.normalizing import (
    JOIN_SPACES,
    KEEP_SPACES,
    NO_PREFIX,
    PREFIX_ALWAYS,
    PREFIX_AT_TEXT_START,
    PREFIX_IF_MISSING,
    REPLACE_WHITE_SPACE,
    SpaceRules,
)
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.normalizers import (
    METASPACE,
    METASPACE_NORMALIZERS,
    BertNormalizer,
    CharacterNormalizer,
    Normalizer,
    SentencePieceNormalizer,
)
from tokstudio.tokenizer.patterns import DIGIT_RULES, GPT_PATTERNS, from_tiktoken_dialect, pattern_name
from tokstudio.tokenizer.pipeline.dictionary import DictionaryScanner
from tokstudio.tokenizer.pipeline.normalizing import Alignment, cluster_normalizer, with_space_rules
from tokstudio.tokenizer.pipeline.scanners import (
    CompiledScanner,
    LibraryScanner,
    PhraseScanner,
    PieceBoundaryScanner,
    Scanner,
)
from tokstudio.tokenizer.pre_tokenizers import (
    PHRASE_SPLIT,
    BertPreTokenizer,
    ByteLevel,
    DictionarySplit,
    Metaspace,
    PreTokenizer,
    Split,
    TiktokenSplit,
    WhitespaceSplit,
)
from tokstudio.tokenizer.stages import Opaque, Pattern
from tokstudio.utils.cached import Cached

_PREFIXES = {"always": PREFIX_IF_MISSING, "first": PREFIX_AT_TEXT_START, "never": NO_PREFIX}
_ONLY_SPLITTING = ("Whitespace", "Punctuation", "CharDelimiterSplit", "UnicodeScripts", "FixedLength")


class _Plan(NamedTuple):
    """How the kernels run the stages."""

    characters: tuple[Normalizer, ...]
    spaces: SpaceRules
    scanner: Scanner | None
    """None if the stages leave each document one word."""
    has_all_normalizers: bool
    has_all_pre_tokenizers: bool


@dataclass(frozen=True)
class Preprocessor(Cached):
    normalizers: tuple[Normalizer, ...] = ()
    pre_tokenizers: tuple[PreTokenizer, ...] = ()
    needs_normalized_text: bool = False
    """Whether added tokens are looked for in the normalized text, so that no normalizer can be skipped."""

    @functools.cached_property
    def plan(self) -> _Plan:
        characters, spaces, others = _divide_normalizers(self.normalizers)
        last = characters[-1] if characters else None
        if (
            isinstance(last, BertNormalizer)
            and last.handle_chinese_chars
            and self.pre_tokenizers == (BertPreTokenizer(),)
            and not self.needs_normalized_text
        ):
            # The scanner sets Chinese characters apart, so no spaces need to be put around them.
            rest = msgspec.structs.replace(last, handle_chinese_chars=False)
            characters = characters[:-1] if rest == BertNormalizer() else (*characters[:-1], rest)
            return _Plan(characters, spaces, CompiledScanner("bert"), not others, spaces == SpaceRules())
        spaces, scanner, is_whole = _plan_pre_tokenizers(self.pre_tokenizers, spaces)
        if spaces.runs != KEEP_SPACES:
            # A ▁ of the text's own would not count as a space in a run.
            is_whole &= bool(characters) and cluster_normalizer(characters).normalize(METASPACE) == " "
        return _Plan(characters, spaces, scanner, not others, is_whole)

    @property
    def runs_on_kernels(self) -> bool:
        """If not, the words are only close to the library's."""
        return self.plan.has_all_normalizers and self.plan.has_all_pre_tokenizers

    def open_number_start(self, text: bytes) -> int:
        return self.plan.scanner.open_number_start(text) if self.plan.scanner else len(text)

    def words(self, chunks: Iterable[bytes]) -> Iterator[Words]:
        """Batches of words, whose texts add up to the normalized text."""
        return self.pre_tokenize(self.normalize(chunks))

    def normalize(self, chunks: Iterable[bytes], alignment: Alignment | None = None) -> Iterable[bytes]:
        characters = self.plan.characters
        return cluster_normalizer(characters).stream(chunks, alignment) if characters else chunks

    def pre_tokenize(
        self,
        chunks: Iterable[bytes],
        alignment: Alignment | None = None,
        continues: bool = False,
        scanner: Scanner | None = None,
    ) -> Iterator[Words]:
        """`scanner` divides documents that no pre-tokenizer splits."""
        if self.plan.spaces != SpaceRules():
            chunks = with_space_rules(self.plan.spaces, chunks, alignment, continues)
        return (self.plan.scanner or scanner or PieceBoundaryScanner()).stream(chunks)


def _divide_normalizers(
    normalizers: tuple[Normalizer, ...],
) -> tuple[tuple[Normalizer, ...], SpaceRules, tuple[Normalizer, ...]]:
    """Into those for characters, the rules for spaces, and those that the kernels lack."""
    match normalizers:
        case [SentencePieceNormalizer(table, prefix, removes_spaces)] if removes_spaces or not table:
            rules = SpaceRules(
                True, PREFIX_ALWAYS if prefix else NO_PREFIX, JOIN_SPACES if removes_spaces else KEEP_SPACES
            )
            return normalizers if table else (), rules, ()
    characters = tuple(itertools.takewhile(lambda each: isinstance(each, CharacterNormalizer), normalizers))
    others = normalizers[len(characters) :]
    if others in (METASPACE_NORMALIZERS, METASPACE_NORMALIZERS[::-1], METASPACE_NORMALIZERS[1:]):
        return characters, SpaceRules(True, PREFIX_ALWAYS if len(others) > 1 else NO_PREFIX), ()
    return characters, SpaceRules(), others


def _plan_pre_tokenizers(
    stages: tuple[PreTokenizer, ...], spaces: SpaceRules
) -> tuple[SpaceRules, Scanner | None, bool]:
    """The rules for spaces, the scanner, and whether these two do all that the stages do."""
    if not stages:
        return spaces, None, True
    if spaces.has_metaspace:
        # Any other pre-tokenizer would look for ▁ where the pipeline has a space.
        return spaces, CompiledScanner("sentencepiece"), stages == (Split.by("sentencepiece"),)
    match stages:
        case [Metaspace("▁", scheme, splits)]:
            return SpaceRules(True, _PREFIXES[scheme]), CompiledScanner("metaspace") if splits else None, True
        case [WhitespaceSplit(), Metaspace("▁", "always", True)]:
            return SpaceRules(True, PREFIX_ALWAYS, REPLACE_WHITE_SPACE), CompiledScanner("metaspace"), True
        case [ByteLevel(add_prefix_space=True, use_regex=splits)]:
            return SpaceRules(prefix=PREFIX_IF_MISSING), CompiledScanner("gpt-2") if splits else None, True
        case [*earlier, ByteLevel(add_prefix_space=False, use_regex=splits)]:
            stages = (*earlier, Split.by("gpt-2")) if splits else tuple(earlier)
    only_split = all(
        each.type_name in _ONLY_SPLITTING
        if isinstance(each, Opaque)
        else not isinstance(each, ByteLevel | Metaspace)
        for each in stages
    )
    return spaces, _scanner_for(stages), only_split


def _scanner_for(stages: tuple[PreTokenizer, ...]) -> Scanner | None:
    match stages:
        case []:
            return None
        case [WhitespaceSplit()]:
            return CompiledScanner("whitespace")
        case [BertPreTokenizer()]:
            return CompiledScanner("bert-no-cjk")
        case [split] if split == PHRASE_SPLIT:
            return PhraseScanner()
        case [DictionarySplit()]:
            return DictionaryScanner()
        case [TiktokenSplit(regex)]:
            return LibraryScanner(
                (Split(Pattern(from_tiktoken_dialect(regex)), "Removed", True),), must_match_all=True
            )
        case [Split() as split] if (name := split_name(split)) and name != "sentencepiece":
            return CompiledScanner(name)
        case [WhitespaceSplit(), Split() as split] if (name := split_name(split)) and name in GPT_PATTERNS:
            return CompiledScanner(name, between_spaces=True)
        case _ if stages == (Split.by(DIGIT_RULES["single"]), Split.by("gpt-2")):
            return CompiledScanner("gpt-2/single")
    return LibraryScanner(stages)


def split_name(split: Split) -> str | None:
    """The name of the well-known pattern whose matches this keeps, if it keeps nothing else."""
    name = pattern_name(split.pattern.regex or "")
    keeps_matches = (split.behavior, split.invert) == ("Removed", True)
    return name if keeps_matches or (split.behavior == "Isolated" and name != "punctuation") else None
