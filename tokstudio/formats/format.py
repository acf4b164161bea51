"""A format says why it cannot hold a tokenizer, or writes it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work

Files: TypeAlias = dict[Path, bytes]
"""The first is the one to load."""

NOT_TRAINED_HERE = Message("A loaded tokenizer can be written only in the format of its own library.")


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    suffixes: tuple[str, ...]
    """The first is the one that implies this format. A folder has none."""
    why_not: Callable[[TokenizerSpec], Message | None]
    files: Callable[[TokenizerSpec, Path], Work[Files]]
    snippet: Callable[[TokenizerSpec, Path], str] | None
    """Python that loads the export and sets `ids` to those of `text`. None where no library runs it."""


def json_bytes(document: object) -> bytes:
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()
