"""Progress, input and exports, shared by all commands."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from tokstudio.cli.messages import notify
from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.files import SourceFile
from tokstudio.formats import FORMATS, format_for, own_format
from tokstudio.formats.exporting import check_format, exporting
from tokstudio.formats.format import Format
from tokstudio.tokenizer.pipeline.windows import LONGEST_TEXT
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, finish
from tokstudio.utils.text_files import decode_stream, join_with_limit, read_text
from tokstudio.warm_up.compiler import Compiler

T = TypeVar("T")

_AMBIGUOUS_SUFFIXES = {".model", ".txt"}
"""Llama 3 uses .model for tiktoken ranks, and .txt can hold anything."""


def input_text(file: Path | None, encoding: str) -> str:
    if file and str(file) != "-":
        return read_text(file, LONGEST_TEXT, encoding)
    return join_with_limit(decode_stream(sys.stdin.buffer, "The input", encoding), "The input", LONGEST_TEXT)


def record_texts(file: Path | None, encoding: str, field: str) -> Iterator[str]:
    kind = "parquet" if file and file.suffix.lower() == ".parquet" else "jsonl"
    with corpus_of([file or Path("-")], Reading(encoding, read_as=kind, field=field)) as corpus:
        parts = []
        for chunk in (chunk for source in corpus.sources for chunk in source.chunks()):
            parts.append(chunk.text)
            if chunk.ends_document:
                yield "".join(parts)
                parts = []


@contextlib.contextmanager
def corpus_of(paths: list[Path], reading: Reading, output: Path | None = None) -> Iterator[Corpus]:
    """Opens the paths as a corpus. `-` is standard input, copied to a file so that it can be reread."""
    with tempfile.TemporaryDirectory() as scratch:
        piped = Path(scratch, "standard input")
        if Path("-") in paths:
            with piped.open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        corpus = Corpus.of([piped if path == Path("-") else path for path in paths], reading)
        if output and _contains_file(corpus, output):
            raise TokstudioError(
                "{path} is part of the corpus. Choose another name for the output.", path=output
            )
        for path in corpus.left_out:
            notify(f"Left out, as it is hidden or not text: {path}")
        for source in corpus.sources:
            if isinstance(source, SourceFile) and source.kind == "counts" and not reading.read_as:
                notify(
                    f"Reading {source.path.name} as a table of word counts. --read-as text overrides that."
                )
        if corpus.sample < 1:
            notify(f"Using a seeded sample of {100 * corpus.sample:g}% of the corpus.")
        yield corpus


def _contains_file(corpus: Corpus, path: Path) -> bool:
    try:
        return any(isinstance(source, SourceFile) and path.samefile(source.path) for source in corpus.sources)
    except OSError:
        return False


def with_progress(work: Work[T]) -> T:
    if not sys.stderr.isatty():
        return finish(work)
    from rich.console import Console
    from rich.progress import Progress as ProgressDisplay

    console = Console(stderr=True)
    with ProgressDisplay(console=console, transient=True, disable=not console.is_terminal) as display:
        task = display.add_task("")

        def show(progress: Progress) -> None:
            stage = "Compiling, once" if progress.stage is Stage.COMPILING else progress.stage.name.title()
            display.update(task, description=stage, completed=progress.share, total=1.001)

        return finish(work, show)


def compile_kernels(algorithm: str) -> None:
    """Compiles the text kernels and the algorithm's kernels in two parallel processes."""
    compiler = Compiler([algorithm])
    try:
        with_progress(compiler.ready(algorithm))
    finally:
        compiler.close()


def export_and_report(tokenizer: Tokenizer, path: Path, chosen: Format) -> None:
    written = with_progress(exporting(tokenizer, path, chosen))
    notify(f"Wrote {tokenizer.vocab_size:,} pieces to {', '.join(map(str, written.files))}")
    if written.snippet:
        notify(f"{written.verification} To load it:")
        for line in ["", *written.snippet.splitlines()]:
            notify(f"    {line}".rstrip())


def adapted_format(base: Tokenizer, output: Path, name: str | None) -> Format:
    """The format named or implied, or else the base's own. Raises if it cannot hold the base."""
    implying = {entry.suffixes[0] for entry in FORMATS.values() if entry.suffixes}
    if not name and output.suffix.lower() not in implying - _AMBIGUOUS_SUFFIXES:
        name = own_format(base.spec).name
    chosen = format_for(output, name or None)
    check_format(base, chosen)
    return chosen
