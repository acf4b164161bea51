"""Reads tokenizer_config.json and the other settings files of a model's folder."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from tokstudio.formats.input_file import InputFile
from tokstudio.formats.side_files import (
    ADDED_TOKENS_FILE,
    CHAT_TEMPLATE_FILE,
    CONFIG_FILE,
    MODEL_CONFIG_FILE,
    SPECIAL_TOKENS_FILE,
    TEMPLATE_FOLDER,
)
from tokstudio.tokenizer.spec import ModelConfig
from tokstudio.tokenizer.stages import Json

ROLES = ("bos_token", "eos_token", "unk_token", "sep_token", "pad_token", "cls_token", "mask_token")
"""In the order in which those that a vocabulary lacks get their ids."""
_UNSET_LENGTH = 10**20


class Token(msgspec.Struct, frozen=True):
    content: str
    single_word: bool = False
    lstrip: bool = False
    rstrip: bool = False
    normalized: bool | None = None
    """If unset, only a token that is not special is looked for in the normalized text."""
    special: bool = False


class _NamedTemplate(msgspec.Struct):
    name: str
    template: str


class Options(msgspec.Struct):
    """The keys of tokenizer_config.json that tokstudio acts on, besides the special tokens."""

    tokenizer_class: str | None = None
    added_tokens_decoder: dict[int, Token] | None = None
    add_bos_token: bool | None = None
    add_eos_token: bool | None = None
    add_prefix_space: bool | None = None
    legacy: bool | None = None
    do_lower_case: bool = True
    tokenize_chinese_chars: bool = True
    strip_accents: bool | None = None
    extra_ids: int = 100
    language: str | None = None
    task: str | None = None
    predict_timestamps: bool | None = None
    clean_up_tokenization_spaces: bool | None = None
    chat_template: str | list[_NamedTemplate] | dict[str, str] | None = None
    model_max_length: int | float | None = None
    max_len: int | float | None = None


class _ModelKind(msgspec.Struct):
    model_type: str | None = None
    tokenizer_class: str | None = None


@dataclass
class FolderSettings:
    folder: Path
    stored: Json
    """All of tokenizer_config.json, and the keys that only special_tokens_map.json has."""
    options: Options
    model_type: str | None
    class_name: str | None
    roles: dict[str, Token | None]
    """None where the folder says that a role has no token."""
    extra_tokens: list[Token]
    """Special tokens without a role."""
    added_tokens: dict[int, Token]

    @classmethod
    def read(cls, folder: Path) -> "FolderSettings":
        config, model_config, token_map, added = (
            InputFile(folder / name)
            for name in (CONFIG_FILE, MODEL_CONFIG_FILE, SPECIAL_TOKENS_FILE, ADDED_TOKENS_FILE)
        )
        with config.reading():
            options = msgspec.convert(stored := _object_in(config), Options, str_keys=True)
            roles, extra = _special_tokens(stored)
        with model_config.reading():
            kind = msgspec.convert(_object_in(model_config), _ModelKind)
        # The list of added tokens replaced the two older files.
        if (added_tokens := options.added_tokens_decoder) is None:
            with token_map.reading():
                more_roles, more_extra = _special_tokens(mapped := _object_in(token_map))
            stored = mapped | stored
            roles |= more_roles
            special = {token.content for token in (*roles.values(), *extra) if token}
            extra += more_extra
            with added.reading():
                ids = msgspec.convert(_object_in(added), dict[str, int])
            added_tokens = {index: Token(name, special=name in special) for name, index in ids.items()}
        class_name = options.tokenizer_class or kind.tokenizer_class
        return cls(folder, stored, options, kind.model_type, class_name, roles, extra, added_tokens)

    @property
    def is_empty(self) -> bool:
        return not (
            self.stored
            or self.model_type
            or self.class_name
            or self.roles
            or self.extra_tokens
            or self.added_tokens
        )

    def model_config(self, roles: dict[str, Any]) -> ModelConfig:
        templates, length = self._chat_templates(), self.options.model_max_length or self.options.max_len
        taken = (*ROLES, "chat_template", "model_max_length")
        return ModelConfig(
            **roles,
            chat_template=templates.pop("default", None),
            named_chat_templates=templates,
            model_max_length=int(length) if length and 0 < length < _UNSET_LENGTH else None,
            other_settings={key: value for key, value in self.stored.items() if key not in taken},
        )

    @property
    def template_files(self) -> dict[str, Path]:
        paths = {"default": self.folder / CHAT_TEMPLATE_FILE}
        named = (self.folder / TEMPLATE_FOLDER).glob("*.jinja")
        paths |= {path.stem: path for path in sorted(named, key=str)}  # The same order on Windows.
        return {name: path for name, path in paths.items() if path.is_file()}

    def _chat_templates(self) -> dict[str, str]:
        if found := {name: InputFile(path).text for name, path in self.template_files.items()}:
            return {name: text.replace("\r\n", "\n") for name, text in found.items()}
        given = self.options.chat_template
        if isinstance(given, list):
            return {each.name: each.template for each in given}
        return {"default": given} if isinstance(given, str) else dict(given or {})


def _object_in(file: InputFile) -> Json:
    """Unlike msgspec, json reads the Infinity and NaN that Python writes."""
    return msgspec.convert(json.loads(file.text), dict[str, Any]) if file.path.is_file() else {}


def _special_tokens(stored: Json) -> tuple[dict[str, Token | None], list[Token]]:
    roles = {role: _special(stored[role]) if stored[role] else None for role in ROLES if role in stored}
    listed = msgspec.convert(
        stored.get("extra_special_tokens") or stored.get("additional_special_tokens") or [],
        list[Any] | dict[str, Any],
    )
    own_roles = [
        value
        for key, value in stored.items()
        if key.endswith("_token") and key not in ROLES and isinstance(value, str)
    ]
    return roles, list(
        map(_special, [*own_roles, *(listed.values() if isinstance(listed, dict) else listed)])
    )


def _special(stored: Any) -> Token:
    token = Token(stored) if isinstance(stored, str) else msgspec.convert(stored, Token)
    return msgspec.structs.replace(token, special=True)
