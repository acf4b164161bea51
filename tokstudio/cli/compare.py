"""tokstudio compare"""

from pathlib import Path
from typing import Annotated

import typer

from tokstudio.analysis import tables
from tokstudio.analysis.comparing import MEASURES, comparison_summary
from tokstudio.analysis.per_file import comparing_to_baseline
from tokstudio.analysis.report import reporting
from tokstudio.analysis.sheets import markdown_table
from tokstudio.cli.arguments import EncodingFlag, Field, Pattern, ReadAs, Special, TokenizerSources
from tokstudio.cli.inputs import STANDARD_INPUT, corpus_of
from tokstudio.cli.messages import notify
from tokstudio.cli.output import write_result, write_table
from tokstudio.cli.output_flag import with_output_flag
from tokstudio.cli.terminal import with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.project.opened import loading_any
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import to_utf8


@with_output_flag
def command(
    tokenizers: TokenizerSources,
    files: Annotated[
        list[Path] | None, typer.Argument(help="The text. Without it, standard input.", readable=False)
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every measure as JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every measure as CSV.")] = False,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="Print every measure as Markdown.")] = False,
    report: Annotated[
        Path | None, typer.Option(help="Also write an HTML report to this file.", readable=False)
    ] = None,
    per_file: Annotated[bool, typer.Option("--per-file", help="Give each file its own rows.")] = False,
    baseline: Annotated[
        str | None,
        typer.Option(
            help="Add the ratio of tokens to those of this tokenizer, or with --per-file this file."
        ),
    ] = None,
    special: Special = False,
    pattern: Pattern = None,
    encoding: EncodingFlag = "utf-8",
    read_as: ReadAs = None,
    field: Field = None,
) -> None:
    if as_csv + as_json + as_markdown > 1:
        raise TokstudioError("Choose one of --json, --csv and --markdown.")
    if report and per_file:
        raise TokstudioError("A report is about the whole text. Leave out --report or --per-file.")
    named = [(source, with_progress(loading_any(source, pattern))) for source in tokenizers]
    with corpus_of(
        files or [STANDARD_INPUT], Reading(encoding, read_as=read_as, field=field), report
    ) as texts:
        found = with_progress(comparing_to_baseline(named, texts, special, per_file, baseline))
        rows = [each.row for each in found]
        if report:
            start = next((chunk.text for source in texts.sources for chunk in source.chunks()), "")
            subject = ", ".join(path.name for path in files or [])
            write_files(
                {report: to_utf8(with_progress(reporting(named, rows, subject, to_utf8(start), special)))}
            )
    if not files or files == [STANDARD_INPUT]:
        found = [each._replace(path=each.path and STANDARD_INPUT) for each in found]
    if as_json or as_csv:
        records = [each.record() if per_file or baseline else each.row.record() for each in found]
        write_result(tables.records_as_json(records) if as_json else tables.records_as_csv(records))
    elif as_markdown:
        lines = tables.file_cells(found)
        write_result(markdown_table(lines, [index >= 3 + per_file for index in range(len(lines[0]))]))
    else:
        if len(files or []) > 1 and not per_file:
            notify(f"The text is {', '.join(map(str, files or []))}. Each tokenizer needs its own -t.")
        keys = tuple(key for key, measure in MEASURES.items() if not measure.is_optional)
        write_table(tables.file_cells(found, keys), text_columns=3 + per_file)
        if not per_file and (verdict := comparison_summary(rows)):
            notify(str(verdict))
