"""tokstudio advise"""

import json
from typing import Annotated, Any

import typer

from tokstudio.analysis.size_advice import DEFAULT_MAX_SIZE, DEFAULT_SHARE, DEFAULT_WIDTH, RARE, advising
from tokstudio.cli.arguments import AlgorithmName, CorpusPaths
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.option_flags import given_options, with_option_flags
from tokstudio.cli.output import write_result
from tokstudio.cli.output_flag import with_output_flag
from tokstudio.cli.progress import compile_kernels, with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.trainers.training import Recipe

EXAMPLE = "corpus.txt"


@with_output_flag
@with_option_flags
def command(
    corpus: CorpusPaths,
    algorithm: AlgorithmName = "byte-bpe",
    share: Annotated[
        float,
        typer.Option(help="Recommend the smallest size that reaches this share of the best compression."),
    ] = DEFAULT_SHARE,
    max_vocab_size: Annotated[int, typer.Option(help="The largest size to try.")] = DEFAULT_MAX_SIZE,
    width: Annotated[
        int, typer.Option(help="The model's embedding size, to count its parameters.")
    ] = DEFAULT_WIDTH,
    as_json: Annotated[bool, typer.Option("--json", help="Print the advice and its curve as JSON.")] = False,
    **options: Any,
) -> None:
    reading = Reading.pop_from(options)
    recipe = Recipe.of(algorithm, max_vocab_size, None, given_options(options))
    with corpus_of(corpus, reading) as sources:
        compile_kernels(algorithm)
        advice = with_progress(advising(recipe, sources, share, width))
    if as_json:
        write_result(json.dumps(advice) + "\n")
        return
    lines = [
        " ".join(filter(None, [advice.reason, advice.caution])),
        f"Bytes per token: {advice.bytes_per_token:.2f}",
        f"Embedding parameters at width {width:,}: {advice.embedding_parameters:,}",
        f"Attention cost, relative to the best: {advice.attention_cost:.2f}",
        f"Pieces used fewer than {RARE} times: {advice.rare_share:.1%}",
    ]
    write_result("\n".join(lines) + "\n")
