"""Some formats hold only a vocabulary. How text is split for it goes in a small file beside them."""

from pathlib import Path
from typing import Any

import msgspec

SIDE_FILE_VERSION = 1
VOCABULARY_FILE, MERGES_FILE, WORD_LIST_FILE = "vocab.json", "merges.txt", "vocab.txt"

CONFIG_FILE = "tokenizer_config.json"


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
