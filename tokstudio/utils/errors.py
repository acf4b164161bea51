"""Errors and other messages for users, in a form that can be translated."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

_WINDOWS_MAX_PATH = 260


class Message:
    """An English sentence kept apart from its values, so that the window can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


def joined(first: Message, *others: Message) -> Message:
    """Sentences, one after the other."""
    for other in others:
        first = Message("{first} {second}", first=first, second=other)
    return first


class Obstacle(NamedTuple):
    """Why something cannot be done: in a few words for a menu, and in full where there is more to say."""

    brief: Message
    reason: Message | None = None

    def error(self) -> "TokstudioError":
        message = self.reason or self.brief
        return TokstudioError(message.template, **message.values)


class TokstudioError(Exception):
    """An error that a user can cause and fix. Its message says how."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.message = Message(template, **values)
        super().__init__(str(self.message))

    def __reduce__(self) -> tuple[object, ...]:
        # The default would format the finished text again, and fail on a brace in it.
        return type(self), ("",), {"message": self.message, "args": self.args}


def reason_of(error: Exception) -> Message | str:
    """Why a file could not be read or written, without its name."""
    if sys.platform == "win32" and isinstance(error, FileNotFoundError):
        # Unless long paths are turned on, Windows says of a long one that it does not exist.
        paths = [Path(os.fsdecode(name)).absolute() for name in (error.filename, error.filename2) if name]
        if any(len(str(path)) >= _WINDOWS_MAX_PATH for path in paths):
            return Message("the path does not exist or is too long for Windows")
    return getattr(error, "strerror", None) or str(error)


def phrase(text: str) -> str:
    """Marks a fixed text that the window translates where it shows it."""
    return text
