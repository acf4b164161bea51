"""tokstudio extend"""

from typing import Annotated, Any

import typer

from tokstudio.adapt.adaptation import AdaptationOptions
from tokstudio.adapt.extending import SCRIPTS_ADVICE, extending
from tokstudio.cli.arguments import CorpusPaths, FormatName, Output, Pattern, TokenizerSource
from tokstudio.cli.export_flags import ExportFlags, adapted_format, export_and_report
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.option_flags import with_export_flags, with_reading_flags
from tokstudio.cli.output import notify
from tokstudio.cli.progress import compile_kernels, with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.project.opened import loading_any

EXAMPLE = "gpt-2 chinese.txt --add 2000 -o larger.json"


@with_export_flags
@with_reading_flags
def command(
    tokenizer: TokenizerSource,
    corpus: CorpusPaths,
    output: Output,
    add: Annotated[int, typer.Option(help="How many pieces to add, new characters included.")] = 8000,
    scripts: Annotated[
        list[str] | None,
        typer.Option(help="Add only pieces of these Unicode scripts, such as Han. Other text keeps its ids."),
    ] = None,
    format: FormatName = None,
    pattern: Pattern = None,
    **keywords: Any,
) -> None:
    options = AdaptationOptions.of(scripts)
    flags = ExportFlags.pop_from(keywords)
    base = with_progress(loading_any(tokenizer, pattern))
    chosen = adapted_format(base, output, format)
    flags.check(base, output, chosen)
    with corpus_of(corpus, Reading.of(keywords), output) as sources:
        compile_kernels("sentencepiece-bpe")
        extension = with_progress(extending(base, sources, add, options))
        if shortfall := extension.shortfall(add):
            notify(str(shortfall))
        before, saved = extension.base_tokens, int(extension.savings().y[: add + 1][-1])
        notify(f"The corpus takes {before - saved:,} tokens, down from {before:,}.")
        extended = with_progress(extension.result(extension.smallest + add, sources))
        for effect in with_progress(extension.effects(extended, sources)):
            notify(f"{effect} The flag is --scripts." if effect is SCRIPTS_ADVICE else str(effect))
        export_and_report(extended, output, chosen, flags)
