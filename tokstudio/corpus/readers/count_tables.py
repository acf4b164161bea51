"""Tables of words and their counts, as spreadsheets, scripts and `uniq -c` write them."""

import csv
import functools
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from tokstudio.corpus.sources import LARGEST_COUNT, Chunk, Utf8Text, check_total, document_chunks
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.text_files import read_lines

SUFFIXES = (".counts", ".freq")
_SEPARATORS = "\t,;| "
_DETECTION_LINES = 200
_MAX_TITLE_LINES = 6
_PASTED_START = 600
"""Pasted text is judged by this many bytes, since that is done at every keystroke."""
_LINE_END = 10_000
"""Detection looks at this many characters at each end of a long line."""
_COUNT = re.compile(r"\+?(\d{1,16}|[1-9]\d{0,2}(?:[, '_\xa0\u202f]\d{3}){1,5})(?:[.,]00?)?")
_WITH_EXPONENT = re.compile(r"\d(\.\d{1,20})?[eE]\+?\d{1,2}")
_DOT_IN_COUNT = re.compile(r"(?<=\d)\.(?=\d{3}\b)")
_TAG = re.compile(r"(?<=\d)[ \t][a-zA-Z]+\s*$")
_LAST_COUNT = re.compile(rf"[{_SEPARATORS}]\d+\s*$")
_TOTAL = re.compile(r"(?i)\s*((grand )?totals?|sum|[合总共]计)[:：]?\s*")
_COUNT_HEADING = re.compile(
    r"(?i)(word[ _]?)?(counts?|freq(uency)?|occurrences|times|n|cnt|total)"
    r"|(出现)?次数|[词]?频[率数次]?|数量"
)
_WORD_HEADING = re.compile(r"(?i)words?|tokens?|terms?|text|pieces?|key|单?词[语汇]?")


class _Layout(NamedTuple):
    separator: str
    columns: int = 2
    word: int = 0
    count_at: int = 1
    has_tags: bool = False
    """As in jieba's dictionaries, where a part of speech may follow the count."""

    def row_of(self, line: str) -> tuple[str, int] | None:
        cells = _cells(_TAG.sub("", line) if self.has_tags else line, self.separator)
        if (
            self.columns == 2
            and line.startswith(2 * self.separator)
            and len(cells) == 3
            and self.separator != "\t"
        ):
            cells = [self.separator, cells[2]]  # The separator itself, as a word that was not quoted.
        if not max(self.word, self.count_at) < len(cells) <= self.columns:
            return None
        number = _count_in(cells[self.count_at].strip())
        return (cells[self.word], number) if cells[self.word] and 0 <= number <= LARGEST_COUNT else None


class _Table(NamedTuple):
    layout: _Layout
    title_lines: int
    """How many non-empty lines come before the rows, including the header."""
    words: list[str]
    """The words of the first rows that could be parsed."""
    is_named: bool = False
    """Whether a header names the columns of both the words and the counts."""


def has_count_header(start: str) -> bool:
    return _detect_table(_first_lines(start)).is_named


def looks_like_counts(start: str, has_table_name: bool) -> bool:
    """Whether counts are a plausible reading. Numbered sentences and labelled texts look the same."""
    lines = _first_lines(_DOT_IN_COUNT.sub("", start))
    _, title_lines, words, _ = _detect_table(lines)
    plain = {word for word in words if len(word.split()) == 1 and not re.fullmatch(r"[\d\s.,:/-]+", word)}
    fewest, share = (1, 0.5) if has_table_name else (3, 0.75)
    return len(plain) >= max(fewest, len(words) / 3) and len(words) >= share * (len(lines) - title_lines)


def title_lines_of(start: str) -> int:
    """How many lines are skipped as a title or header."""
    return _detect_table(_first_lines(start)).title_lines


def is_pasted_table(data: bytes, leniently: bool = False) -> bool:
    """Whether pasted text reads as a table of counts. With `leniently`, one row can be enough."""
    if len(data) > _PASTED_START:
        data = b"\n".join(data[:_PASTED_START].splitlines()[:-1])
    return _is_table(data, leniently)


@functools.lru_cache(maxsize=4)
def _is_table(data: bytes, leniently: bool) -> bool:
    start = data.decode("utf-8-sig")
    return bool(re.search(r"\d", start)) and (has_count_header(start) or looks_like_counts(start, leniently))


class PastedCounts(Utf8Text):
    """Pasted text that is read as a table of counts."""

    def chunks(self) -> Iterator[Chunk]:
        stream = io.BytesIO(self.data)
        lines = ((line.removesuffix("\n"), stream.tell()) for line in io.TextIOWrapper(stream, "utf-8-sig"))
        return _row_chunks(lines, None)


def table_chunks(path: Path, encoding: str) -> Iterator[Chunk]:
    return _row_chunks(read_lines(path, encoding), path)


def _row_chunks(all_lines: Iterable[tuple[str, int]], path: Path | None) -> Iterator[Chunk]:
    """`path` is None for pasted text."""
    lines = _numbered_rows(all_lines)
    first = list(itertools.islice(lines, _DETECTION_LINES))
    layout, title_lines, words, _ = _detect_table([line for _, line, _ in first])
    # A space on some words belongs to them, as in byte-level BPE. A space on every word is padding.
    is_padded = all(word != word.strip(" ") for word in words)
    characters = total = 0
    rows = itertools.chain(first[title_lines:], lines, [(0, "", 0)])
    for (number, line, done), (_, following, _) in itertools.pairwise(rows):
        if (row := layout.row_of(line)) is None:
            if layout.row_of(_DOT_IN_COUNT.sub("", line)):
                raise TokstudioError(
                    "In line {line:,} of {name}, “{text}”, the dot could mark thousands or decimals. Write "
                    "the counts without dots.",
                    line=number,
                    name=path.name if path else Message("the pasted text"),
                    text=line[:60],
                )
            if path is None:
                raise TokstudioError(
                    "Line {line:,} of the corpus is not a word and a whole number: “{text}”. Fix it, or "
                    "switch off “Read as word counts”.",
                    line=number,
                    text=line[:60],
                )
            raise TokstudioError(
                "Line {line:,} of {name} is not a word and a whole number: “{text}”. Fix it, or read the "
                "file as plain text.",
                line=number,
                name=path.name,
                text=line[:60],
            )
        word, count = row
        if not following and count == total and len(words) > 2 and _TOTAL.fullmatch(word):
            return
        characters, total = characters + len(word) * count, total + count
        check_total(characters)
        if is_padded and len(word) <= _LINE_END:  # A copy of a huge cell could exhaust the memory.
            word = word.strip(" ") or word
        if count:
            yield from document_chunks(word, done, count)


def _count_in(cell: str) -> int:
    """The whole number in a cell, or -1 if it holds none."""
    if count := _COUNT.fullmatch(cell):
        return int(re.sub(r"\D", "", count[1]))
    number = Decimal(cell) if _WITH_EXPONENT.fullmatch(cell) else -1
    return int(number) if number == int(number) else -1


def _numbered_rows(all_lines: Iterable[tuple[str, int]]) -> Iterator[tuple[int, str, int]]:
    """Yields each non-empty row with its line number and the bytes read so far.

    A quoted word may span lines, but a lone quotation mark followed by a count is a word itself.
    """
    lines = enumerate(all_lines, 1)
    for number, (line, done) in lines:
        if line.startswith('"') and line.count('"') % 2 and not _LAST_COUNT.search(line):
            for _, (rest, _) in itertools.islice(lines, _DETECTION_LINES):
                line += "\n" + rest
                if rest.count('"') % 2:
                    break
        if not _is_empty(line):
            yield number, line, done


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


def _first_lines(start: str) -> list[str]:
    return [line for line in re.split("[\r\n]+", start) if not _is_empty(line)][:_DETECTION_LINES]


def _detect_table(lines: list[str]) -> _Table:
    """Detects the layout that a header names, or else the one that parses the most lines as rows."""
    ends = (line[:_LINE_END] + line[-_LINE_END:] if len(line) > 2 * _LINE_END else line for line in lines)
    lines = [_DOT_IN_COUNT.sub("", line) for line in ends]
    tables = [table for separator in _SEPARATORS for table in _candidate_tables(lines, separator)]
    return max(
        tables, key=lambda table: (table.is_named, len(table.words) + table.title_lines, len(table.words))
    )


def _candidate_tables(lines: list[str], separator: str) -> Iterator[_Table]:
    def words_in(layout: _Layout, title_lines: int) -> list[str]:
        return [row[0] for row in map(layout.row_of, lines[title_lines:]) if row]

    top = [[cell.strip() for cell in _cells(line, separator)] for line in lines[:_MAX_TITLE_LINES]]
    for index, cells in enumerate(top):
        word, count = (
            [at for at, cell in enumerate(cells) if heading.fullmatch(cell)]
            for heading in (_WORD_HEADING, _COUNT_HEADING)
        )
        if word and count:
            layout = _Layout(separator, len(cells), word[0], count[0])
            words = words_in(layout, index + 1)
            # A sentence, too, can hold "words" and "times".
            if (
                separator != " "
                or 2 * len(words) > len(lines) - index - 1
                or len(lines) == len(cells) - 1 == 1
            ):
                yield _Table(layout, index + 1, words, True)
                return
    layouts = [_Layout(separator), _Layout(separator, 2, 1, 0), _Layout(separator, has_tags=True)]
    for layout in layouts:
        titles = 0
        while titles < len(top) and not layout.row_of(lines[titles]) and _is_title(top[titles], layout):
            titles += 1
        words = words_in(layout, titles)
        yield _Table(layout, titles if words else 0, words)


def _is_title(cells: list[str], layout: _Layout) -> bool:
    """Whether a line above the rows is a title or a header, and not a word whose count is missing."""
    if len(cells) < 2:
        return len("".join(cells).split()) > 1 or "".join(cells).startswith("#")
    return bool(
        (layout.separator == " " and len(cells) > 2)
        or _COUNT_HEADING.fullmatch(cells[layout.count_at])
        or (_WORD_HEADING.fullmatch(cells[layout.word]) and cells[layout.count_at].isalpha())
    )
