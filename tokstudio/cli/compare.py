"""tokstudio compare"""

from pathlib import Path
from typing import Annotated

import typer

from tokstudio.analysis import tables
from tokstudio.analysis.comparing import MEASURES, comparison_summary
from tokstudio.analysis.per_file import comparing_to_baseline
from tokstudio.analysis.report import reporting
from tokstudio.analysis.sheets import markdown_table
from tokstudio.cli.arguments import EncodingFlag, Field, GivenText, Pattern, ReadAs, Special, TokenizerSources
from tokstudio.cli.inputs import COPY_NAME, STANDARD_INPUT, check_text_flag, corpus_of
from tokstudio.cli.output import notify, write_result, write_table
from tokstudio.cli.output_flag import with_output_flag
from tokstudio.cli.progress import with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.project.opened import loading_any
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import to_utf8

EXAMPLE = "-t gpt-2 -t gpt-4o article.txt"


@with_output_flag
def command(
    tokenizers: TokenizerSources,
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Files and folders with the text. By default, standard input.", readable=False),
    ] = None,
    text: GivenText = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every measure as JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every measure as CSV.")] = False,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="Print every measure as Markdown.")] = False,
    report: Annotated[
        Path | None, typer.Option(help="Also write an HTML report to this file.", readable=False)
    ] = None,
    per_file: Annotated[
        bool, typer.Option("--per-file", help="Measure each file by itself, instead of all as one text.")
    ] = False,
    baseline: Annotated[
        str | None,
        typer.Option(
            help="Add a ratio: each count divided by that of this tokenizer or, with --per-file, this file."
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
    check_text_flag(files or [], text)
    if text is not None:
        encoding, read_as = "utf-8", read_as or ("jsonl" if field else "text")
    named = [(source, with_progress(loading_any(source, pattern))) for source in tokenizers]
    paths = files or [STANDARD_INPUT]
    with corpus_of(paths, Reading(encoding, read_as=read_as, field=field), report, text) as texts:
        found = with_progress(comparing_to_baseline(named, texts, special, per_file, baseline))
        rows = [each.row for each in found]
        if report:
            start = next((chunk.text for source in texts.sources for chunk in source.chunks()), "")
            subject = ", ".join(path.name for path in files or [])
            page = with_progress(reporting(named, rows, subject, to_utf8(start), special))
            write_files({report: to_utf8(page)})
    if STANDARD_INPUT in paths:
        found = [
            each._replace(path=STANDARD_INPUT) if each.path and each.path.name == COPY_NAME else each
            for each in found
        ]
    if as_json or as_csv:
        records = [each.record() if per_file or baseline else each.row.record() for each in found]
        write_result(tables.records_as_json(records) if as_json else tables.records_as_csv(records))
    elif as_markdown:
        lines = tables.file_cells(found)
        write_result(markdown_table(lines, [index >= 3 + per_file for index in range(len(lines[0]))]))
    else:
        if len(paths) > 1 and not per_file:
            notify(f"The text is {', '.join(map(str, paths))}. Each tokenizer needs its own -t.")
        keys = tuple(key for key, measure in MEASURES.items() if not measure.is_optional)
        write_table(tables.file_cells(found, keys), text_columns=3 + per_file)
        if not per_file and (verdict := comparison_summary(rows)):
            notify(str(verdict))
