"""A comparison as CSV, JSON, Markdown and the cells of a table."""

import json
from collections.abc import Callable
from typing import TypeAlias

from tokstudio.analysis.comparing import MEASURES, ComparisonRow, Record
from tokstudio.analysis.per_file import FileRow
from tokstudio.analysis.sheets import markdown_table
from tokstudio.formats.table import csv_text
from tokstudio.tokenizer.fidelity import Fidelity, Verdict
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message

Translate: TypeAlias = Callable[[Message], str]
"""Translates a message into the user's language."""


def badge(fidelity: Fidelity) -> Message:
    match fidelity.verdict:
        case Verdict.EXACT:
            return Message("Exact")
        case Verdict.CHANGES_SPACING:
            return Message("Changes spacing")
        case Verdict.CHANGES_FORM:
            return Message("Changes case or form")
    if fidelity.characters_lost == 1:
        return Message("Loses 1 character")
    return Message("Loses {count:,} characters", count=fidelity.characters_lost)


def round_trip_of(row: ComparisonRow, translate: Translate) -> str:
    if row.problem:
        return translate(row.problem)
    return translate(badge(row.fidelity)) if row.fidelity and (row.tokens or not row.exact) else "–"


def shown_value(row: ComparisonRow, key: str) -> str:
    value = row.measures[key]
    is_blank = value is None or (row.exact and not row.tokens and key != "vocab_size")
    return "–" if is_blank else format(value, MEASURES[key].shape)


def cells(
    rows: list[ComparisonRow], translate: Translate = str, keys: tuple[str, ...] = tuple(MEASURES)
) -> list[list[str]]:
    """The table as rows of text, with the headings first."""
    headings = [Message("Tokenizer"), Message("Best"), Message("Round trip")]
    headings += [Message(MEASURES[key].title) for key in keys]
    lines = [list(map(translate, headings))]
    for row in rows:
        values = [shown_value(row, key) for key in keys]
        lines.append([one_line(row.name, 200), "★" * row.best, round_trip_of(row, translate), *values])
    return lines


def file_cells(rows: list[FileRow], keys: tuple[str, ...] = tuple(MEASURES)) -> list[list[str]]:
    """`cells`, with the file in front and the ratio behind, where the rows have them."""
    lines = cells([each.row for each in rows], keys=keys)
    if paths := [each.path.as_posix() for each in rows if each.path]:
        for line, path in zip(lines, ["File", *paths], strict=True):
            line.insert(0, one_line(path, len(path)))
    if any(each.ratio is not None for each in rows):
        ratios = ("–" if each.ratio is None else f"{each.ratio:.2f}" for each in rows)
        for line, ratio in zip(lines, ["Ratio", *ratios], strict=True):
            line.append(ratio)
    return lines


def as_csv(rows: list[ComparisonRow], translate: Translate = str) -> str:
    return records_as_csv([row.record() for row in rows])


def records_as_csv(records: list[Record]) -> str:
    return csv_text([list(records[0]), *(list(record.values()) for record in records)]) if records else ""


def as_json(rows: list[ComparisonRow], translate: Translate = str) -> str:
    return records_as_json([row.record() for row in rows])


def records_as_json(records: list[Record]) -> str:
    return json.dumps(records, ensure_ascii=False, indent=2) + "\n"


def as_markdown(rows: list[ComparisonRow], translate: Translate = str) -> str:
    return markdown_table(cells(rows, translate), [False] * 3 + [True] * len(MEASURES))


TABLE_WRITERS = {".csv": as_csv, ".json": as_json, ".md": as_markdown}
