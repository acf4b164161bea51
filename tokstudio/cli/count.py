"""tokstudio count"""

import os
from pathlib import Path
from typing import Annotated

import typer

from tokstudio.analysis.comparing import Record
from tokstudio.analysis.costs import rate_of
from tokstudio.analysis.count_rows import KEYS, rows_of
from tokstudio.analysis.file_counts import COUNTED_KINDS, CountOptions, FileCount, counting_files
from tokstudio.analysis.tables import records_as_json
from tokstudio.cli.arguments import EncodingFlag, GivenText, Pattern, Special, TokenizerSources, field_option
from tokstudio.cli.count_output import notify_of_files, notify_of_totals, print_counts
from tokstudio.cli.inputs import STANDARD_INPUT, check_text_flag, copy_of_standard_input
from tokstudio.cli.output import notify, write_result
from tokstudio.cli.output_flag import with_output_flag
from tokstudio.cli.progress import with_progress
from tokstudio.formats.table import csv_text
from tokstudio.project.opened import loading_any
from tokstudio.utils.errors import TokstudioError

EXAMPLE = "-t gpt-4o docs --max-tokens 128000"


@with_output_flag
def command(
    tokenizers: TokenizerSources,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Files and folders. By default, or for -, standard input.", readable=False),
    ] = None,
    text: GivenText = None,
    chat: Annotated[
        bool,
        typer.Option(
            "--chat", help="Read each file as a chat request in JSON, or as JSON Lines of requests."
        ),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the rows as JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")] = False,
    max_tokens: Annotated[
        int | None,
        typer.Option(
            min=0, help="Exit with status 1 if a file has more tokens than this, or cannot be counted."
        ),
    ] = None,
    max_record_tokens: Annotated[
        int | None,
        typer.Option(min=0, help="Like --max-tokens, but for each record or chat request in a file."),
    ] = None,
    skip_unreadable: Annotated[
        bool,
        typer.Option(
            "--skip-unreadable", help="Let a file that cannot be read, such as an image, pass the limits."
        ),
    ] = False,
    include_ignored: Annotated[
        bool, typer.Option("--include-ignored", help="Also count the files that .gitignore excludes.")
    ] = False,
    field: Annotated[
        str | None,
        field_option("The column of CSV, JSON Lines or Parquet to count."),
    ] = None,
    read_as: Annotated[
        str | None,
        typer.Option(help=f"The kind of file: {', '.join(COUNTED_KINDS)}. By default, it is detected."),
    ] = None,
    encoding: EncodingFlag = "utf-8",
    special: Special = False,
    pattern: Pattern = None,
) -> None:
    if as_json and as_csv:
        raise TokstudioError("Choose one of --json and --csv.")
    check_text_flag(paths or [], text)
    options = CountOptions(
        special, encoding if text is None else "utf-8", read_as, field, include_ignored, chat
    )
    loaded = [with_progress(loading_any(source, pattern)) for source in tokenizers]
    rates = [rate_of(source, tokenizer=each) for source, each in zip(tokenizers, loaded, strict=True)]
    given = paths or [STANDARD_INPUT]
    files: list[FileCount] = []
    # Records are recognized by the file's suffix.
    with copy_of_standard_input(given, ".jsonl" if field and not read_as else "", text) as piped:
        found = [piped if path == STANDARD_INPUT else path for path in given]
        listing = with_progress(counting_files(loaded, found, files.append, options))
    for file in files:
        file.path = STANDARD_INPUT if file.path == piped else file.path

    if as_json or as_csv:
        rows = [row for file in files for row in rows_of(file, tokenizers, rates)]
        write_result(records_as_json(rows) if as_json else _csv_of(rows))
    elif files:
        print_counts(files, tokenizers)
    notify_of_files(files, tokenizers, listing.left_out)
    if all(count.problem for file in files for count in file.counts):
        raise TokstudioError("No file was counted.")
    notify_of_totals(files, tokenizers, rates)
    if max_tokens is None and max_record_tokens is None:
        return
    if failures := _failures(files, tokenizers, max_tokens, max_record_tokens, skip_unreadable):
        for failure in failures:
            notify(failure)
        raise typer.Exit(1)


def _csv_of(rows: list[Record]) -> str:
    keys = [key for key in KEYS if key != "histogram"]
    lines = ([" | ".join(row.notes) if key == "notes" else row[key] for key in keys] for row in rows)
    return csv_text([keys, *lines])


def _failures(
    files: list[FileCount],
    names: list[str],
    most: int | None,
    most_in_record: int | None,
    skip_unreadable: bool,
) -> list[str]:
    failures, unchecked = [], set()
    for file in files:
        for name, count in zip(names, file.counts, strict=True):
            if count.tokens is None:
                # A mistyped path must not pass.
                if not (skip_unreadable and file.problem and os.path.lexists(file.path)):
                    unchecked.add(file.path)
            elif most is not None and count.tokens > most:
                failures.append(
                    f"Over the limit of {most:,}: {file.path} has {count.tokens:,} tokens under {name}."
                )
            elif most_in_record is not None and count.longest_request > most_in_record:
                part = f"{count.lengths.over(most_in_record):,} of the records of " if count.lengths else ""
                failures.append(
                    f"Over the limit of {most_in_record:,}: {part}{file.path}, "
                    f"with up to {count.longest_request:,} tokens under {name}."
                )
    if failures and most is not None and any(count.lengths for file in files for count in file.counts):
        failures.append("--max-tokens limits whole files. --max-record-tokens limits each record or request.")
    if unchecked:
        advice = "" if skip_unreadable else " --skip-unreadable lets files that cannot be read pass."
        failures.append(f"Files that could not be checked against the limit: {len(unchecked):,}.{advice}")
    return failures
