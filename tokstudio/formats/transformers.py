"""A folder that transformers.AutoTokenizer.from_pretrained opens."""

import json
from pathlib import Path
from typing import Any

from tokstudio.formats.format import (
    ADDED_BOS_AND_EOS,
    CHAT_TEMPLATES,
    ROLES,
    Files,
    Replacement,
    SpecOpener,
    json_bytes,
)
from tokstudio.formats.huggingface.files import TokenizerJson
from tokstudio.formats.huggingface.writing import TOKEN_FLAGS, run_settings
from tokstudio.formats.replacing import check_chat_template, folder_replacement
from tokstudio.formats.side_files import CONFIG_FILE, SPECIAL_TOKENS_FILE
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.spec import ADDED_TOKENS_KEY, TOKEN_LIST_KEYS, ModelConfig, TokenizerSpec
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message, phrase

_CLASS = "PreTrainedTokenizerFast"
_FILE_KEYS = (
    "auto_map",
    "fast_tokenizer_files",
    "tokenizer_file",
    "vocab_file",
    "merges_file",
    "special_tokens_map_file",
)
"""They point to the base's own code and files, which transformers would load in place of the export."""


class TransformersFolder(TokenizerJson):
    name = "transformers"
    title = phrase("Folder for transformers")
    suffixes = ()
    takes_folder = True
    holds = ROLES | ADDED_BOS_AND_EOS | CHAT_TEMPLATES | {"model_max_length", "other_settings"}

    def check_chat_template(self, config: ModelConfig, path: Path) -> None:
        check_chat_template(config, path)

    def replacement(
        self, spec: TokenizerSpec, path: Path, replace_chat_template: bool, open_old: SpecOpener
    ) -> Replacement:
        return folder_replacement(spec, path, replace_chat_template, open_old)

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        config, carried = spec.config, self.stored_settings(spec)
        roles: dict[str, object] = dict(config.roles)
        if lists := {key: carried[key] for key in TOKEN_LIST_KEYS if carried.get(key)}:
            roles |= {key: names for key, names in lists.items() if isinstance(names, list)}
        elif others := [
            token.content
            for token in spec.added_tokens
            if token.special and token.content not in roles.values()
        ]:
            roles["additional_special_tokens"] = others
        settings = {"tokenizer_class": _CLASS, "clean_up_tokenization_spaces": False, **roles}
        # Without a null, a role that was unset would be guessed again.
        settings |= dict.fromkeys(
            role for role in ModelConfig.guessed(spec.vocabulary).roles if role not in roles
        )
        if isinstance(spec.model, WordPiece) and config.cls_token == "[CLS]":
            settings["model_input_names"] = ["input_ids", "token_type_ids", "attention_mask"]  # As BERT has.
        settings |= carried
        if config.model_max_length:
            settings["model_max_length"] = config.model_max_length
        if config.named_chat_templates:
            settings["chat_template"] = [
                {"name": name, "template": text} for name, text in config.chat_templates.items()
            ]
        elif config.chat_template:
            settings["chat_template"] = config.chat_template
        return super().write(spec, path / "tokenizer.json") | {
            # Unlike msgspec, json writes back the Infinity that a setting may hold.
            path / CONFIG_FILE: (json.dumps(settings, indent=2, ensure_ascii=False) + "\n").encode(),
            path / SPECIAL_TOKENS_FILE: json_bytes(roles),
        }

    def stored_settings(self, spec: TokenizerSpec) -> dict[str, Any]:
        """The settings that repeat a part of tokenizer.json get their current values."""
        current = {
            # A model's own class, also one that config.json implies, would bring its own rules.
            "tokenizer_class": _CLASS,
            "add_bos_token": bool(spec.post_processor.before),
            "add_eos_token": bool(spec.post_processor.after),
            "vocab_size": len(spec.vocabulary),
            "max_len": spec.config.model_max_length,
            ADDED_TOKENS_KEY: {
                str(token.id): {flag: getattr(token, flag) for flag in TOKEN_FLAGS[1:]}
                for token in spec.added_tokens
            },
        }
        given = spec.config.other_settings
        return {
            key: current.get(key, value) for key, value in given.items() if key not in _FILE_KEYS or not value
        }

    def caveats(self, spec: TokenizerSpec) -> list[Message]:
        old = spec.config.other_settings.get("tokenizer_class") or _CLASS
        changed = Message(
            "Its tokenizer_class is {new} in place of {old}, so that tokenizer.json runs as it is.",
            new=_CLASS,
            old=one_line(old, 60),
        )
        return super().caveats(spec) + [changed] * (old != _CLASS)

    def snippet(self, spec: TokenizerSpec, path: Path) -> str:
        no_dropout = "tokenizer.backend_tokenizer.model.dropout = None\n" * bool(
            run_settings(spec).model.dropout
        )
        return f"""\
from transformers import AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained({str(path.parent)!r})
{no_dropout}# With split_special_tokens, text that spells a special token stays ordinary text.
ids = tokenizer(text, add_special_tokens=False, split_special_tokens=True)["input_ids"]
"""
