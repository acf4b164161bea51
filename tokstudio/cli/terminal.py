"""Progress, messages and input, the same for every command."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress as ProgressDisplay

from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.files import SourceFile
from tokstudio.formats import format_for, own_format
from tokstudio.formats.exporting import check_format, exporting
from tokstudio.formats.format import Format
from tokstudio.tokenizer.pipeline.windows import LONGEST_TEXT
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Stage, Work
from tokstudio.utils.text_files import decode_stream, joined_within, read_text
from tokstudio.warm_up.compiler import Compiler

T = TypeVar("T")


def tell(message: str) -> None:
    print(one_line(message, len(message)), file=sys.stderr)


def input_text(file: Path | None, encoding: str) -> str:
    if file and str(file) != "-":
        return read_text(file, LONGEST_TEXT, encoding)
    return joined_within(decode_stream(sys.stdin.buffer, "The input", encoding), "The input", LONGEST_TEXT)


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
    """`-` is standard input, which is copied to a file so that it can be read more than once."""
    with tempfile.TemporaryDirectory() as scratch:
        piped = Path(scratch, "standard input")
        if Path("-") in paths:
            with piped.open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        corpus = Corpus.of([piped if path == Path("-") else path for path in paths], reading)
        if output and _holds(corpus, output):
            raise TokstudioError(
                "{path} is part of the corpus. Choose another name for the output.", path=output
            )
        for path in corpus.left_out:
            tell(f"Left out, as it is hidden or not text: {path}")
        for source in corpus.sources:
            if isinstance(source, SourceFile) and source.kind == "counts" and not reading.read_as:
                tell(f"Reading {source.path.name} as a table of word counts. --read-as text overrules that.")
        if corpus.sample < 1:
            tell(f"Using a seeded sample of {100 * corpus.sample:g}% of the corpus.")
        yield corpus


def _holds(corpus: Corpus, path: Path) -> bool:
    try:
        return any(isinstance(source, SourceFile) and path.samefile(source.path) for source in corpus.sources)
    except OSError:
        return False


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


def adapted_format(base: Tokenizer, output: Path, name: str | None) -> Format:
    """The base's own, unless another is named or implied. One that cannot hold it is refused at once."""
    # Not .model, which Llama 3 uses for tiktoken ranks too.
    implies_one = output.suffix.lower() in (".csv", ".json", ".tiktoken")
    chosen = format_for(output, name or (None if implies_one else own_format(base.spec).name))
    check_format(base, chosen)
    return chosen
