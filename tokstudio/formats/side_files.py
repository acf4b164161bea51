"""Some formats hold only a vocabulary. How text is split for it goes in a small file beside them."""

from pathlib import Path
from typing import Any

import msgspec

SIDE_FILE_VERSION = 1
VOCABULARY_FILE, MERGES_FILE, WORD_LIST_FILE = "vocab.json", "merges.txt", "vocab.txt"
OTHER_VOCABULARY_FILES = (
    "tokenizer.model",
    "spiece.model",
    "sentencepiece.bpe.model",
    VOCABULARY_FILE,
    WORD_LIST_FILE,
    "tekken.json",
)
"""The files besides tokenizer.json in which a model's folder can have its vocabulary."""

CONFIG_FILE, MODEL_CONFIG_FILE = "tokenizer_config.json", "config.json"
SPECIAL_TOKENS_FILE, ADDED_TOKENS_FILE = "special_tokens_map.json", "added_tokens.json"
CHAT_TEMPLATE_FILE = "chat_template.jinja"
TEMPLATE_FOLDER = "additional_chat_templates"
"""In a model's folder. It holds a NAME.jinja for each named chat template."""


class RankSettings(msgspec.Struct, frozen=True, omit_defaults=True):
    """For a file of tiktoken ranks."""

    version: int
    pattern: str
    special_tokens: dict[str, int]
    normalization: str | None = None


class Pipeline(msgspec.Struct, frozen=True):
    """For vocab.txt, and for vocab.json with merges.txt."""

    version: int
    stages: dict[str, Any]
    """A tokenizer.json whose model is empty."""
    model_options: dict[str, Any]
    special_tokens: list[str]


def side_file(path: Path) -> Path:
    return path.with_name("pipeline.json" if path.suffix.lower() == ".json" else path.name + ".json")
