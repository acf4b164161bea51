"""tokstudio convert"""

from typing import Any

from tokstudio.cli.arguments import FormatName, Output, Pattern, TokenizerSource
from tokstudio.cli.export_flags import ExportFlags
from tokstudio.cli.option_flags import with_export_flags
from tokstudio.cli.terminal import export_and_report, is_folder, with_progress
from tokstudio.formats import format_for
from tokstudio.project.opened import loading_any


@with_export_flags
def command(
    tokenizer: TokenizerSource,
    output: Output,
    format: FormatName = None,
    pattern: Pattern = None,
    **options: Any,
) -> None:
    flags = ExportFlags.pop_from(options)
    chosen = format_for(output, format or ("transformers" if is_folder(output) else None))
    export_and_report(with_progress(loading_any(tokenizer, pattern)), output, chosen, flags)
