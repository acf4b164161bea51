"""tokstudio shrink"""

from typing import Annotated, Any

import typer

from tokstudio.adapt.adaptation import AdaptationOptions
from tokstudio.adapt.shrinking import shrinking
from tokstudio.cli.arguments import CorpusPaths, FormatName, Output, Pattern, TokenizerSource
from tokstudio.cli.export_flags import ExportFlags, adapted_format, export_and_report
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.option_flags import with_export_flags, with_reading_flags
from tokstudio.cli.output import notify
from tokstudio.cli.progress import with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.project.opened import loading_any
from tokstudio.trainers.algorithm import Goal

EXAMPLE = "gpt-2 corpus.txt --vocab-size 8000 -o smaller.json"


@with_export_flags
@with_reading_flags
def command(
    tokenizer: TokenizerSource,
    corpus: CorpusPaths,
    output: Output,
    vocab_size: Annotated[int, typer.Option(help="How many pieces to keep.")],
    scripts: Annotated[
        list[str] | None,
        typer.Option(
            help="Unicode scripts to keep, such as Latin,Han. Other scripts' unused pieces go first."
        ),
    ] = None,
    drop_alphabet: Annotated[
        bool,
        typer.Option("--drop-alphabet", help="Allow dropping single characters that the corpus never uses."),
    ] = False,
    format: FormatName = None,
    pattern: Pattern = None,
    **keywords: Any,
) -> None:
    Goal(vocab_size)  # Rejects a bad size before the slow work.
    options = AdaptationOptions.of(scripts, drop_alphabet)
    flags = ExportFlags.pop_from(keywords)
    base = with_progress(loading_any(tokenizer, pattern))
    chosen = adapted_format(base, output, format)
    flags.check(base, output, chosen)
    if template := flags.completion.chat_template:
        base = base.with_config(chat_template=template)  # So that the tokens that it names stay.
    with corpus_of(corpus, Reading.of(keywords), output) as sources:
        plan = with_progress(shrinking(base, sources, options))
        shrunk = with_progress(plan.result(vocab_size, sources))
        for effect in with_progress(plan.effects(shrunk, sources)):
            notify(str(effect))
        export_and_report(shrunk, output, chosen, flags)
