"""The rows of the Cost tab: each tokenizer's cost and fit, and the cells that show them."""

from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from tokstudio.analysis.costs import ContextFit, Rate, fit_of, money
from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.analysis.token_statistics import words_in
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.sources import Utf8Text
from tokstudio.gui.dialogs.priced_model import tier_notes
from tokstudio.gui.state.prices import Tally
from tokstudio.gui.state.view import CountInput
from tokstudio.gui.translation import tr, translate, trn
from tokstudio.gui.widgets.panel_names import name_cell
from tokstudio.gui.widgets.table import Cell, number
from tokstudio.project.panel import Panel
from tokstudio.utils.progress import Progress, Stage, Work

TIMES = (1, 1000, 1_000_000)


class CostRow(NamedTuple):
    panel: Panel
    rate: Rate
    tally: Tally
    counted: CountInput
    tokens: int
    cost: Decimal | None
    prices: list[Decimal]
    """The prices that apply, in rising order. Files can fall in several tiers."""
    too_long: int
    """How many requests exceed the context size."""
    fit: ContextFit = ContextFit(None, None, None, None)
    measured: MeasuredEncoding | None = None

    @property
    def is_lossy(self) -> bool:
        return bool(self.measured and self.measured.fidelity.characters_lost)


def text_rows(text: bytes, asked: list[tuple[Panel, Rate, MeasuredEncoding]]) -> Work[list[CostRow]]:
    words = yield from words_in(Corpus((Utf8Text(text),)))
    rows = []
    for panel, rate, measured in asked:
        row = _row(panel, rate, Tally([len(measured.tokens)]), CountInput.TEXT)
        rows.append(row._replace(fit=fit_of(measured, words, rate.context), measured=measured))
        yield Progress(Stage.ENCODING)
    return rows


def tally_rows(counted: CountInput, asked: list[tuple[Panel, Rate, Tally]]) -> Work[list[CostRow]]:
    rows = []
    for each in asked:
        rows.append(_row(*each, counted))
        yield Progress(Stage.ENCODING)
    return rows


def cheapest(rows: list[CostRow]) -> list[Panel]:
    """A tokenizer that loses text, or counted less of the input than another, is never the cheapest."""
    priced = [row for row in rows if row.cost is not None and not row.is_lossy]
    least_uncounted = min((row.tally.uncounted for row in priced), default=0)
    costs = {row.panel: row.cost or 0 for row in priced if row.tally.uncounted == least_uncounted}
    return [panel for panel in costs if len(costs) > 1 and costs[panel] == min(costs.values())]


def cells_of(row: CostRow, is_cheapest: bool) -> list[Cell]:
    own, model, fit = row.panel.pricing, row.rate.model, row.fit
    sign = "≥ " if row.tally.uncounted else "≈ " if row.tally.is_estimate else ""
    unknown = Cell(tr("Unknown"), colour="secondary")
    price = Cell("–".join(f"{each:f}" for each in row.prices), bold=own.price is not None)
    if len(row.prices) == 1:
        price = price._replace(order=float(row.prices[0]), exact=row.prices[0])

    def cost_cell(times: int) -> Cell:
        if row.cost is None:
            return unknown if row.tokens else Cell("–")
        cell = Cell(sign + money(row.cost * times), exact=row.cost * times)
        return cell._replace(text=f"★ {cell.text}", colour="good", bold=True) if is_cheapest else cell

    cells = [
        name_cell(row.panel),
        Cell(f"{model.name} · {model.provider}")
        if model
        else Cell(tr("Choose…"), colour="secondary", exact=""),
        Cell(f"{sign}{row.tokens:,}", row.tokens) if row.tokens else Cell("–"),
        price if row.prices else unknown,
        *map(cost_cell, TIMES),
        number(row.rate.context, bold=own.context is not None) if row.rate.context else unknown,
        _outcome(row),
        *map(number, (fit.truncated_at_character, fit.characters, fit.words)),
        Cell(own.entered.isoformat() if own.entered else ""),
        Cell(" ".join(_cautions(row))),
    ]
    tip = "\n".join(details_of(row))
    return [cell._replace(tip=tip) for cell in cells]


def details_of(row: CostRow) -> list[str]:
    """The figures that have no room for a column."""
    own, model, fit, parts = row.panel.pricing, row.rate.model, row.fit, _cautions(row)
    if model:
        parts.append(tr("Priced as {model} at {provider}", model=model.name, provider=model.provider))
        parts += tier_notes(model) if row.rate.tiers else []
    elif own.model:
        parts.append(tr("{model} is no longer in the price list", model=own.model))
    if fit.truncated_at_character is not None:
        parts.append(tr("Cut off after character {index:,}", index=fit.truncated_at_character))
    if fit.words is not None:
        parts.append(
            trn(
                "Room for ≈ {characters:,} characters or {count} word",
                "Room for ≈ {characters:,} characters or {count:,} words",
                fit.words,
                characters=fit.characters,
            )
        )
    elif fit.characters is not None:
        parts.append(tr("Room for ≈ {characters:,} characters", characters=fit.characters))
    if own.entered:
        parts.append(tr("Price entered {day}", day=own.entered.isoformat()))
    return parts


def _row(panel: Panel, rate: Rate, tally: Tally, counted: CountInput) -> CostRow:
    requests = Counter(tally.requests)
    prices = sorted({price for tokens in requests or [0] if (price := rate.price_at(tokens)) is not None})
    too_long = rate.too_long(requests)
    cost = rate.cost_of_all(requests) if any(requests) else None
    return CostRow(
        panel,
        rate,
        tally,
        counted,
        sum(tokens * times for tokens, times in requests.items()),
        cost,
        prices,
        too_long,
    )


def _cautions(row: CostRow) -> list[str]:
    tally = row.tally
    parts = [translate(tally.problem)] if tally.problem else []
    if tally.is_estimate:
        parts.append(tr("The count is an estimate"))
    if tally.uncounted and row.counted is CountInput.FILES:
        parts.append(trn("{count} file is not counted", "{count:,} files are not counted", tally.uncounted))
    elif tally.uncounted:
        parts.append(trn("{count} part is not counted", "{count:,} parts are not counted", tally.uncounted))
    return parts


def _outcome(row: CostRow) -> Cell:
    context, tally, are_files = row.rate.context, row.tally, row.counted is CountInput.FILES
    if tally.problem:
        return Cell(tr("Not counted"), colour="bad")
    if not row.tokens:
        return Cell("–", exact="")
    if context is None:
        return (
            Cell(tr("Unknown, lossy"), colour="bad")
            if row.is_lossy
            else Cell(tr("Unknown"), colour="secondary")
        )
    if row.too_long and tally.has_records:
        return Cell(
            trn("{count} file or record over", "{count:,} files or records over", row.too_long), colour="bad"
        )
    if row.too_long and are_files:
        return Cell(trn("{count} file over", "{count:,} files over", row.too_long), colour="bad")
    if row.too_long:
        return Cell(tr("{tokens:,} over", tokens=row.tokens - context), colour="bad")
    if row.is_lossy:
        return Cell(tr("Fits, but lossy"), colour="bad")
    if tally.has_records and not tally.uncounted:
        return Cell(tr("Each file or record fits"), colour="good")
    if tally.uncounted:
        return Cell(tr("Each counted file fits") if are_files else tr("Unknown"), colour="caution")
    return Cell(tr("Each file fits") if are_files else tr("Fits"), colour="good")
