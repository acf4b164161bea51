"""Well-known models by name. A name here never changes its meaning."""

from typing import NamedTuple


class Preset(NamedTuple):
    title: str
    source: str
    file: str = "tokenizer.json"
    """The main file of a Hub repository, which may have several that encode differently."""
    is_gated: bool = False


PRESETS = {
    "gpt-2": Preset("GPT-2", "hf:openai-community/gpt2"),
    "gpt-4": Preset("GPT-4", "tiktoken:cl100k_base"),
    "gpt-4o": Preset("GPT-4o", "tiktoken:o200k_base"),
    "bert-base-uncased": Preset("BERT uncased", "hf:google-bert/bert-base-uncased"),
    "bert-multilingual": Preset("BERT multilingual", "hf:google-bert/bert-base-multilingual-cased"),
    "t5": Preset("T5", "hf:google-t5/t5-small"),
    "xlm-r": Preset("XLM-R", "hf:FacebookAI/xlm-roberta-base"),
    "llama-2": Preset("Llama 2", "hf:meta-llama/Llama-2-7b-hf", "tokenizer.model", is_gated=True),
    "llama-3": Preset("Llama 3", "hf:meta-llama/Meta-Llama-3-8B", is_gated=True),
    "mistral-v1": Preset("Mistral v1", "hf:mistralai/Mistral-7B-v0.1", "tokenizer.model"),
    "qwen-2.5": Preset("Qwen 2.5", "hf:Qwen/Qwen2.5-7B"),
    "deepseek-v3": Preset("DeepSeek V3", "hf:deepseek-ai/DeepSeek-V3"),
}
