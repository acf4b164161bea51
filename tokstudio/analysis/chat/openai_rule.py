"""The rule in OpenAI's cookbook, "How to count tokens with tiktoken". It gives a count, but no ids."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tokstudio.analysis.chat.requests import ChatRequest
from tokstudio.analysis.chat.result import ChatCount
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.spec import MODEL_NAME_KEY
from tokstudio.tokenizer.stages import Json
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message
from tokstudio.utils.utf8 import to_utf8

_PER_MESSAGE, _PER_NAME, _FOR_REPLY = 3, 1, 3
_FOR_PROPERTIES, _PER_PROPERTY, _FOR_ENUM, _PER_ENUM_ITEM, _AFTER_TOOLS = 3, 3, -3, 3, 12
_PLAIN_KEYS = {"role", "content", "name"}
_MODEL_NAME = re.compile(r"(gpt|chatgpt|o\d).*")


class Rule(NamedTuple):
    per_function: int
    published_for: str
    """A pattern of model names."""


_RULES = {
    (100257, 100276): Rule(10, r"gpt-3\.5-turbo(-0125)?|gpt-4(-32k)?(-0314|-0613)?"),
    (199999, 200018): Rule(7, r"gpt-4o(-2024-08-06|-mini|-mini-2024-07-18)?"),
}
"""For cl100k_base and o200k_base, by their ids of <|endoftext|> and <|endofprompt|>."""


class _Value(NamedTuple):
    text: str
    is_content: bool = False


def rule_for(tokenizer: Tokenizer) -> Rule | None:
    ids = tokenizer.vocabulary.special_ids
    return _RULES.get((ids.get("<|endoftext|>", 0), ids.get("<|endofprompt|>", 0)))


def count_by_rule(tokenizer: Tokenizer, request: ChatRequest, rule: Rule, model: str | None) -> ChatCount:
    terms = [*_tool_terms(request, rule), *_message_terms(request)]
    values = [term for term in terms if isinstance(term, _Value) and term.text]
    lines, spans, content, start = [], [np.empty((0, 2), np.int32)], [], 0
    encodings = tokenizer.encode_batch([value.text for value in values])
    for value, encoding in zip(values, encodings, strict=True):
        lines.append(line := to_utf8(value.text))
        spans.append(encoding.byte_spans + start)
        if value.is_content:
            content.append((start, start + len(line)))
        start += len(line) + 1
    ids = np.concatenate([np.empty(0, np.int32), *(each.id_array for each in encodings)])
    loaded_as = tokenizer.spec.config.other_settings.get(MODEL_NAME_KEY)
    return ChatCount(
        Encoding(b"\n".join(lines), tokenizer.vocabulary, ids, np.concatenate(spans)),
        tuple(content),
        request.uncounted,
        _why_estimate(request, rule, _model_named(model) or _model_named(loaded_as) or request.model),
        sum(term for term in terms if isinstance(term, int)),
    )


def _model_named(title: object) -> str | None:
    name = "-".join(str(title or "").lower().removeprefix("tiktoken:").split())
    return name if _MODEL_NAME.fullmatch(name) else None


def _why_estimate(request: ChatRequest, rule: Rule, model: str | None) -> Message | None:
    if not re.fullmatch(rule.published_for, model or ""):
        return Message("OpenAI publishes its counting rule only for GPT-3.5 Turbo, GPT-4 and GPT-4o.")
    if request.tools or any(message.keys() - _PLAIN_KEYS for message in request.messages):
        return Message("OpenAI does not publish how it renders tools and tool calls.")
    return None


def _message_terms(request: ChatRequest) -> Iterator[int | _Value]:
    for message in request.messages:
        yield _PER_MESSAGE + _PER_NAME * ("name" in message)
        yield _Value(message["role"])
        for key, value in message.items():
            if key != "role" and isinstance(value, str):
                yield _Value(value, key in ("content", "reasoning_content"))
        for call in message.get("tool_calls", ()):
            yield _Value(call["function"]["name"])
            yield _Value(_as_text(call["function"]["arguments"]), True)
    yield _FOR_REPLY * request.add_generation_prompt


def _tool_terms(request: ChatRequest, rule: Rule) -> Iterator[int | _Value]:
    for tool in request.tools or ():
        function = tool["function"]
        yield rule.per_function
        yield _Value(f"{function['name']}:{_description(function)}", True)
        yield from _property_terms(function.get("parameters"))
    if request.tools:
        yield _AFTER_TOOLS


def _property_terms(schema: Any) -> Iterator[int | _Value]:
    """The rule stops at the first level. Nested objects are counted here in the same way."""
    if not isinstance(schema, dict):
        return
    if isinstance(properties := schema.get("properties"), dict) and properties:
        yield _FOR_PROPERTIES
        for key, given in properties.items():
            field = given if isinstance(given, dict) else {}
            yield _PER_PROPERTY
            yield _Value(f"{key}:{_as_text(field.get('type', ''))}:{_description(field)}", True)
            if isinstance(field.get("enum"), list):
                yield _FOR_ENUM + _PER_ENUM_ITEM * len(field["enum"])
                yield from (_Value(_as_text(item), True) for item in field["enum"])
            yield from _property_terms(field)
    yield from _property_terms(schema.get("items"))
    for key in ("anyOf", "oneOf", "allOf", "$defs", "definitions"):
        nested = schema.get(key)
        for each in (
            nested.values() if isinstance(nested, dict) else nested if isinstance(nested, list) else ()
        ):
            yield from _property_terms(each)


def _description(schema: Json) -> str:
    return _as_text(schema.get("description") or "").removesuffix(".")


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
