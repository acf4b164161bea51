"""The settings that `Tokenizer.config` shows and `with_config` changes."""

import dataclasses
import json
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, TypedDict

from tokstudio.tokenizer.post_processor import Template
from tokstudio.tokenizer.spec import ModelConfig, TokenizerSpec
from tokstudio.tokenizer.vocabulary import ROLE_NAMES
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.text_files import read_text

_LARGEST_TEMPLATE_FILE = 5_000_000


@dataclass(frozen=True)
class TokenizerConfig(ModelConfig):
    """A spec's config, and whether its post-processor adds tokens before and after a text."""

    add_bos: bool = False
    add_eos: bool = False

    @classmethod
    def of(cls, spec: TokenizerSpec) -> "TokenizerConfig":
        added = spec.post_processor
        return cls(**dataclasses.asdict(spec.config), add_bos=bool(added.before), add_eos=bool(added.after))


class ConfigChanges(TypedDict, total=False):
    bos_token: str | None
    eos_token: str | None
    pad_token: str | None
    unk_token: str | None
    cls_token: str | None
    sep_token: str | None
    mask_token: str | None
    add_bos: bool
    add_eos: bool
    chat_template: str | Path | None
    model_max_length: int | None


def read_chat_template(path: Path) -> str:
    """The file is Jinja, or JSON with a `chat_template`, as tokenizer_config.json is.

    The result has LF for line ends, as Jinja renders them.
    """
    text = read_text(path, _LARGEST_TEMPLATE_FILE, "utf-8")
    try:
        settings = json.loads(text)
    except (ValueError, RecursionError):
        template: object = text
    else:
        template = settings.get("chat_template") if isinstance(settings, dict) else None
    if not (isinstance(template, str) and ("{{" in template or "{%" in template)):
        raise TokstudioError(
            "{name} does not hold one chat template. Choose a file such as chat_template.jinja.",
            name=path.name,
        )
    return template.replace("\r\n", "\n")


def configured(spec: TokenizerSpec, changes: ConfigChanges) -> TokenizerSpec:
    for name, value in changes.items():
        _check(spec, name, value)
    fields: dict[str, Any] = {name: value for name, value in changes.items() if not name.startswith("add_")}
    if isinstance(path := fields.get("chat_template"), Path):
        fields["chat_template"] = read_chat_template(path)
    if "chat_template" in fields:
        fields["named_chat_templates"] = {}  # Otherwise the old tool_use would override the new template.
    if fields.get("model_max_length"):
        fields["model_max_length"] = int(fields["model_max_length"])
    config, added = dataclasses.replace(spec.config, **fields), spec.post_processor
    before = _added_ids(spec, config, "bos_token", added.before, changes.get("add_bos"))
    after = _added_ids(spec, config, "eos_token", added.after, changes.get("add_eos"))
    if (before, after) != (added.before, added.after):
        return spec.edited(config=config, post_processor=Template(before, after))
    is_edited = spec.is_edited or config.roles != spec.config.roles
    return dataclasses.replace(spec, config=config, is_edited=is_edited)


def _added_ids(
    spec: TokenizerSpec, config: ModelConfig, role: str, old: tuple[int, ...], is_wanted: bool | None
) -> tuple[int, ...]:
    """The ids on one side of a text. Others beside the role's own stay, such as Whisper's task tokens."""
    ids, token, old_token = spec.vocabulary.special_ids, config.roles.get(role), spec.config.roles.get(role)
    if is_wanted is False or not (old or is_wanted):
        return ()
    if old and token == old_token:
        return old
    if token in ids:
        old_id = ids.get(old_token or "")
        return (
            tuple(ids[token] if each == old_id else each for each in old) if old_id in old else (ids[token],)
        )
    if is_wanted:
        raise TokstudioError("There is no {role} to add. Set it to one of the special tokens.", role=role)
    return ()


def _check(spec: TokenizerSpec, name: str, value: object) -> None:
    if name not in ConfigChanges.__annotations__:
        raise TokstudioError(
            "{name} is not a setting of a tokenizer. The settings are {known}.",
            name=name,
            known=", ".join(ConfigChanges.__annotations__),
        )
    if name.startswith("add_"):
        if not isinstance(value, bool):
            raise TokstudioError("{name} is True or False, not {value!r}.", name=name, value=value)
    elif value is None:
        return
    elif name in ROLE_NAMES:
        if not (isinstance(value, str) and value in spec.vocabulary.special_ids):
            raise TokstudioError(
                "{name} must be one of this tokenizer's special tokens, and {value!r} is not.",
                name=name,
                value=value,
            )
    elif name == "chat_template":
        if not isinstance(value, str | Path):
            raise TokstudioError(
                "A chat template is Jinja text or a Path, not {kind}.", kind=type(value).__name__
            )
        if isinstance(value, str) and "{" not in value:
            raise TokstudioError("This chat template has no Jinja in it. To read a file, give a Path.")
    elif isinstance(value, bool) or not (isinstance(value, Integral) and int(value) > 0):
        raise TokstudioError("model_max_length is a whole number above 0, not {value!r}.", value=value)
