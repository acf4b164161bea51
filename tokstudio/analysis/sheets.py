"""Any table as CSV, JSON or Markdown. The first two hold exact values, and Markdown the text as shown."""

import json
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from tokstudio.formats.table import csv_text

Value: TypeAlias = str | float | Decimal | list[str] | None


class Sheet(NamedTuple):
    titles: Sequence[str]
    are_numbers: Sequence[bool]
    texts: Sequence[Sequence[str]]
    values: Sequence[Sequence[Value]]


def sheet_as_csv(sheet: Sheet) -> str:
    rows = ([" | ".join(each) if isinstance(each, list) else each for each in row] for row in sheet.values)
    return csv_text([sheet.titles, *rows])


def sheet_as_json(sheet: Sheet) -> str:
    keys: list[str] = []
    for title in sheet.titles:
        # A tokenizer may have the name of another column.
        keys.append(f"{title} ({len(keys) + 1})" if title in keys else title)
    records = [dict(zip(keys, row, strict=True)) for row in sheet.values]
    return json.dumps(records, ensure_ascii=False, indent=2, default=float) + "\n"


def sheet_as_markdown(sheet: Sheet) -> str:
    return markdown_table([sheet.titles, *sheet.texts], sheet.are_numbers)


def markdown_table(lines: Iterable[Sequence[str]], are_numbers: Sequence[bool]) -> str:
    """The first line holds the headings."""
    head, *body = (
        "| " + " | ".join(re.sub(r"[\\|<>&*_`\[\]~$]", r"\\\g<0>", cell) for cell in line) + " |"
        for line in lines
    )
    rule = "|" + "".join("--:|" if is_number else "---|" for is_number in are_numbers)
    return "\n".join([head, rule, *body, ""])


SHEET_WRITERS = {".csv": sheet_as_csv, ".json": sheet_as_json, ".md": sheet_as_markdown}
