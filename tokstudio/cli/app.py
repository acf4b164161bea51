"""Registers the commands, and turns errors into messages."""

import importlib
import io
import sys
from typing import Annotated

import typer

from tokstudio.cli import COMMANDS
from tokstudio.cli.messages import notify
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.version import __version__


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"tokstudio {__version__}")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """See, compare, train and export tokenizers.

    `tokstudio [FILE...]`, without a command, opens the window with these files as its corpus.
    """


def _listed() -> None:
    """Stands for a command that the arguments do not name, in the list of commands."""


def run(arguments: list[str]) -> int:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_overview)
    for name, summary in COMMANDS.items():
        command = importlib.import_module(f"tokstudio.cli.{name}").command if name in arguments else _listed
        app.command(name, help=summary)(command)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(arguments, prog_name="tokstudio")
    except TokstudioError as error:
        notify(f"tokstudio: {error}")
        return 1
    except SystemExit as end:
        return int(end.code or 0)
    return 0
