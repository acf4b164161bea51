"""tokstudio convert"""

from typing import Any

from tokstudio.cli.arguments import FormatName, Output, Pattern, TokenizerSource
from tokstudio.cli.export_flags import ExportFlags, export_and_report
from tokstudio.cli.option_flags import with_export_flags
from tokstudio.cli.progress import with_progress
from tokstudio.formats import format_for
from tokstudio.project.opened import loading_any

EXAMPLE = "gpt-4 -o tokenizer.json"


@with_export_flags
def command(
    tokenizer: TokenizerSource,
    output: Output,
    format: FormatName = None,
    pattern: Pattern = None,
    **options: Any,
) -> None:
    flags = ExportFlags.pop_from(options)
    chosen = format_for(output, format or None)
    export_and_report(with_progress(loading_any(tokenizer, pattern)), output, chosen, flags)
