"""Counted files as the rows of `tokstudio.count`, and their totals."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from tokstudio.analysis.comparing import Record
from tokstudio.analysis.costs import Rate
from tokstudio.analysis.file_counts import FileCount, TokenCount

KEYS = (
    "path", "name", "tokens", "bytes", "problem", "cost", "fits", "estimate", "notes",
    "field", "records", "median", "p95", "largest", "histogram",
)  # fmt: skip


class Total(NamedTuple):
    """The totals over the files that one tokenizer counted."""

    files: int
    tokens: int
    cost: Decimal | None
    too_long: int | None
    """How many files do not fit the context window, if its size is known."""
    is_estimate: bool


def rows_of(file: FileCount, names: Sequence[str], rates: Sequence[Rate]) -> list[Record]:
    """A row for each tokenizer."""
    rows = []
    for name, rate, count in zip(names, rates, file.counts, strict=True):
        row, cost = Record.fromkeys(KEYS), cost_of(count, rate)
        row.update(
            path=file.path.as_posix(),
            name=name,
            tokens=count.tokens,
            bytes=file.bytes,
            problem=count.problem and str(count.problem),
            cost=None if cost is None else float(cost),
            fits=fits(count, rate),
            estimate=count.is_estimate,
            notes=[str(note) for note in (*file.notes, *count.notes)],
            field=file.field or None,
        )
        if lengths := count.lengths:
            row.update(
                records=lengths.records,
                median=lengths.median,
                p95=lengths.p95,
                largest=lengths.largest,
                histogram=[each._asdict() for each in lengths.histogram()],
            )
        rows.append(Record(row))
    return rows


def cost_of(count: TokenCount, rate: Rate) -> Decimal | None:
    return None if count.tokens is None else rate.cost_of_all(count.requests)


def fits(count: TokenCount, rate: Rate) -> bool | None:
    """Whether the file, or each of its records, fits the context window."""
    return None if count.tokens is None else rate.fits(count.longest_request)


def total_of(counts: Sequence[TokenCount], rate: Rate) -> Total:
    counted = [count for count in counts if not count.problem]
    costs = (cost_of(count, rate) or Decimal() for count in counted)
    return Total(
        len(counted),
        sum(count.tokens or 0 for count in counted),
        None if rate.price is None else sum(costs, Decimal()),
        None if rate.context is None else sum(not fits(count, rate) for count in counted),
        any(count.is_estimate for count in counted),
    )
