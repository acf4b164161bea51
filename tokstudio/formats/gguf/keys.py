"""The keys of a GGUF header that describe its tokenizer, and how llama.cpp reads their values."""

from collections.abc import Mapping
from enum import IntEnum
from typing import TypeVar

import numpy as np

from tokstudio.formats.gguf.header import Value

T = TypeVar("T")
FORMAT_NAME = "gguf"
PREFIX = "tokenizer.ggml."
ARCHITECTURE = "general.architecture"
TEMPLATE, TEMPLATE_NAMES = "tokenizer.chat_template", "tokenizer.chat_templates"
ROLE_KEYS = {
    "unk_token": "unknown_token_id",
    "bos_token": "bos_token_id",
    "eos_token": "eos_token_id",
    "cls_token": "cls_token_id",
    "sep_token": "seperator_token_id",  # So it is spelled in the format.
    "pad_token": "padding_token_id",
    "mask_token": "mask_token_id",
}


class TokenType(IntEnum):
    NORMAL = 1
    UNKNOWN = 2
    CONTROL = 3
    USER_DEFINED = 4
    UNUSED = 5
    BYTE = 6


_ALWAYS_CONTROL = (
    *("<|eot_id|>", "<|eom_id|>", "<|im_end|>", "<|end|>", "<|endoftext|>", "<|end_of_text|>", "</s>"),
    *("<|return|>", "<|call|>", "<|calls|>", "<|flush|>", "<end_of_turn>", "<end_of_utterance>", "<eos>"),
    *("<EOT>", "_<EOT>", "[EOT]", "[EOS]", "<turn|>", "<|tool_response>", "<｜end▁of▁sentence｜>", "[e~["),
    *("<|fim_prefix|>", "<fim-prefix>", "<fim_prefix>", "<｜fim▁begin｜>", "<PRE>", "▁<PRE>"),
    *("<|fim_suffix|>", "<fim-suffix>", "<fim_suffix>", "<｜fim▁hole｜>", "<SUF>", "▁<SUF>"),
    *("<|fim_middle|>", "<fim-middle>", "<fim_middle>", "<｜fim▁end｜>", "<MID>", "▁<MID>"),
    *("<|code_prefix|>", "<|code_suffix|>", "<|code_middle|>", "<|prefix|>", "<|suffix|>", "<|middle|>"),
    *("<|fim_pad|>", "<fim-pad>", "<fim_pad>", "<PAD>", "[PAD]", "<|file_sep|>"),
    *("<|fim_repo|>", "<|repo_name|>", "<fim-repo>", "<REPO>", "<reponame>"),
)
_ALWAYS_USER_DEFINED = ("<|channel|>", "<|message|>", "<|start|>", "<|constrain|>")


def types_by_name(ids: Mapping[str, int]) -> dict[str, TokenType]:
    """The tokens whose type llama.cpp sets by their name, whatever the file says."""
    types = dict.fromkeys(_ALWAYS_CONTROL, TokenType.CONTROL)
    types |= dict.fromkeys(_ALWAYS_USER_DEFINED, TokenType.USER_DEFINED)
    if ("<|call|>" in ids or "<|calls|>" in ids) and ("<|return|>" in ids or "<|flush|>" in ids):
        types["<|end|>"] = TokenType.USER_DEFINED
    if "<|tool_response>" in ids:
        types["</s>"] = TokenType.NORMAL
    return {name: kind for name, kind in types.items() if name in ids}


def value_of(values: Mapping[str, Value], key: str, default: T) -> T:
    """The value must be of the default's type."""
    value: object = values.get(key, default)
    if isinstance(value, np.generic):
        value = value.item()
    if not isinstance(value, type(default)):
        raise ValueError(f"{key} has the wrong type")
    return value


def context_length_key(values: Mapping[str, Value]) -> str:
    return f"{value_of(values, ARCHITECTURE, '')}.context_length"
