"""tokstudio shrink"""

from typing import Annotated, Any

import typer

from tokstudio.adapt.adaptation import AdaptationOptions
from tokstudio.adapt.shrinking import shrinking
from tokstudio.cli.arguments import CorpusPaths, FormatName, Output, Pattern, TokenizerSource
from tokstudio.cli.export_flags import ExportFlags
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.messages import notify
from tokstudio.cli.option_flags import with_export_flags, with_reading_flags
from tokstudio.cli.terminal import adapted_format, export_and_report, with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.formats.manifest import with_step
from tokstudio.project.opened import loading_any
from tokstudio.trainers.algorithm import Goal


@with_export_flags
@with_reading_flags
def command(
    tokenizer: TokenizerSource,
    corpus: CorpusPaths,
    output: Output,
    vocab_size: Annotated[int, typer.Option(help="How many pieces to keep.")],
    scripts: Annotated[
        list[str] | None,
        typer.Option(help="Unicode scripts to keep, such as Latin,Han. Unused pieces of others go first."),
    ] = None,
    drop_alphabet: Annotated[
        bool,
        typer.Option(
            "--drop-alphabet", help="Drop characters that the corpus lacks before pieces that it uses."
        ),
    ] = False,
    format: FormatName = None,
    pattern: Pattern = None,
    **reading: Any,
) -> None:
    Goal(vocab_size)  # Rejects a bad size before the slow work.
    options = AdaptationOptions.of(scripts, drop_alphabet)
    flags = ExportFlags.pop_from(reading)
    base = with_progress(loading_any(tokenizer, pattern))
    chosen = adapted_format(base, output, format)
    flags.check(base, output, chosen)
    with corpus_of(corpus, Reading.of(reading), output) as sources:
        plan = with_progress(shrinking(base, sources, options))
        shrunk = with_progress(plan.at_size(vocab_size))
        effects = with_progress(plan.effects(shrunk, sources))
        for effect in effects:
            notify(str(effect))
        shrunk = with_step(shrunk, "shrink", {"vocab_size": vocab_size, **options.settings}, sources)
        export_and_report(shrunk, output, chosen, flags)
