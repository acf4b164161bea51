"""The table of counted files. Its cells are made on demand, so only the visible ones cost time."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tokstudio.analysis.costs import Rate, money
from tokstudio.analysis.count_rows import cost_of
from tokstudio.analysis.file_counts import FileCount, TokenCount
from tokstudio.gui.state.file_results import NOT_REACHED, FileResults
from tokstudio.gui.translation import file_size, tr, translate, trn
from tokstudio.gui.widgets.panel_names import marked_name
from tokstudio.gui.widgets.table import Cell, Column, LazySequence, TableContent, cell_width, number
from tokstudio.utils.display import one_line

_LONGEST_NAME = 300
_NARROWEST_COUNT = 76


class _Line(NamedTuple):
    """A file, or the total of all."""

    name: str
    file: FileCount
    is_total: bool = False
    is_partial: bool = False


def file_table(results: FileResults, rates: Sequence[Rate], baseline: FileCount | None) -> TableContent:
    """The total, and then a row for each file."""
    names = [marked_name(panel) for panel in results.panels]
    makers: list[tuple[Column, Callable[[_Line], Cell]]] = [
        (Column(tr("File"), shrinks=True, narrowest=160), _name),
        (
            Column(
                tr("Fits?"),
                tr("Whether the file, or each of its records, fits each known context size."),
                shrinks=True,
                narrowest=110,
            ),
            functools.partial(_fit, names, rates),
        ),
    ]
    total = _total(results)
    for index, (name, rate) in enumerate(zip(names, rates, strict=True)):
        makers += _figures(name, index, rate, baseline, total)
    makers += [
        (Column(tr("Size"), tr("Of the text that was counted."), True, is_optional=True), _size),
        (
            Column(tr("Column"), is_hidden=not results.has_records),
            lambda line: Cell(one_line(line.file.field), exact=line.file.field),
        ),
    ]

    def cell(row: int, column: int) -> Cell:
        line = _Line(results.names[row - 1], results.files[row - 1]) if row else total
        if line.file.problem and column:
            reason = one_line(translate(line.file.problem), 1000)
            colour = "secondary" if line.file.problem is NOT_REACHED else "bad"
            return Cell(reason, colour=colour, spans=True) if column == 1 else Cell()
        made = makers[column][1](line)
        return made._replace(bold=True) if line.is_total else made

    def cells(row: int) -> LazySequence:
        return LazySequence(len(makers), functools.partial(cell, row))

    return TableContent([column for column, _ in makers], LazySequence(len(results.files) + 1, cells))


def _name(line: _Line) -> Cell:
    name, file = line.name, line.file
    shown, notes = one_line(name, _LONGEST_NAME), "\n".join(map(translate, file.notes))
    if line.is_partial:
        return Cell(shown, caution=tr("Partial"), exact=f"{name} ({tr('Partial')})")
    if notes and file.bytes:
        return Cell(shown, caution=tr("Partly read"), tip=notes, exact=f"{name} ({notes})", is_path=True)
    return Cell(shown, tip=notes, exact=name, is_path=not line.is_total)


def _total(results: FileResults) -> _Line:
    read = [file for file in results.files if not file.problem]
    counts = [TokenCount(each.tokens, lengths=each) for each in results.requests]
    whole = FileCount(results.files[0].path.parent, counts, sum(file.bytes or 0 for file in read))
    name = trn("Total of {count} file", "Total of {count:,} files", len(read))
    return _Line(name, whole, True, bool(results.not_reached))


def _figures(
    name: str, index: int, rate: Rate, baseline: FileCount | None, total: _Line
) -> list[tuple[Column, Callable[[_Line], Cell]]]:
    """A tokenizer's columns."""
    base = baseline.counts[index].tokens if baseline else None

    def tokens(line: _Line) -> Cell:
        count = line.file.counts[index]
        if count.problem is NOT_REACHED:
            return number(None)
        if count.problem:
            reason = translate(count.problem)
            return Cell(tr("Failed"), colour="bad", tip=reason, exact=reason)
        return number(
            count.tokens, colour="bad" if rate.too_long(count.requests) and not line.is_total else "text"
        )

    def ratio(line: _Line) -> Cell:
        own = line.file.counts[index].tokens
        if line.is_total or own is None or not base:
            return number(None)
        return Cell(f"{own / base:,.2f}×", own / base)

    def cost(line: _Line) -> Cell:
        if (amount := cost_of(line.file.counts[index], rate)) is None:
            return number(None)
        return Cell(money(amount), float(amount), "secondary", exact=amount)

    def beside(title: str, short_title: str) -> Column:
        return Column(title, title, True, short_title=short_title)

    title = tr("Tokens of {name}", name=name)
    # The name may be elided, but never a count. The total is the longest.
    narrowest = max(_NARROWEST_COUNT, cell_width(tokens(total)._replace(bold=True)))
    columns = [(beside(title, one_line(name, 16))._replace(shrinks=True, narrowest=narrowest), tokens)]
    if baseline:
        columns.append((beside(tr("Ratio to the baseline under {name}", name=name), tr("Ratio")), ratio))
    if rate.price is not None:
        columns.append((beside(tr("Cost under {name}", name=name), tr("Cost")), cost))
    return list(columns)


def _fit(names: Sequence[str], rates: Sequence[Rate], line: _Line) -> Cell:
    known = [
        (name, rate.context, rate.too_long(count.requests))
        for name, rate, count in zip(names, rates, line.file.counts, strict=True)
        if rate.context and count.tokens is not None
    ]
    if not known:
        return Cell("–", tip=tr("No context size is known. Choose a model or enter a size below."), exact="")
    if not (over := [each for each in known if each[2]]):
        text = tr("Fits") if len(known) == len(names) and not line.is_partial else tr("Fits where known")
        return Cell(text, 0, "good", tip=", ".join(name for name, _, _ in known), exact=text)
    text = tr("Over: {names}", names=", ".join(name for name, _, _ in over))
    details = (
        tr("{name}: {count:,} over {size:,} tokens", name=name, count=count, size=size)
        for name, size, count in over
    )
    return Cell(text, len(over), "bad", tip="\n".join(details), exact=text)


def _size(line: _Line) -> Cell:
    return Cell(file_size(line.file.bytes or 0), line.file.bytes, "secondary")
