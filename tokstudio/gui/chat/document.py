"""A chat request's JSON, edited in place, so that every key without a field in the form is kept."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from tokstudio.analysis.chat.requests import bare_json
from tokstudio.utils.errors import TokstudioError

MOST_MESSAGES = 100
MOST_BYTES = 2_000_000
"""The form has widgets for each message, and writes the whole JSON again after each key."""
_STARTS_AS_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:(?:```|~~~)[^\n]*\n\s*)?(?:\[\s*)?\{\s*"')
_ROLE = re.compile(rb'"role"\s*:\s*"(?:system|developer|user|assistant)"')
_SEARCHED_BYTES = 200_000

JsonObject: TypeAlias = dict[str, Any]


def looks_like_request(data: bytes) -> bool:
    """A quick guess, which also holds for a request with a mistake in its JSON."""
    return bool(_STARTS_AS_JSON.match(data, 0, _SEARCHED_BYTES) and _ROLE.search(data, 0, _SEARCHED_BYTES))


class TextField(NamedTuple):
    holder: JsonObject
    key: str

    @property
    def text(self) -> str:
        return self.holder.get(self.key) or ""

    def set(self, text: str) -> None:
        self.holder[self.key] = text


def text_fields(holder: JsonObject, key: str = "content") -> list[TextField]:
    """The content itself if it is a string, or else each of its text parts."""
    content = holder.get(key)
    if isinstance(content, str) or content is None:
        return [TextField(holder, key)]
    return (
        [TextField(part, "text") for part in content if _is_text(part)] if isinstance(content, list) else []
    )


def other_parts(holder: JsonObject, key: str = "content") -> list[str]:
    """The types of the content's parts that are not text, by their names in the JSON: `image_url ×2`."""
    content = holder.get(key)
    parts = content if isinstance(content, list) else [] if isinstance(content, str | None) else [content]
    kinds = Counter(
        str(part.get("type", key)) if isinstance(part, dict) else key for part in parts if not _is_text(part)
    )
    return [_counted(kind, count) for kind, count in kinds.items()]


def other_keys(holder: JsonObject, *shown: str) -> list[str]:
    return [
        _counted(key, len(value) if isinstance(value, list) else 1)
        for key, value in holder.items()
        if key not in shown and value is not None
    ]


@dataclass
class ChatDocument:
    root: JsonObject | list[JsonObject]

    @classmethod
    def of(cls, data: bytes) -> "ChatDocument":
        """Raises TokstudioError if the form cannot show the JSON. No JSON is one empty message."""
        if not data.strip():
            return cls({"messages": [{"role": "user", "content": ""}]})
        if len(data) > MOST_BYTES:
            raise TokstudioError("A request over {size} MB is edited as JSON.", size=MOST_BYTES // 10**6)
        try:
            root = json.loads(bare_json(data.decode()))
        except (ValueError, RecursionError):
            root = None
        messages = root.get("messages") if isinstance(root, dict) else root
        if not isinstance(messages, list) or not all(map(_is_message, messages)):
            raise TokstudioError("This request has no list of messages to show. Edit it as JSON.")
        if len(messages) > MOST_MESSAGES:
            raise TokstudioError("A request of over {count} messages is edited as JSON.", count=MOST_MESSAGES)
        return cls(root)

    @property
    def messages(self) -> list[JsonObject]:
        return self.root["messages"] if isinstance(self.root, dict) else self.root

    @property
    def settings(self) -> JsonObject:
        """The object around the messages, which has the tools, and Anthropic's system prompt."""
        return self.root if isinstance(self.root, dict) else {}

    @property
    def is_blank(self) -> bool:
        is_bare = not other_keys(self.settings, "messages")
        return is_bare and not any(each.get("content") or len(each) > 2 for each in self.messages)

    def add_message(self) -> None:
        """The user and the assistant take turns."""
        follows_user = bool(self.messages) and self.messages[-1]["role"] == "user"
        self.messages.append({"role": "assistant" if follows_user else "user", "content": ""})

    def to_json(self) -> bytes:
        # UTF-8 cannot hold half of a surrogate pair, so that stays an escape.
        return json.dumps(self.root, indent=2, ensure_ascii=False).encode(errors="backslashreplace")


def _is_message(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("role"), str)


def _is_text(part: object) -> bool:
    return isinstance(part, dict) and isinstance(part.get("text"), str)


def _counted(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name
