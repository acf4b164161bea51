"""Tables of words and their counts, as spreadsheets, scripts and `uniq -c` write them."""

import csv
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tokstudio.core.errors import TokstudioError
from tokstudio.core.sources.texts import LARGEST_COUNT, Chunk, check_total, document_chunks
from tokstudio.core.text_files import read_lines

SUFFIXES = (".csv", ".tsv", ".tab", ".counts", ".freq")
_SEPARATORS = "\t,;| "
_TELLING_LINES = 200
_MOST_TITLE_LINES = 6
_COUNT = re.compile(r"\+?(\d{1,16}|[1-9]\d{0,2}(?:[, '_\xa0\u202f]\d{3}){1,5})(?:[.,]00?)?")
_COUNT_HEADING = re.compile(
    r"(?i)(word[ _]?)?(counts?|freq(uency)?|occurrences|times|n|cnt)|次数|[词]?频[率数次]?|数量"
)
_WORD_HEADING = re.compile(r"(?i)words?|tokens?|terms?|text|pieces?|key|单?词[语汇]?")


class _Layout(NamedTuple):
    separator: str
    columns: int = 2
    word: int = 0
    count_at: int = 1

    def row_of(self, line: str) -> tuple[str, int] | None:
        cells = _cells(line, self.separator)
        if (
            self.columns == 2
            and line.startswith(2 * self.separator)
            and len(cells) == 3
            and self.separator != "\t"
        ):
            cells = [self.separator, cells[2]]  # The separator itself, as a word that was not quoted.
        if not max(self.word, self.count_at) < len(cells) <= self.columns:
            return None
        count = _COUNT.fullmatch(cells[self.count_at].strip())
        number = int(re.sub(r"\D", "", count[1])) if count else -1
        return (cells[self.word], number) if cells[self.word] and 0 <= number <= LARGEST_COUNT else None


class _Table(NamedTuple):
    layout: _Layout
    title_lines: int
    """Of those that are not empty, with the header."""
    words: list[str]
    """Of the first rows that could be read."""


def looks_like_counts(start: str, has_table_name: bool) -> bool:
    lines = [line for line in re.split("[\r\n]+", start) if not _is_empty(line)][:_TELLING_LINES]
    _, title_lines, words = _table_in(lines)
    plain = {word for word in words if len(word.split()) == 1 and not re.fullmatch(r"[\d\s.,:/-]+", word)}
    fewest, share = (1, 0.5) if has_table_name else (3, 0.75)
    return len(plain) >= max(fewest, len(words) / 3) and len(words) >= share * (len(lines) - title_lines)


def table_chunks(path: Path, encoding: str) -> Iterator[Chunk]:
    numbered = enumerate(read_lines(path, encoding), 1)
    lines = ((number, line, done) for number, (line, done) in numbered if not _is_empty(line))
    first = list(itertools.islice(lines, _TELLING_LINES))
    layout, title_lines, words = _table_in([line for _, line, _ in first])
    # A space before some words is part of them, as byte-level BPE counts them. Before all, it is padding.
    is_padded = all(word != word.strip(" ") for word in words)
    characters = 0
    for number, line, done in itertools.chain(first[title_lines if words else 0 :], lines):
        if (row := layout.row_of(line)) is None:
            raise TokstudioError(
                "Line {line:,} of {name} is not a word and a whole number: “{text}”. Mend it, or read the "
                "file as plain text.",
                line=number,
                name=path.name,
                text=line[:60],
            )
        word, count = row
        characters += len(word) * count
        check_total(characters)
        if count:
            yield from document_chunks((word.strip(" ") or word) if is_padded else word, done, count)


def _is_empty(line: str) -> bool:
    return not line.strip(_SEPARATORS + "\xa0")


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [cell for cell in line.split(" ") if cell]
    try:
        cells = (
            next(csv.reader([line], delimiter=separator, strict=True))
            if '"' in line
            else line.split(separator)
        )
    except csv.Error:
        cells = line.split(separator)  # A quotation mark can be a word.
    while cells and not cells[-1].strip(" "):
        cells.pop()
    return cells


def _table_in(lines: list[str]) -> _Table:
    """The reading under which most of these lines are rows."""
    tables = [table for separator in _SEPARATORS for table in _readings(lines, separator)]
    return max(tables, key=lambda table: len(table.words) + table.title_lines * bool(table.words))


def _readings(lines: list[str], separator: str) -> Iterator[_Table]:
    def table(layout: _Layout, title_lines: int) -> _Table:
        return _Table(layout, title_lines, [row[0] for row in map(layout.row_of, lines[title_lines:]) if row])

    top = [[cell.strip() for cell in _cells(line, separator)] for line in lines[:_MOST_TITLE_LINES]]
    for place, cells in enumerate(top):
        word, count = (
            [at for at, cell in enumerate(cells) if heading.fullmatch(cell)]
            for heading in (_WORD_HEADING, _COUNT_HEADING)
        )
        if word and count:
            yield table(_Layout(separator, len(cells), word[0], count[0]), place + 1)
            return
    for layout in (_Layout(separator), _Layout(separator, 2, 1, 0)):
        # A title has one cell, and a header no digit where the count belongs.
        titles = len(
            list(
                itertools.takewhile(
                    lambda cells: len(cells) < 2 or (separator == " " and len(cells) > 2), top
                )
            )
        )
        has_header = any(not re.search(r"\d", cells[layout.count_at]) for cells in top[titles : titles + 1])
        yield table(layout, titles + has_header)
