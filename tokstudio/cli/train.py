"""tokstudio train"""

from typing import Annotated, Any

import typer

from tokstudio.cli.arguments import AlgorithmName, CorpusPaths, FormatName, Output
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.messages import notify
from tokstudio.cli.option_flags import given_options, with_option_flags
from tokstudio.cli.terminal import compile_kernels, export_and_report, with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.formats import format_for
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.training import DEFAULT_SIZE, Recipe


@with_option_flags
def command(
    corpus: CorpusPaths,
    output: Output,
    algorithm: AlgorithmName = "byte-bpe",
    vocab_size: Annotated[
        int | None, typer.Option(help=f"How many pieces.  [default: {DEFAULT_SIZE}]")
    ] = None,
    merges: Annotated[int | None, typer.Option(help="How many merges, in place of a size.")] = None,
    format: FormatName = None,
    **options: Any,
) -> None:
    reading = Reading.pop_from(options)
    recipe = Recipe.of(algorithm, vocab_size, merges, given_options(options))
    chosen = format_for(output, format)
    with corpus_of(corpus, reading, output) as sources:
        compile_kernels(algorithm)
        history = with_progress(recipe.learn(with_progress(recipe.count(sources))))
    if shortfall := recipe.shortfall(history):
        notify(str(shortfall))
    export_and_report(Tokenizer.trained(algorithm, history, history.largest), output, chosen)
