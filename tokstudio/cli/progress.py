"""Runs long work, with a progress bar if standard error is a terminal."""

import sys
from typing import TypeVar

from tokstudio.utils.progress import Progress, Stage, Work, finish
from tokstudio.warm_up.compiler import Compiler

T = TypeVar("T")


def with_progress(work: Work[T], shows_rate: bool = False) -> T:
    """`shows_rate` is for work whose progress is in bytes while it encodes."""
    if not (sys.stderr and sys.stderr.isatty()):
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
            if stage != display.tasks[0].description:  # Each stage has its own rate.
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
