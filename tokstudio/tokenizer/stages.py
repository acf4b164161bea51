"""The base of normalizers, pre-tokenizers and decoders, which have tokenizer.json's names and fields."""

import functools
import json
from collections.abc import Sequence
from typing import Any, TypeAlias

import msgspec

from tokstudio.utils.libraries import load_library

Json: TypeAlias = dict[str, Any]
_SEQUENCE_KEYS = {"normalizer": "normalizers", "pre_tokenizer": "pretokenizers", "decoder": "decoders"}


class Component(msgspec.Struct, frozen=True, tag_field="type", tag=True, forbid_unknown_fields=True):
    pass


class Opaque(Component, frozen=True):
    """A stage that tokstudio does not implement. Its own library runs it."""

    settings: str
    """As JSON."""

    @property
    def type_name(self) -> str:
        return str(json.loads(self.settings)["type"])


class Pattern(msgspec.Struct, frozen=True, omit_defaults=True, rename="pascal"):
    """A regular expression, or a literal string."""

    regex: str | None = None
    string: str | None = None


def stages_to_json(kind: str, stages: Sequence[Component]) -> Json | None:
    """`kind` is the key in tokenizer.json: normalizer, pre_tokenizer or decoder."""
    steps = [
        json.loads(each.settings) if isinstance(each, Opaque) else msgspec.to_builtins(each)
        for each in stages
    ]
    return {"type": "Sequence", _SEQUENCE_KEYS[kind]: steps} if len(steps) > 1 else next(iter(steps), None)


def stages_from_json(kind: str, settings: Json | None, known: Any) -> tuple[Any, ...]:
    """`known` is the union of the stages that are implemented. Sequences are flattened."""
    if settings is None:
        return ()
    if settings["type"] == "Sequence":
        return tuple(
            each for inner in settings[_SEQUENCE_KEYS[kind]] for each in stages_from_json(kind, inner, known)
        )
    try:
        return (msgspec.convert(settings, known),)
    except msgspec.ValidationError:
        return (Opaque(json.dumps(settings)),)


def library_tokenizer(**stages: Json | None) -> Any:
    """A tokenizer of the tokenizers library with these stages, whose one token is its unknown token."""
    model = {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}
    return load_library("tokenizers").Tokenizer.from_str(json.dumps({**stages, "model": model}))


@functools.lru_cache(maxsize=32)
def library_stage(kind: str, stages: tuple[Component, ...]) -> Any:
    return getattr(library_tokenizer(**{kind: stages_to_json(kind, stages)}), kind)
