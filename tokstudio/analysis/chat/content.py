"""Finds the text of a request's messages and tools in the output of a chat template.

Searching would mistake a message that says "user" for the role. So the request is rendered again with marks
around each text.
"""

import contextlib
import os
import re
from typing import Any, NamedTuple

from tokstudio.analysis.chat.requests import ChatRequest
from tokstudio.analysis.chat.result import Span
from tokstudio.tokenizer.chat.templates import REASONING_KEYS, render_chat
from tokstudio.tokenizer.spec import ModelConfig
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import to_utf8

_CONTENT_KEYS = ("content", "arguments", "description", *REASONING_KEYS)
_OPEN, _CLOSE, _END = "\ufdd0", "\ufdd1", "\ufdd2"  # Unicode keeps these for a program's internal use.
_MARK = re.compile(to_utf8(f"({_OPEN}|{_CLOSE})([0-9]{{1,9}}){_END}"))


class _Text(NamedTuple):
    data: bytes
    message: int | None
    """The index of its message, or None in a tool."""


class Content(NamedTuple):
    spans: tuple[Span, ...]
    missing_messages: list[int]
    """The indexes of the messages that have text, none of which was rendered."""


def find_content(config: ModelConfig, request: ChatRequest, rendered: bytes) -> Content:
    texts: list[_Text] = []
    tools = _marked(request.tools, texts, None)
    messages = [_marked(message, texts, index) for index, message in enumerate(request.messages)]
    found = None
    with contextlib.suppress(TokstudioError):
        marked = to_utf8(render_chat(config, messages, tools, request.add_generation_prompt))
        if _MARK.sub(b"", marked) == rendered:
            found = _between_marks(marked, rendered, texts)
    if found is None:  # The marks changed the template's output, so they cannot be used.
        found = _searched(rendered, texts)
    shown = {texts[index].message for index, _ in found}
    unseen = {text.message for text in texts} - shown
    missing = [
        index for index, each in enumerate(request.messages) if index in unseen and each.get("content")
    ]
    spans = tuple(span for _, span in found if span[0] < span[1])
    return Content(spans, missing)


def _marked(value: Any, texts: list[_Text], message: int | None, is_content: bool = False) -> Any:
    """White space stays outside the marks, where a template can still trim it."""
    if isinstance(value, dict):
        return {
            key: _marked(
                item, texts, message, is_content or (key in _CONTENT_KEYS and not _is_schema(item, message))
            )
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_marked(item, texts, message, is_content) for item in value]
    if not (is_content and isinstance(value, str) and (core := value.strip())):
        return value
    texts.append(_Text(to_utf8(core), message))
    index = len(texts) - 1
    return value.replace(core, f"{_OPEN}{index}{_END}{core}{_CLOSE}{index}{_END}", 1)


def _is_schema(value: object, message: int | None) -> bool:
    """A tool's parameter may itself be named "content"."""
    return message is None and not isinstance(value, str)


def _between_marks(marked: bytes, rendered: bytes, texts: list[_Text]) -> list[tuple[int, Span]]:
    found: list[tuple[int, Span]] = []
    removed, previous, opened = 0, 0, None
    for mark in _MARK.finditer(marked):
        position, index = mark.start() - removed, int(mark[2])
        removed += len(mark[0])
        if mark[1].decode() == _OPEN:
            opened = index
        elif opened == index:
            found.append((index, (previous, position)))
        elif index < len(texts):  # The template cut off its start, such as an earlier turn's reasoning.
            backwards = [rendered[previous:position][::-1], texts[index].data[::-1]]
            kept = os.path.commonprefix(backwards)  # noqa: RUF071 - these are no paths.
            found.append((index, (position - len(kept), position)))
        previous = position
    return found


def _searched(rendered: bytes, texts: list[_Text]) -> list[tuple[int, Span]]:
    """Takes the texts from last to first, as a template's own preamble comes before them."""
    found, end = [], len(rendered)
    for index, text in reversed(list(enumerate(texts))):
        if (start := rendered.rfind(text.data, 0, end)) >= 0:
            found.append((index, (start, start + len(text.data))))
            end = start
        elif text.data in rendered or text.data.splitlines()[-1] in rendered:
            found.append((index, (end, end)))  # It was rendered, but out of order or in part.
    return found[::-1]
