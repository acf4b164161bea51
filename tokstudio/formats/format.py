"""A format says why it cannot hold a tokenizer, or writes it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from tokstudio.core.anatomy import Anatomy
from tokstudio.core.errors import Message
from tokstudio.core.work import Work

Files: TypeAlias = dict[Path, bytes]

NOT_TRAINED_HERE = Message("Only a tokenizer that was trained here can be written in this format.")


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    suffixes: tuple[str, ...]
    """The first is the one that implies this format."""
    objection: Callable[[Anatomy], Message | None]
    files: Callable[[Anatomy, Path], Work[Files]]


def json_bytes(document: object) -> bytes:
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()
