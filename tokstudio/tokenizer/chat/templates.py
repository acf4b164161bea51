"""Renders messages with a tokenizer's chat template, as transformers' `apply_chat_template` does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.spec import ModelConfig
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.errors import TokstudioError

REASONING_KEYS = ("reasoning_content", "thinking", "reasoning")
Objects = Sequence[Mapping[str, object]]


class NoChatTemplateError(TokstudioError):
    """The tokenizer has no chat template."""


@dataclass(frozen=True, eq=False, repr=False)
class ChatEncoding:
    """What `encode_chat` returns: the rendered text, and its tokens as in an `Encoding`."""

    text: str
    encoding: Encoding

    def __len__(self) -> int:
        return len(self.encoding)

    def __repr__(self) -> str:
        return f"<Encoding of a chat into {len(self):,} tokens>"

    @property
    def ids(self) -> list[int]:
        return self.encoding.ids

    @property
    def pieces(self) -> list[str]:
        return self.encoding.pieces

    @property
    def spans(self) -> list[tuple[int, int]]:
        return self.encoding.spans

    @property
    def byte_spans(self) -> Int32Array:
        return self.encoding.byte_spans


def has_chat_template(config: ModelConfig) -> bool:
    return bool(config.chat_template or config.named_chat_templates)


def literals_of(template: str) -> list[str]:
    """A template's text and its strings. The template is only split into tokens, never run."""
    import jinja2

    try:
        tokens = jinja2.Environment(trim_blocks=True, lstrip_blocks=True).lexer.tokenize(template)
        return [token.value for token in tokens if token.type in ("data", "string")]
    except jinja2.TemplateSyntaxError:
        return [template]


def render_chat(
    config: ModelConfig, messages: Objects, tools: Objects | None, add_generation_prompt: bool
) -> str:
    from tokstudio.tokenizer.chat.sandbox import render

    source = _template_for(config, has_tools=tools is not None)
    if not (messages and _are_objects(messages)):
        raise TokstudioError("Give a list of one or more messages, each a dict with a role and content.")
    if not (tools is None or _are_objects(tools)):
        raise TokstudioError("Give the tools as a list of dicts, each a JSON schema.")
    variables = {
        **_token_variables(config),
        "messages": list(map(_prepared, messages)),
        "tools": None if tools is None else list(map(dict, tools)),
        "documents": None,
        "add_generation_prompt": bool(add_generation_prompt),
    }
    try:
        return render(source, variables)
    except (TypeError, ValueError, RecursionError) as error:
        raise TokstudioError("Messages and tools can hold only JSON values: {reason}", reason=error) from None


def _template_for(config: ModelConfig, has_tools: bool) -> str:
    named = config.named_chat_templates
    if source := (has_tools and named.get("tool_use")) or config.chat_template:
        return source
    if named:
        raise NoChatTemplateError(
            "This tokenizer has no default chat template, only these: {names}. Choose one with "
            "with_config(chat_template=...).",
            names=", ".join(named),
        )
    raise NoChatTemplateError(
        "This tokenizer has no chat template. Load the folder or Hub repository of an instruct model, or "
        "give it a template with with_config(chat_template=...)."
    )


def _are_objects(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, Mapping) for each in value)


def _prepared(message: Mapping[str, object]) -> dict[str, object]:
    """transformers drops the keys that are None, and gives reasoning under each name that templates read."""
    kept = {key: value for key, value in message.items() if value is not None}
    for key in REASONING_KEYS:
        if key in kept:
            return {"thinking": kept[key], **kept, "reasoning_content": kept[key]}
    return kept


def _token_variables(config: ModelConfig) -> dict[str, Any]:
    """The seven roles, and a model's own, such as image_token."""
    extra = config.other_settings.get("extra_special_tokens")
    own = {key: value for key, value in config.other_settings.items() if key.endswith("_token")}
    own |= extra if isinstance(extra, dict) else {}
    names = {key: value.get("content") if isinstance(value, dict) else value for key, value in own.items()}
    return {key: name for key, name in names.items() if isinstance(name, str)} | config.roles
