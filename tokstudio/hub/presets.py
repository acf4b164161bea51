"""Well-known models by name. A name here never changes its meaning."""

import re
import unicodedata
from typing import NamedTuple


class Preset(NamedTuple):
    title: str
    source: str
    file: str = "tokenizer.json"
    """The main file of a Hub repository, which may have several that encode differently."""
    is_gated: bool = False
    family: str = ""
    """Models of one family have the same ordinary pieces, but not the same special tokens."""
    priced_model: str = ""
    """PROVIDER/MODEL in genai-prices, if this model is sold by the token."""


PRESETS = {
    "gpt-5": Preset("GPT-5", "tiktoken:o200k_base", priced_model="openai/gpt-5"),
    "gpt-4.1": Preset("GPT-4.1", "tiktoken:o200k_base", priced_model="openai/gpt-4.1"),
    "gpt-4o": Preset("GPT-4o", "tiktoken:o200k_base", priced_model="openai/gpt-4o"),
    "o3": Preset("o3", "tiktoken:o200k_base", priced_model="openai/o3"),
    "gpt-4": Preset("GPT-4", "tiktoken:cl100k_base", priced_model="openai/gpt-4"),
    "gpt-3.5-turbo": Preset("GPT-3.5 Turbo", "tiktoken:cl100k_base", priced_model="openai/gpt-3.5-turbo"),
    "gpt-2": Preset("GPT-2", "hf:openai-community/gpt2"),
    "qwen-3": Preset("Qwen 3", "hf:Qwen/Qwen3-8B", family="qwen", priced_model="openrouter/qwen/qwen3-8b"),
    "qwen-2.5": Preset(
        "Qwen 2.5", "hf:Qwen/Qwen2.5-7B", family="qwen", priced_model="openrouter/qwen/qwen-2.5-7b-instruct"
    ),
    "deepseek-v3": Preset(
        "DeepSeek V3", "hf:deepseek-ai/DeepSeek-V3", priced_model="openrouter/deepseek/deepseek-chat-v3-0324"
    ),
    "llama-3.3": Preset(
        "Llama 3.3",
        "hf:meta-llama/Llama-3.3-70B-Instruct",
        is_gated=True,
        family="llama-3",
        priced_model="aws/meta.llama3-3-70b-instruct-v1:0",
    ),
    "llama-3.2": Preset(
        "Llama 3.2",
        "hf:meta-llama/Llama-3.2-3B-Instruct",
        is_gated=True,
        family="llama-3",
        priced_model="aws/meta.llama3-2-3b-instruct-v1:0",
    ),
    "llama-3.1": Preset(
        "Llama 3.1",
        "hf:meta-llama/Llama-3.1-8B-Instruct",
        is_gated=True,
        family="llama-3",
        priced_model="aws/meta.llama3-1-8b-instruct-v1:0",
    ),
    "llama-3": Preset(
        "Llama 3",
        "hf:meta-llama/Meta-Llama-3-8B",
        is_gated=True,
        family="llama-3",
        priced_model="aws/meta.llama3-8b-instruct-v1:0",
    ),
    "llama-2": Preset(
        "Llama 2",
        "hf:meta-llama/Llama-2-7b-hf",
        "tokenizer.model",
        is_gated=True,
        priced_model="together/meta-llama/Llama-2-7b-chat-hf",
    ),
    "mistral-v1": Preset(
        "Mistral v1",
        "hf:mistralai/Mistral-7B-v0.1",
        "tokenizer.model",
        priced_model="together/mistralai/Mistral-7B-v0.1",
    ),
    "bert-base-uncased": Preset("BERT uncased", "hf:google-bert/bert-base-uncased"),
    "bert-multilingual": Preset("BERT multilingual", "hf:google-bert/bert-base-multilingual-cased"),
    "t5": Preset("T5", "hf:google-t5/t5-small"),
    "xlm-r": Preset("XLM-R", "hf:FacebookAI/xlm-roberta-base"),
}
"""A family's first model is listed last."""


def search_presets(text: str) -> list[str]:
    """The presets whose name or source contains the text, whatever its case, spaces and hyphens.

    >>> search_presets("LLaMA3")
    ['llama-3', 'llama-3.3', 'llama-3.2', 'llama-3.1']
    """
    wanted = folded(text)
    spellings = {
        name: [folded(each) for each in (name, preset.title, preset.source.partition(":")[2])]
        for name, preset in PRESETS.items()
    }
    found = [name for name in PRESETS if any(wanted in each for each in spellings[name])]
    return sorted(found, key=lambda name: (wanted not in spellings[name], wanted not in spellings[name][0]))


def with_same_tokenizer(preset: Preset) -> list[Preset]:
    return [other for other in PRESETS.values() if other is not preset and other.source == preset.source]


def first_of_family(preset: Preset) -> Preset | None:
    """The earlier model whose ordinary pieces this one kept."""
    family = [other for other in PRESETS.values() if preset.family and other.family == preset.family]
    return family[-1] if family and family[-1] is not preset else None


def folded(text: str) -> str:
    """A name without the case, spaces and hyphens that people vary."""
    return re.sub(r"[\s_\u2010-\u2015-]", "", unicodedata.normalize("NFKC", text).casefold())
