"""tokstudio train"""

from pathlib import Path
from typing import Annotated, Any

import typer

from tokstudio.algorithms import ALGORITHMS
from tokstudio.cli.option_flags import given, with_option_flags
from tokstudio.cli.terminal import Encoding, compile_kernels, export_and_report, tell, with_progress
from tokstudio.core.corpus import Corpus, TextFile
from tokstudio.core.errors import TokstudioError
from tokstudio.engine.training import DEFAULT_SIZE, Recipe
from tokstudio.formats import FORMATS, format_for


@with_option_flags
def command(
    corpus: Annotated[list[Path], typer.Argument(help="Text files, or folders of them.", readable=False)],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.", readable=False)],
    algorithm: Annotated[str, typer.Option(help=f"One of {', '.join(ALGORITHMS)}.")] = "byte-bpe",
    vocab_size: Annotated[
        int | None, typer.Option(help=f"How many pieces.  [default: {DEFAULT_SIZE}]")
    ] = None,
    merges: Annotated[int | None, typer.Option(help="How many merges, in place of a size.")] = None,
    format: Annotated[
        str | None,
        typer.Option(help=f"One of {', '.join(FORMATS)}. By default, what the output's name implies."),
    ] = None,
    encoding: Encoding = "utf-8",
    keep_crlf: Annotated[
        bool, typer.Option("--keep-crlf", help="Leave the corpus's line ends as they are.")
    ] = False,
    **options: Any,
) -> None:
    """Train a tokenizer on a corpus, and export it."""
    recipe = Recipe.of(algorithm, vocab_size, merges, given(options))
    chosen = format_for(output, format)
    sources = Corpus.of(corpus, encoding, keep_crlf)
    if _holds(sources, output):
        raise TokstudioError("{path} is part of the corpus. Choose another name for the output.", path=output)
    for path in sources.left_out:
        tell(f"Left out, as it is hidden or not text: {path}")
    compile_kernels(algorithm)
    trained = with_progress(recipe.run(sources))
    if shortfall := recipe.shortfall(trained.history):
        tell(str(shortfall))
    export_and_report(trained, output, chosen)


def _holds(corpus: Corpus, path: Path) -> bool:
    try:
        return any(isinstance(source, TextFile) and path.samefile(source.path) for source in corpus.sources)
    except OSError:
        return False
