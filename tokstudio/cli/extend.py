"""tokstudio extend"""

from typing import Annotated, Any

import typer

from tokstudio.adapt.adaptation import AdaptationOptions
from tokstudio.adapt.extending import extending
from tokstudio.cli.arguments import CorpusPaths, FormatName, Output, Pattern, TokenizerSource
from tokstudio.cli.export_flags import ExportFlags
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.messages import notify
from tokstudio.cli.option_flags import with_export_flags, with_reading_flags
from tokstudio.cli.terminal import adapted_format, compile_kernels, export_and_report, with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.formats.manifest import with_step
from tokstudio.project.opened import loading_any


@with_export_flags
@with_reading_flags
def command(
    tokenizer: TokenizerSource,
    corpus: CorpusPaths,
    output: Output,
    add: Annotated[int, typer.Option(help="How many pieces, new characters included.")] = 8000,
    scripts: Annotated[
        list[str] | None,
        typer.Option(help="Add only pieces of these Unicode scripts, such as Han. Other text keeps its ids."),
    ] = None,
    format: FormatName = None,
    pattern: Pattern = None,
    **reading: Any,
) -> None:
    options = AdaptationOptions.of(scripts)
    flags = ExportFlags.pop_from(reading)
    base = with_progress(loading_any(tokenizer, pattern))
    chosen = adapted_format(base, output, format)
    flags.check(base, output, chosen)
    with corpus_of(corpus, Reading.of(reading), output) as sources:
        compile_kernels("sentencepiece-bpe")
        extension = with_progress(extending(base, sources, add, options))
        if shortfall := extension.shortfall(add):
            notify(str(shortfall))
        saved = int(extension.savings().y[: add + 1][-1])
        notify(
            f"The corpus takes {extension.base_tokens - saved:,} tokens, down from {extension.base_tokens:,}."
        )
        extended = with_progress(extension.at_size(extension.smallest + add))
        for effect in with_progress(extension.effects(extended, sources)):
            notify(str(effect))
        extended = with_step(extended, "extend", {"add": add, **options.settings}, sources)
        export_and_report(extended, output, chosen, flags)
