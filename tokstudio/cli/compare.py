"""tokstudio compare"""

from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

from tokstudio.analysis import tables
from tokstudio.analysis.comparing import MEASURES, ComparisonRow, comparing, comparison_summary
from tokstudio.analysis.report import reporting
from tokstudio.cli.arguments import TOKENIZER_HELP, EncodingFlag, Field, Pattern, ReadAs, Special
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.messages import notify
from tokstudio.cli.output import write_result
from tokstudio.cli.terminal import with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.project.opened import loading_any
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import to_utf8


def command(
    tokenizers: Annotated[
        list[str], typer.Option("--tokenizer", "-t", help=f"{TOKENIZER_HELP} Repeat it for each.")
    ],
    files: Annotated[
        list[Path] | None, typer.Argument(help="The text. Without it, standard input.", readable=False)
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every measure as JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every measure as CSV.")] = False,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="Print every measure as Markdown.")] = False,
    report: Annotated[
        Path | None, typer.Option(help="Also write an HTML report to this file.", readable=False)
    ] = None,
    special: Special = False,
    pattern: Pattern = None,
    encoding: EncodingFlag = "utf-8",
    read_as: ReadAs = None,
    field: Field = None,
) -> None:
    writers = [
        writer
        for writer, wanted in zip(tables.TABLE_WRITERS.values(), (as_csv, as_json, as_markdown), strict=True)
        if wanted
    ]
    if len(writers) > 1:
        raise TokstudioError("Choose one of --json, --csv and --markdown.")
    named = [(source, with_progress(loading_any(source, pattern))) for source in tokenizers]
    with corpus_of(files or [Path("-")], Reading(encoding, read_as=read_as, field=field), report) as texts:
        rows = with_progress(comparing(named, texts, special))
        if report:
            start = next((chunk.text for source in texts.sources for chunk in source.chunks()), "")
            subject = ", ".join(path.name for path in files or [])
            write_files(
                {report: to_utf8(with_progress(reporting(named, rows, subject, to_utf8(start), special)))}
            )
    if writers:
        write_result(writers[0](rows))
    else:
        if len(files or []) > 1:
            notify(f"The text is {', '.join(map(str, files or []))}. Each tokenizer needs its own -t.")
        _print_table(rows)


def _print_table(rows: list[ComparisonRow]) -> None:
    lines = tables.cells(
        rows, keys=tuple(key for key, measure in MEASURES.items() if not measure.is_optional)
    )
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        padded = [cell + gaps[index] if index < 3 else gaps[index] + cell for index, cell in enumerate(line)]
        write_result("  ".join(padded) + "\n")
    if verdict := comparison_summary(rows):
        notify(str(verdict))
