"""Registers the commands, and turns errors into messages."""

import errno
import importlib
import io
import sys
import warnings
from typing import Annotated

import typer

from tokstudio.cli import COMMANDS
from tokstudio.cli.output import TEXT_SETTINGS, notify, write_result
from tokstudio.cli.wildcards import with_wildcards
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.version import __version__


def _print_version(wanted: bool) -> None:
    if wanted:
        write_result(f"tokstudio {__version__}\n")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """See, compare, train and export tokenizers.

    `tokstudio COMMAND --help` explains a command. Without a command, `tokstudio [FILE...]` opens the window,
    on a project or with these files as its corpus.
    """


def _not_imported() -> None:
    """Lists a command in the help without importing its module."""


def run(arguments: list[str]) -> int:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_overview)
    for name, summary in COMMANDS.items():
        command, example = _not_imported, ""
        if name in arguments:
            module = importlib.import_module(f"tokstudio.cli.{name}")
            command, example = with_wildcards(module.command), module.EXAMPLE
        # \b keeps a paragraph from being wrapped.
        described = f"{summary}\n\n\b\nExample: tokstudio {name} {example}"
        app.command(name, help=described, short_help=summary)(command)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(**TEXT_SETTINGS)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: notify(f"tokstudio: {message}")
            app(arguments, prog_name="tokstudio")
    except TokstudioError as error:
        notify(f"tokstudio: {error}")
        return 1
    except OSError as error:
        notify(f"tokstudio: {_cause_of(error)}")
        return 1
    except MemoryError:
        notify("tokstudio: There is not enough memory. Try a smaller text.")
        return 1
    except SystemExit as end:
        return int(end.code or 0)
    return 0


def _cause_of(error: OSError) -> str:
    try:
        write_result("")  # The help is printed by typer, and is still in the buffer if that failed.
    except TokstudioError as unwritten:
        return str(unwritten)
    cause = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) and not error.filename:
        # Every other file is written by `write_files`, which names it.
        return f"Cannot write to the temporary folder: {cause}. Free some space, or set TMPDIR to another."
    return cause
