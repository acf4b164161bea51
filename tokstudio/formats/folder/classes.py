"""transformers' tokenizer classes. Each takes a folder's vocabulary, and has stages of its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tokstudio.formats.folder.model_types import CLASS_OF_TYPE, TYPES_WITH_WRONG_CLASS
from tokstudio.formats.folder.settings import FolderSettings, Options
from tokstudio.tokenizer.decoders import USUAL_DECODERS, Decoder, WordPieceDecoder, metaspace_decoders
from tokstudio.tokenizer.normalizers import METASPACE, NFC, BertNormalizer, Lowercase, Normalizer, Replace
from tokstudio.tokenizer.pre_tokenizers import (
    BertPreTokenizer,
    ByteLevel,
    Metaspace,
    PreTokenizer,
    Split,
    WhitespaceSplit,
)
from tokstudio.tokenizer.stages import Json, Pattern
from tokstudio.tokenizer.vocabulary import CONTINUATION, END_MARK, Notation

GENERIC = "TokenizersBackend"
"""The class that runs a tokenizer.json or a SentencePiece model as it is."""
_QWEN_PATTERN = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+"
    r"|\s+(?!\S)|\s+"
)
_CLIP_PATTERN = r"<\|startoftext\|>|<\|endoftext\|>|'s|'t|'re|'ve|'m|'ll|'d|[\p{L}]+|[\p{N}]|[^\s\p{L}\p{N}]+"
_BYTE_DECODERS = USUAL_DECODERS[Notation.BYTES]


class Stages(NamedTuple):
    normalizers: tuple[Normalizer, ...]
    pre_tokenizers: tuple[PreTokenizer, ...]
    decoders: tuple[Decoder, ...]


@dataclass(frozen=True)
class TokenizerClass:
    model: Json
    """As in tokenizer.json, without the vocabulary. An `unk_token` is replaced by the folder's."""
    stages: Callable[[Options], Stages]
    roles: Mapping[str, str] = field(default_factory=dict)
    """The defaults."""
    single: str | None = None
    """The roles around a text A, such as "cls A sep". If None, the folder decides."""
    pair: str = ""


def _gpt2(options: Options) -> Stages:
    return Stages((), (ByteLevel(bool(options.add_prefix_space), True, True),), _BYTE_DECODERS)


def _neox(options: Options) -> Stages:
    return _gpt2(options)._replace(normalizers=(NFC(),))


def _qwen(options: Options) -> Stages:
    to_bytes = ByteLevel(bool(options.add_prefix_space), True, False)
    return Stages((NFC(),), (Split(Pattern(_QWEN_PATTERN)), to_bytes), _BYTE_DECODERS)


def _clip(options: Options) -> Stages:
    return Stages(
        (NFC(), Replace(Pattern(r"\s+"), " "), Lowercase()),
        (Split(Pattern(_CLIP_PATTERN), "Removed", True), ByteLevel(False, True, True)),
        _BYTE_DECODERS,
    )


def _bert(options: Options) -> Stages:
    return Stages(
        (BertNormalizer(True, options.tokenize_chinese_chars, options.strip_accents, options.do_lower_case),),
        (BertPreTokenizer(),),
        (WordPieceDecoder(CONTINUATION, cleanup=True),),
    )


def _t5(options: Options, scheme: str = "always") -> Stages:
    marks = Metaspace(METASPACE, scheme, True)
    return Stages((), (WhitespaceSplit(), marks), (marks,))


def _xlm_roberta(options: Options) -> Stages:
    return _t5(options, "never" if options.add_prefix_space is False else "always")


def _llama(options: Options) -> Stages:
    scheme = "never" if options.add_prefix_space is False else "always" if options.legacy else "first"
    return Stages((), (Metaspace(METASPACE, scheme, False),), metaspace_decoders(scheme != "never"))


def _gemma(options: Options) -> Stages:
    return Stages((Replace(Pattern(string=" "), METASPACE),), (), metaspace_decoders(has_prefix=False))


def _roles(**tokens: str) -> dict[str, str]:
    return {f"{role}_token": token for role, token in tokens.items()}


_BPE: Json = {"type": "BPE"}
_FALLBACK_BPE = _BPE | {"fuse_unk": True, "byte_fallback": True}
_WORDPIECE = {
    "type": "WordPiece",
    "unk_token": "[UNK]",
    "continuing_subword_prefix": CONTINUATION,
    "max_input_chars_per_word": 100,
}
_END = "<|endoftext|>"
_GPT2_ROLES = _roles(unk=_END, bos=_END, eos=_END)
_ROBERTA_ROLES = _roles(bos="<s>", eos="</s>", sep="</s>", cls="<s>", unk="<unk>", pad="<pad>", mask="<mask>")
_CLS_SEP = ("cls A sep", "cls A sep sep B sep")
_BOS_EOS = ("bos A eos", "bos A eos eos B eos")

CLASSES = {
    "GPT2Tokenizer": TokenizerClass(_BPE, _gpt2, _GPT2_ROLES),
    "GPTNeoXTokenizer": TokenizerClass(_BPE, _neox, _GPT2_ROLES | _roles(pad="<|padding|>")),
    "Qwen2Tokenizer": TokenizerClass(_BPE, _qwen, _roles(unk=_END, eos=_END, pad=_END)),
    "RobertaTokenizer": TokenizerClass(_BPE, _gpt2, _ROBERTA_ROLES, *_CLS_SEP),
    "WhisperTokenizer": TokenizerClass(_BPE, _gpt2, _GPT2_ROLES, "A eos", "A B:1 eos:1"),
    "CLIPTokenizer": TokenizerClass(
        _BPE | {"end_of_word_suffix": END_MARK, "unk_token": _END},
        _clip,
        _GPT2_ROLES | _roles(bos="<|startoftext|>", pad=_END),
        *_BOS_EOS,
    ),
    "BertTokenizer": TokenizerClass(
        _WORDPIECE,
        _bert,
        _roles(unk="[UNK]", sep="[SEP]", pad="[PAD]", cls="[CLS]", mask="[MASK]"),
        "cls A sep",
        "cls A sep B:1 sep:1",
    ),
    "MPNetTokenizer": TokenizerClass(_WORDPIECE, _bert, _ROBERTA_ROLES | _roles(unk="[UNK]"), *_CLS_SEP),
    "T5Tokenizer": TokenizerClass(
        {"type": "Unigram", "unk_id": 2},
        _t5,
        _roles(eos="</s>", unk="<unk>", pad="<pad>"),
        "A eos",
        "A eos B eos",
    ),
    "XLMRobertaTokenizer": TokenizerClass(
        {"type": "Unigram", "unk_id": 3}, _xlm_roberta, _ROBERTA_ROLES, *_BOS_EOS
    ),
    "LlamaTokenizer": TokenizerClass(_FALLBACK_BPE, _llama, _roles(unk="<unk>", bos="<s>", eos="</s>")),
    "GemmaTokenizer": TokenizerClass(
        _FALLBACK_BPE | {"unk_token": "<unk>"},
        _gemma,
        _roles(unk="<unk>", bos="<bos>", eos="<eos>", pad="<pad>", mask="<mask>"),
    ),
}
_OTHER_NAMES = {
    "PreTrainedTokenizer": GENERIC,
    "BartTokenizer": "RobertaTokenizer",
    "LongformerTokenizer": "RobertaTokenizer",
    "DistilBertTokenizer": "BertTokenizer",
    "ElectraTokenizer": "BertTokenizer",
}


def class_name_of(settings: FolderSettings) -> str | None:
    """The class that AutoTokenizer picks, or else the name that tokstudio does not know, if there is one."""
    named, usual = settings.class_name, CLASS_OF_TYPE.get(settings.model_type or "")
    if not named:
        return usual or (GENERIC if settings.model_type == "llama" else settings.model_type)
    is_overruled = usual == GENERIC or settings.model_type in TYPES_WITH_WRONG_CLASS
    if is_overruled and "auto_map" not in settings.stored:
        return usual
    named = named.removesuffix("Fast")
    return _OTHER_NAMES.get(named, named)
