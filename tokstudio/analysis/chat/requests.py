"""Reads a chat request in OpenAI's or Anthropic's shape, into the shape that chat templates take."""

import contextlib
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tokstudio.tokenizer.stages import Json
from tokstudio.utils.errors import Message, TokstudioError

# A Markdown code fence. It cannot be inside a JSON string, which has no line ends.
_FENCE = re.compile(r"^[ \t]*(?:`{3,}|~{3,})[^\n{\[]*$", re.MULTILINE)
_TEXT_PARTS = ("text", "input_text", "output_text", "refusal")
_BODY_KEYS = ("content", "tool_calls", "function_call", "audio", "refusal")
_UNCOUNTED_KEYS = ("response_format", "output_format", "documents", "mcp_servers", "chat_template_kwargs")


@dataclass(frozen=True)
class ChatRequest:
    messages: Sequence[Json]
    """In OpenAI's shape. Content is a str, and the arguments of a tool call are a dict if they are JSON."""
    tools: Sequence[Json] | None = None
    model: str | None = None
    uncounted: tuple[Message, ...] = ()
    """The parts that were left out of the messages and tools, such as images."""
    add_generation_prompt: bool = True
    """Whether the tokens that open the assistant's reply are counted."""


def parse_request(text: str) -> ChatRequest:
    """Reads one request: an object with `messages`, a line of a batch file, or a list of messages.

    >>> parse_request('{"system": "Be brief.", "messages": [{"role": "user", "content": "Hi"}]}').messages
    [{'role': 'system', 'content': 'Be brief.'}, {'role': 'user', 'content': 'Hi'}]
    """
    return _request_of(_json_of(bare_json(text)))


def parse_requests(lines: Iterable[str]) -> Iterator[ChatRequest]:
    """Reads a file's lines, with their ends: JSON Lines of requests one by one, or else one JSON document."""
    filled = ((number, bare_json(line)) for number, line in enumerate(lines, 1))
    blank_lines, first = next(((number - 1, line) for number, line in filled if line.strip()), (0, ""))
    try:
        is_json_lines = not _is_message(_json_of(first))
    except TokstudioError:
        is_json_lines = False
    rest = (line for _, line in filled)
    if not is_json_lines:
        yield from _requests_in(_json_of("".join(["\n" * blank_lines, first, *rest])))
        return
    for number, line in enumerate(itertools.chain([first], rest), blank_lines + 1):
        try:
            yield from _requests_in(_json_of(line)) if line.strip() else ()
        except TokstudioError as error:
            raise TokstudioError("Line {line:,}: {reason}", line=number, reason=error.message) from None


def bare_json(text: str) -> str:
    """Without a byte-order mark or a Markdown code fence. Every line keeps its number."""
    return _FENCE.sub("", text.removeprefix("\ufeff"))


def _request_of(value: object) -> ChatRequest:
    if isinstance(value, dict) and "messages" not in value:
        value = value.get("body") or value.get("params")  # A line of OpenAI's or Anthropic's batches.
    if isinstance(value, list):
        value = {"messages": value}
    if not (isinstance(value, dict) and value.get("messages")):
        raise TokstudioError(
            "This is not a chat request. Give a list of messages, each with a role and content."
        )
    try:
        return _Reader().read(value)
    except (msgspec.ValidationError, RecursionError) as error:
        raise TokstudioError("This chat request is malformed: {reason}", reason=error) from None


def _json_of(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise TokstudioError(
                "More text follows the request, at line {line:,}. Give one request.", line=error.lineno
            ) from None
        raise TokstudioError(
            "The request is not valid JSON at line {line:,}, column {column:,}: {reason}",
            line=error.lineno,
            column=error.colno,
            reason=error.msg,
        ) from None
    except (ValueError, RecursionError) as error:
        raise TokstudioError("This chat request is malformed: {reason}", reason=error) from None


def _is_message(value: object) -> bool:
    return isinstance(value, dict) and "role" in value


def _requests_in(value: object) -> Iterator[ChatRequest]:
    """A list holds either the messages of one request, or several requests."""
    is_several = isinstance(value, list) and value and not any(map(_is_message, value))
    return map(_request_of, value if isinstance(value, list) and is_several else [value])


# These check the types of what is read. Other keys pass through to the template.
class _Function(msgspec.Struct):
    name: str
    description: str | None = None
    parameters: Json | None = None


class _Call(msgspec.Struct):
    function: _Function


class _Part(msgspec.Struct):
    type: str = "text"
    text: str | None = None
    refusal: str | None = None
    thinking: str = ""
    name: str = ""
    content: Any = None


class _Message(msgspec.Struct):
    role: str
    content: str | list[str | Json] | None = None
    name: str | None = None
    tool_calls: list[_Call] | None = None
    function_call: _Function | None = None


class _Request(msgspec.Struct):
    messages: list[_Message]
    system: str | list[str | Json] | None = None
    tools: list[Json] | None = None
    functions: list[_Function] | None = None
    model: str | None = None


class _Reader:
    def __init__(self) -> None:
        self._messages: list[Json] = []
        self._uncounted: list[Message] = []

    def read(self, given: Json) -> ChatRequest:
        checked = msgspec.convert(given, _Request)
        if checked.system:
            self._add({"role": "system", "content": checked.system}, 0)
        for number, message in enumerate(given["messages"], 1):
            if message.keys().isdisjoint(_BODY_KEYS):
                raise TokstudioError('Message {number:,} has no key "content".', number=number)
            self._add(message, number)
        listed = [*(checked.tools or ()), *(given.get("functions") or ())]
        tools = [tool for tool in map(self._tool, listed) if tool]
        self._uncounted += [
            Message("The request's {key}", key=key) for key in _UNCOUNTED_KEYS if given.get(key)
        ]
        return ChatRequest(self._messages, tools or None, checked.model, tuple(self._uncounted))

    def _add(self, given: Json, number: int) -> None:
        message = {key: value for key, value in given.items() if value is not None}
        calls = list(message.pop("tool_calls", ()))
        if old_call := message.pop("function_call", None):
            calls.append({"type": "function", "function": old_call})
        if message.pop("audio", None):
            self._leave_out("audio", number)
        texts, has_results = [], False
        for stored, part in _parts(message.get("content")):
            if part.type == "tool_use":
                function = {"name": part.name, "arguments": stored.get("input", {})}
                calls.append({"id": stored.get("id", ""), "type": "function", "function": function})
            elif part.type == "tool_result":
                result = {"role": "tool", "tool_call_id": stored.get("tool_use_id"), "content": part.content}
                msgspec.convert(result, _Message)
                self._add(result, number)
                has_results = True
            elif part.type == "thinking":
                message["reasoning_content"] = f"{message.get('reasoning_content', '')}{part.thinking}"
            elif part.type in _TEXT_PARTS and (text := part.refusal or part.text) is not None:
                texts.append(text)
            else:
                self._leave_out(part.type if "type" in stored else ", ".join(stored), number)
        message["content"] = "\n".join(texts)
        if calls:
            message["tool_calls"] = list(map(_with_parsed_arguments, calls))
        if texts or calls or not has_results:
            self._messages.append(message)

    def _leave_out(self, kind: str, number: int) -> None:
        self._uncounted.append(
            Message("{kind} in message {number:,}", kind=kind, number=number)
            if number
            else Message("{kind} in the system prompt", kind=kind)
        )

    def _tool(self, tool: Json) -> Json | None:
        if "input_schema" in tool:
            function = {key: tool[key] for key in ("name", "description") if key in tool}
            tool = {"type": "function", "function": function | {"parameters": tool["input_schema"]}}
        elif "function" not in tool:
            if tool.get("type", "function") != "function":  # Its provider defines it, as with web search.
                self._uncounted.append(Message("The tool {name}", name=tool.get("name") or tool["type"]))
                return None
            tool = {"type": "function", "function": {key: tool[key] for key in tool if key != "type"}}
        msgspec.convert(tool, _Call)
        return tool


def _parts(content: str | list[str | Json] | None) -> Iterator[tuple[Json, _Part]]:
    for each in [content] if isinstance(content, str) else content or ():
        stored = {"text": each} if isinstance(each, str) else each
        yield stored, msgspec.convert(stored, _Part)


def _with_parsed_arguments(call: Json) -> Json:
    """OpenAI sends the arguments as JSON in a string, and templates expect an object."""
    arguments = call["function"].get("arguments") or {}
    if isinstance(arguments, str):
        with contextlib.suppress(ValueError):
            arguments = json.loads(arguments)
    return call | {"function": call["function"] | {"arguments": arguments}}
