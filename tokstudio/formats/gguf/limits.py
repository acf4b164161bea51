"""Which tokenizers llama.cpp runs with the same ids."""

import re

from tokstudio.formats.format import own_file
from tokstudio.formats.gguf.keys import FORMAT_NAME, TokenType, types_by_name
from tokstudio.formats.gguf.splits import SPLITS, patterns_of
from tokstudio.formats.huggingface.files import TokenizerJson
from tokstudio.formats.sentencepiece import SentencePieceModel
from tokstudio.formats.tiktoken import TiktokenRanks
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.normalizers import METASPACE_NORMALIZERS, SentencePieceNormalizer
from tokstudio.tokenizer.patterns import PATTERNS
from tokstudio.tokenizer.pre_tokenizers import Split
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.utils.errors import Message, joined

_AFTER_A_LINE_END = re.compile("[Ċč][^Ċč]+$")
"""Ċ and č are the byte letters of a line feed and a carriage return."""


def split_name_of(spec: TokenizerSpec) -> str | None:
    """The `pre` under which llama.cpp gives the ids of this byte-level BPE."""
    model, patterns = spec.model, patterns_of(spec.pre_tokenizers)
    assert isinstance(model, BPE)
    pieces = model.vocabulary.ordinary_ids
    # cl100k differs from gpt-4 only in keeping a line end in one word with the spaces that end the text.
    if patterns == (PATTERNS["cl100k"],) and not any(map(_AFTER_A_LINE_END.search, pieces)):
        patterns = (PATTERNS["gpt-4"],)
    names = [name for name, split in SPLITS.items() if split.patterns == patterns]
    for name in names:
        if SPLITS[name].ignore_merges == model.ignore_merges:
            return name
    # Looking a word up whole changes nothing where merging it gives the same piece.
    return names[0] if names and model.merges_reach(list(pieces)) else None


def why_not_gguf(spec: TokenizerSpec) -> Message | None:
    is_own = bool(own_file(spec, FORMAT_NAME)) and not isinstance(spec.model, WordPiece)
    if is_own or not (reason := _why_not_model(spec)):
        return _why_not_added(spec, may_strip=is_own)
    for other in (TokenizerJson(), SentencePieceModel(), TiktokenRanks()):
        if not other.why_not(spec):
            return joined(reason, Message("To keep this tokenizer, export it as {name}.", name=other.name))
    return reason


def _why_not_model(spec: TokenizerSpec) -> Message | None:
    model, notation = spec.model, spec.vocabulary.notation
    if isinstance(model, WordPiece):
        return Message(
            "llama.cpp gives other ids for WordPiece, as it has its own rules for case, accents and Korean. "
            "For GGUF, train with the algorithm byte-bpe."
        )
    if isinstance(model, Unigram):
        if _is_llama_cpps_unigram(spec, model):
            return None
        return Message(
            "llama.cpp gives other ids for this Unigram, as it has no byte fallback, and its own rules for "
            "spaces and ties. For GGUF, train with the algorithm sentencepiece-bpe."
        )
    is_bytes = notation is Notation.BYTES
    if not (
        isinstance(model, BPE)
        and model.runs_on_kernels
        and not spec.has_opaque_model
        and (is_bytes or (notation is Notation.METASPACE and model.byte_fallback and not model.ignore_merges))
    ):
        return Message(
            "llama.cpp would give other ids for this kind of model. For GGUF, train with the algorithm "
            "byte-bpe or sentencepiece-bpe."
        )
    if spec.normalizers not in (((),) if is_bytes else (METASPACE_NORMALIZERS, METASPACE_NORMALIZERS[1:])):
        return Message(
            "llama.cpp would not lower-case or normalize text as this tokenizer does. For GGUF, train "
            "without lowercase and normalization."
        )
    if not (split_name_of(spec) if is_bytes else spec.pre_tokenizers in ((), (Split.by("sentencepiece"),))):
        return Message(
            "llama.cpp would split text differently: it has only built-in patterns, and approximates gpt-4o "
            "and tekken. For GGUF, train with the split gpt-4, gpt-2, qwen or multilingual "
            "and that split's own rule for digits."
        )
    return None


def _is_llama_cpps_unigram(spec: TokenizerSpec, model: Unigram) -> bool:
    """llama.cpp follows sentencepiece, but only with that library's default settings."""
    match spec.normalizers:
        case [SentencePieceNormalizer(add_dummy_prefix=True, remove_extra_whitespaces=True)]:
            return model.fuse_unk and not (
                model.byte_fallback or spec.pre_tokenizers or spec.has_opaque_model
            )
    return False


def _why_not_added(spec: TokenizerSpec, may_strip: bool) -> Message | None:
    """`may_strip` is for a GGUF file's own tokens, which llama.cpp strips by the name that the file keeps."""
    ids = spec.vocabulary.all_ids()
    for token in spec.added_tokens:
        if token.single_word or ((token.lstrip or token.rstrip) and not may_strip):
            return Message(
                "GGUF cannot say that {name} takes the spaces beside it, or stands only as a whole word. "
                "Export as huggingface.",
                name=token.content,
            )
    types = {token.content: token.special for token in spec.added_tokens}
    for name, forced in types_by_name(ids).items():
        if types.get(name) != {TokenType.CONTROL: True, TokenType.USER_DEFINED: False}.get(forced):
            return Message(
                "llama.cpp has a rule of its own for a token named {name}, and would read it differently. "
                "Export as huggingface, or give the token another name.",
                name=name,
            )
    for role, added in (("bos_token", spec.post_processor.before), ("eos_token", spec.post_processor.after)):
        if added and added != (ids.get(spec.config.roles.get(role, "")),):
            return Message(
                "llama.cpp can add only the {role} there, and this tokenizer adds other tokens. Set {role} "
                "to the token that is added, or switch {flag} off.",
                role=role,
                flag=f"add_{role[:3]}",
            )
    return None
