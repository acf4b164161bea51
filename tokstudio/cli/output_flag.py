"""The flag -o, which saves a command's result in a file. Windows PowerShell's `>` would re-encode it."""

import contextlib
import functools
import inspect
import mmap
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Annotated, Any, cast

import typer

from tokstudio.cli.option_flags import with_flags
from tokstudio.cli.output import TEXT_SETTINGS
from tokstudio.cli.wildcards import files_in
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError

_Flag = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        help="Save the result in this file, as UTF-8, instead of printing it.",
        readable=False,
    ),
]


def with_output_flag(command: Callable[..., None]) -> Callable[..., None]:
    """The file gets the bytes that a pipe would get. After an error, an old file is left as it was."""

    @functools.wraps(command)
    def saving(output: Path | None, **arguments: Any) -> None:
        if output is None or output == Path("-"):
            command(**arguments)
            return
        _refuse_to_replace_an_input(output, arguments)
        with tempfile.TemporaryFile("w+", **TEXT_SETTINGS) as result:
            try:
                with contextlib.redirect_stdout(result):
                    command(**arguments)
            except typer.Exit:  # A check that fails, as in audit, still has a result.
                _save(result, output)
                raise
            _save(result, output)

    flag = inspect.Parameter("output", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_Flag)
    return with_flags(saving, [flag])


def _refuse_to_replace_an_input(output: Path, arguments: dict[str, Any]) -> None:
    for name, value in arguments.items():
        for file in files_in(name, value):
            with contextlib.suppress(OSError):
                if output.samefile(file):
                    raise TokstudioError("The command also uses {path}. Choose another output.", path=output)


def _save(result: IO[str], output: Path) -> None:
    if not os.fstat(result.fileno()).st_size:  # An empty file cannot be mapped.
        write_files({output: b""})
        return
    # Mapped, as the result for a data set may be larger than memory.
    with mmap.mmap(result.fileno(), 0, access=mmap.ACCESS_READ) as content:
        write_files({output: [cast(bytes, content)]})
