"""A folder that transformers.AutoTokenizer.from_pretrained opens."""

from pathlib import Path

from tokstudio.formats.format import ADDED_BOS_AND_EOS, CHAT_TEMPLATES, ROLES, Files, json_bytes
from tokstudio.formats.huggingface.files import TokenizerJson
from tokstudio.formats.huggingface.writing import run_settings
from tokstudio.formats.side_files import CONFIG_FILE
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.utils.errors import phrase

_CARRIED = ("padding_side", "truncation_side", "model_input_names")
"""The settings of a loaded folder that hold no id, and that its tokenizer.json cannot say."""


class TransformersFolder(TokenizerJson):
    name = "transformers"
    title = phrase("Folder for transformers")
    suffixes = ()
    holds = ROLES | ADDED_BOS_AND_EOS | CHAT_TEMPLATES | {"model_max_length"}

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        roles: dict[str, object] = dict(spec.config.roles)
        if others := [name for name in spec.vocabulary.special_ids if name not in roles.values()]:
            roles["additional_special_tokens"] = others
        # The class is named, or a config.json in the same folder would bring that model's own rules.
        settings = {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "clean_up_tokenization_spaces": False,
            **roles,
        }
        if isinstance(spec.model, WordPiece) and spec.config.cls_token == "[CLS]":
            settings["model_input_names"] = ["input_ids", "token_type_ids", "attention_mask"]  # As BERT has.
        config = spec.config
        settings |= {key: config.other_settings[key] for key in _CARRIED if key in config.other_settings}
        if config.model_max_length:
            settings["model_max_length"] = config.model_max_length
        if config.named_chat_templates:
            named = {"default": config.chat_template, **config.named_chat_templates}
            settings["chat_template"] = [
                {"name": name, "template": text} for name, text in named.items() if text
            ]
        elif config.chat_template:
            settings["chat_template"] = config.chat_template
        return super().write(spec, path / "tokenizer.json") | {
            path / CONFIG_FILE: json_bytes(settings),
            path / "special_tokens_map.json": json_bytes(roles),
        }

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
