"""Progress and exports, shared by all commands."""

import sys
from pathlib import Path
from typing import TypeVar

from tokstudio.cli.export_flags import ExportFlags
from tokstudio.cli.messages import notify
from tokstudio.formats import FORMATS, format_for, own_format
from tokstudio.formats.exporting import check_format, exporting
from tokstudio.formats.format import ADDED_BOS_AND_EOS, ROLES, Format
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Progress, Stage, Work, finish
from tokstudio.warm_up.compiler import Compiler

T = TypeVar("T")

_AMBIGUOUS_SUFFIXES = {".model", ".txt"}
"""Llama 3 uses .model for tiktoken ranks, and .txt can hold anything."""


def with_progress(work: Work[T], shows_rate: bool = False) -> T:
    """`shows_rate` is for work whose progress is in bytes while it encodes."""
    if not sys.stderr.isatty():
        return finish(work)
    from rich.console import Console
    from rich.progress import Progress as ProgressDisplay
    from rich.progress import TransferSpeedColumn

    console = Console(stderr=True)
    columns = [*ProgressDisplay.get_default_columns(), *[TransferSpeedColumn()] * shows_rate]
    with ProgressDisplay(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as display:
        task = display.add_task("")

        def show(progress: Progress) -> None:
            stage = "Compiling, once" if progress.stage is Stage.COMPILING else progress.stage.name.title()
            size = progress.total if shows_rate and progress.stage is Stage.ENCODING else 1
            if stage != display.tasks[0].description:  # The rate of one stage says nothing of the next.
                display.reset(task, description=stage, completed=int(progress.share * size))
            display.update(task, completed=progress.share * size, total=1.001 * size)

        return finish(work, show)


def compile_kernels(algorithm: str) -> None:
    """Compiles the text kernels and the algorithm's kernels in two parallel processes."""
    compiler = Compiler([algorithm])
    try:
        with_progress(compiler.ready(algorithm))
    finally:
        compiler.close()


def export_and_report(tokenizer: Tokenizer, path: Path, chosen: Format, flags: ExportFlags) -> None:
    tokenizer = flags.completion.apply(tokenizer)
    written = with_progress(
        exporting(
            tokenizer,
            path,
            chosen,
            manifest=flags.manifest,
            replace_chat_template=flags.replace_chat_template,
        )
    )
    notify(f"Wrote {tokenizer.vocab_size:,} pieces to {', '.join(map(str, written.files))}")
    config, held = tokenizer.config, sorted(chosen.holds & (ROLES | ADDED_BOS_AND_EOS))
    if shown := [f"{name}={value}" for name in held if (value := getattr(config, name)) is not None]:
        notify(f"It has {', '.join(shown)}.")
    if not written.snippet:
        notify(written.verification)
    else:
        notify(f"{written.verification} To load it:")
        for line in ["", *written.snippet.splitlines()]:
            notify(f"    {line}".rstrip())


def is_folder(output: Path) -> bool:
    return not output.suffix or output.is_dir()


def adapted_format(base: Tokenizer, output: Path, name: str | None) -> Format:
    """The format named or implied, or else the base's own. Raises if it cannot hold the base."""
    implying = {entry.suffixes[0] for entry in FORMATS.values() if entry.suffixes}
    if not name and output.is_dir():
        name = "transformers"
    if not name and output.suffix.lower() not in implying - _AMBIGUOUS_SUFFIXES:
        name = own_format(base.spec).name
    chosen = format_for(output, name or None)
    check_format(base, chosen)
    return chosen
