"""tokstudio shrink"""

from typing import Annotated, Any

import typer

from tokstudio.adapt.shrinking import shrinking
from tokstudio.cli.arguments import CorpusPaths, FormatName, Output, Pattern, TokenizerSource
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.option_flags import with_reading_flags
from tokstudio.cli.terminal import adapted_format, export_and_report, with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.project.opened import loading_any
from tokstudio.trainers.algorithm import Goal


@with_reading_flags
def command(
    tokenizer: TokenizerSource,
    corpus: CorpusPaths,
    output: Output,
    vocab_size: Annotated[int, typer.Option(help="How many pieces to keep.")],
    format: FormatName = None,
    pattern: Pattern = None,
    **reading: Any,
) -> None:
    Goal(vocab_size)  # Rejects a bad size before the slow work.
    base = with_progress(loading_any(tokenizer, pattern))
    chosen = adapted_format(base, output, format)
    with corpus_of(corpus, Reading.of(reading), output) as sources:
        plan = with_progress(shrinking(base, sources))
    export_and_report(with_progress(plan.at_size(vocab_size)), output, chosen)
