"""The table of `tokstudio count`, and its notes on standard error."""

from collections import Counter
from pathlib import Path

from tokstudio.analysis.costs import Rate, money
from tokstudio.analysis.count_rows import total_of
from tokstudio.analysis.file_counts import FileCount, TokenCount
from tokstudio.analysis.priced_models import price_list
from tokstudio.cli.output import notify, write_table
from tokstudio.corpus.readers.records import CSV_SUFFIXES, JSON_LINES_SUFFIXES
from tokstudio.utils.text_files import suffix_of

_MOST_PATHS = 5


def print_counts(files: list[FileCount], names: list[str]) -> None:
    """A column for each tokenizer. A file of records has three more lines, on the lengths of its records."""
    lines = [["File", "Bytes", *names]]
    for file in files:
        tokens = [_number(count.tokens, count.is_estimate) for count in file.counts]
        lines.append([file.path.as_posix(), _number(file.bytes), *tokens])
        if known := next((count.lengths for count in file.counts if count.lengths), None):
            titles = {
                "median": f"median of {known.records:,}",
                "p95": "95th percentile",
                "largest": "largest",
            }
            for key, title in titles.items():
                values = (
                    _number(getattr(count.lengths, key, None), count.is_estimate) for count in file.counts
                )
                lines.append([f"  {title}", "", *values])
    if len(files) > 1:
        totals = [total_of(counts, Rate()) for counts in zip(*(file.counts for file in files), strict=True)]
        tokens = [_number(total.tokens if total.files else None, total.is_estimate) for total in totals]
        lines.append(["Total", _number(sum(file.bytes or 0 for file in files)), *tokens])
    write_table(lines, text_columns=1)


def notify_of_files(files: list[FileCount], names: list[str], left_out: list[Path]) -> None:
    if left_out:
        listed = ", ".join(map(str, left_out[:_MOST_PATHS]))
        more = f" and {len(left_out) - _MOST_PATHS:,} more" * (len(left_out) > _MOST_PATHS)
        notify(f"Left out, as git ignores them: {listed}{more}. --include-ignored counts them.")
    for field, times in Counter(file.field for file in files if file.field).items():
        notify(f"Counted only “{field}” of the records in {_files(times)}. --read-as text counts everything.")
    for file in files:
        if file.problem:
            notify(f"Not counted: {file.path}: {file.problem}")
            continue
        for note in file.notes:
            notify(f"{file.path}: {note}")
        for name, count in zip(names, file.counts, strict=True):
            if count.problem:
                notify(f"Not counted under {name}: {file.path}: {count.problem}")
            for note in count.notes:
                notify(f"{file.path} under {name}: {note}")
    whole = (file.path for file in files if file.notes and file.bytes and not file.field)
    if any(suffix_of(path) in JSON_LINES_SUFFIXES + CSV_SUFFIXES for path in whole):
        notify("--field NAME counts only that column of each record.")


def notify_of_totals(files: list[FileCount], names: list[str], rates: list[Rate]) -> None:
    for index, (name, rate) in enumerate(zip(names, rates, strict=True)):
        counts = [file.counts[index] for file in files]
        if not (total := total_of(counts, rate)).files:
            continue
        line = (
            f"{name}: {'an estimated ' * total.is_estimate}{total.tokens:,} tokens in {_files(total.files)}"
        )
        if total.files < len(files):
            line += f" of {len(files):,}"
        if rate.model:
            line += f", {money(total.cost)} as input to {rate.model.name}"
        if total.too_long:
            line += f". Too long for the context of {rate.context:,} tokens: {_files(total.too_long)}"
        elif total.too_long is not None:
            fit = f"{_requests([count for count in counts if count.tokens is not None])} fits"
            fit = f"By that estimate, {fit}" if total.is_estimate else fit.capitalize()
            line += f". {fit} in the context of {rate.context:,} tokens"
        notify(f"{line}.")
    if any(rate.model for rate in rates):
        prices = price_list()
        day = f", with data up to {prices.day}" if prices.day else ""
        notify(f"Prices are from genai-prices {prices.version}{day}.")


def _requests(counts: list[TokenCount]) -> str:
    """Names the parts that must fit in the context one by one."""
    units = sorted({"record" if count.lengths else "file" for count in counts})
    return "it" if units == ["file"] and len(counts) == 1 else f"each {' and '.join(units)}"


def _number(value: float | None, is_estimate: bool = False) -> str:
    return "–" if value is None else f"{'~' * is_estimate}{value:,}"


def _files(number: int) -> str:
    return "1 file" if number == 1 else f"{number:,} files"
