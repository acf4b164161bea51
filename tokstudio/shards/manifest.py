"""manifest.json, which is written last. It holds no time and no folder, so each run gives the same bytes."""

import msgspec

MANIFEST_NAME = "manifest.json"
MANIFEST_VERSION = 1


class Shard(msgspec.Struct, frozen=True):
    name: str
    tokens: int
    documents: int
    """The documents that end in this shard."""


class Job(msgspec.Struct, frozen=True):
    """Everything that decides the bytes of the shards."""

    layout: str
    dtype: str
    shard_tokens: int
    separator: str | None
    separator_id: int | None
    vocab_size: int
    tokenizer_fingerprint: str
    corpus_fingerprint: str


class Manifest(msgspec.Struct, frozen=True):
    version: int
    tokens: int
    """With the separators."""
    documents: int
    job: Job
    shards: list[Shard]

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"
