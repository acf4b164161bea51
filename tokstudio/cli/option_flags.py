"""Generates a flag for each algorithm option and each corpus reading option."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from tokstudio.cli.arguments import READING_FLAGS
from tokstudio.cli.export_flags import EXPORT_FLAGS, split_tokens
from tokstudio.corpus.corpus import Reading
from tokstudio.trainers import ALGORITHMS
from tokstudio.trainers.options import Kind, Option

F = TypeVar("F", bound=Callable[..., Any])

_TYPES: dict[Kind, Any] = {
    Kind.SWITCH: bool,
    Kind.COUNT: int,
    Kind.SHARE: float,
    Kind.TOKENS: list[str],
    Kind.TEXTS: list[Path],
}


def with_option_flags(command: F) -> F:
    """Turns a command's `**options` into flags, each None unless it is given."""
    uses: dict[str, dict[str, Option]] = {}
    for algorithm in ALGORITHMS.values():
        for name, option in algorithm.options.described().items():
            uses.setdefault(name, {})[algorithm.name] = option
    return with_flags(command, [_flag(name, options) for name, options in uses.items()] + _reading_flags())


def with_reading_flags(command: F) -> F:
    """Turns a command's `**reading` into flags."""
    return with_flags(command, _reading_flags())


def with_export_flags(command: F) -> F:
    """Adds EXPORT_FLAGS, except one that the command already has."""
    taken = inspect.signature(command).parameters
    flags = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        for name, (annotation, default) in EXPORT_FLAGS.items()
        if name not in taken
    ]
    return with_flags(command, flags)


def _reading_flags() -> list[inspect.Parameter]:
    return [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=getattr(Reading(), name), annotation=flag
        )
        for name, flag in READING_FLAGS.items()
    ]


def with_flags(command: F, flags: list[inspect.Parameter]) -> F:
    signature = inspect.signature(command)
    own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
    command.__signature__ = signature.replace(parameters=own + flags)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in own + flags}
    return command


def given_options(options: dict[str, Any]) -> dict[str, Any]:
    chosen = {name: value for name, value in options.items() if value is not None}
    if "special_tokens" in chosen:
        chosen["special_tokens"] = split_tokens(chosen["special_tokens"])
    return chosen


def _flag(name: str, options: dict[str, Option]) -> inspect.Parameter:
    option = next(iter(options.values()))
    text = option.help
    if option.kind is Kind.TOKENS:
        text += " Separate them by commas, or repeat the flag."
    if option.kind is Kind.TEXTS:
        text += " Repeat the flag for each file."
    if choices := dict.fromkeys(choice for each in options.values() for choice in each.choices):
        patterns = any(each.kind is Kind.CHOICE_OR_PATTERN for each in options.values())
        text += f" Choices: {', '.join(choices)}{', or a regular expression' * patterns}."
    if len(options) < len(ALGORITHMS):
        text += f" For {', '.join(options)}."
    annotation = Annotated[_TYPES.get(option.kind, str) | None, typer.Option(help=text, show_default=False)]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
