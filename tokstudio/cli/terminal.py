"""Progress, messages and input, the same for every command."""

import sys
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.console import Console
from rich.progress import Progress as ProgressDisplay

from tokstudio.core.text_files import decode_stream, joined_within, read_text
from tokstudio.core.tokenizer import LONGEST_TEXT, Tokenizer
from tokstudio.core.work import Stage, Work
from tokstudio.engine.chips import one_line
from tokstudio.engine.compiling import Compiler
from tokstudio.engine.exporting import exporting
from tokstudio.formats.format import Format

T = TypeVar("T")

Pattern = Annotated[
    str | None,
    typer.Option(help="For bare tiktoken ranks: gpt-2, gpt-4, gpt-4o, qwen or a regular expression."),
]
TOKENIZER_HELP = "A preset such as gpt-4, a file or folder, tiktoken:NAME or hf:OWNER/MODEL."
Encoding = Annotated[str, typer.Option(help="The encoding of files without a byte-order mark.")]


def tell(message: str) -> None:
    print(one_line(message, len(message)), file=sys.stderr)


def input_text(file: Path | None, encoding: str) -> str:
    if file and str(file) != "-":
        return read_text(file, LONGEST_TEXT, encoding)
    return joined_within(decode_stream(sys.stdin.buffer, "The input", encoding), "The input", LONGEST_TEXT)


def with_progress(work: Work[T]) -> T:
    console = Console(stderr=True)
    with ProgressDisplay(console=console, transient=True, disable=not console.is_terminal) as display:
        task = display.add_task("")
        while True:
            try:
                progress = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            stage = (
                "Compiling, this once" if progress.stage is Stage.COMPILING else progress.stage.name.title()
            )
            display.update(task, description=stage, completed=progress.share, total=1.001)


def compile_kernels(algorithm: str) -> None:
    """Two processes do this in half the time."""
    compiler = Compiler([algorithm])
    try:
        with_progress(compiler.ready(algorithm))
    finally:
        compiler.close()


def export_and_report(tokenizer: Tokenizer, path: Path, chosen: Format) -> None:
    written = with_progress(exporting(tokenizer, path, chosen))
    tell(f"Wrote {tokenizer.vocab_size:,} pieces to {', '.join(map(str, written.files))}")
    if written.snippet:
        tell(f"{written.verification} To load it:")
        for line in ["", *written.snippet.splitlines()]:
            tell(f"    {line}".rstrip())
