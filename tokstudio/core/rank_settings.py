"""A tiktoken file holds only ranks. Its pattern and special tokens go in a file beside it."""

from pathlib import Path

import msgspec

VERSION = 1


class RankSettings(msgspec.Struct, frozen=True):
    version: int
    pattern: str
    special_tokens: dict[str, int]

    @staticmethod
    def path_beside(ranks: Path) -> Path:
        return ranks.with_name(ranks.name + ".json")
