"""What the text costs at the user's own prices, and how much fits in each context window."""

from PySide6.QtCore import QSignalBlocker

from tokstudio.analysis.costs import ContextFit, Rate, fit_of, money
from tokstudio.analysis.curves import compact
from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.analysis.token_statistics import words_in
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.sources import Utf8Text
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import Mark
from tokstudio.gui.translation import tr, translate, trn
from tokstudio.gui.widgets.basics import STRETCH, ElidedLabel, column, row, set_role, set_tip
from tokstudio.gui.widgets.panel_names import name_cell
from tokstudio.gui.widgets.segmented import SegmentedControl
from tokstudio.gui.widgets.table import DENSE_ROW_HEIGHT, Cell, Column, Table, number
from tokstudio.gui.workers.query import Query
from tokstudio.project.panel import Panel
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work

DEFAULT_CONTEXT = 128_000
_PRICE_COLUMN = 2
_TIMES = (1, 1000, 1_000_000)


class CostTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fits: Query[list[tuple[Panel, MeasuredEncoding, ContextFit]]] = self.new_query(self._show)
        self._panels: list[Panel] = []
        self._times = 1
        self._chosen: Panel | None = None
        self.times = SegmentedControl(
            session.theme, {each: f"× {each:,}" for each in _TIMES}, self._set_times
        )
        self.times.buttons[1].setChecked(True)
        set_tip(self.times, tr("How many such texts the cost is for."))
        self.hint = ElidedLabel(role="secondary")
        self.table = Table(session.theme, tr("Cost"), row_height=DENSE_ROW_HEIGHT)
        self.table.edited.connect(self._take_entry)
        self.table.chosen.connect(self._choose)
        # The chosen row stays current when its figures change, and can then be chosen again.
        for signal in (self.table.clicked, self.table.activated):
            signal.connect(lambda index: self._choose(index.row()))
        self.arrange((self.times, STRETCH), column(self.table, row(self.hint, margins=(11, 0)), spacing=2))
        self._show_hint()
        self.watch(session.analysis.totals_changed, session.panels.panel_changed)

    def refresh(self) -> None:
        analysis = self._session.analysis
        if analysis.is_complete:
            asked = [(panel, measured, panel.pricing.context) for panel, measured in analysis.current.items()]
            self._fits.ask(_computing_fits(self._session.text.data, asked))
        else:
            self.set_notice(tr("Counting…"))

    def _show_hint(self, problem: str = "") -> None:
        hint = tr(
            "Enter each model's own price and context size. {size:,} is only a placeholder.",
            size=DEFAULT_CONTEXT,
        )
        for panel, _, fit in self._fits.result or []:
            if panel is self._chosen:
                hint = " · ".join(_details(panel, fit)) or hint
        self.hint.setText(problem or hint)
        set_tip(self.hint, problem or hint)
        set_role(self.hint, "problem" if problem else "secondary")

    def _take_entry(self, index: int, field: int, typed: str) -> None:
        panel = self._panels[index]
        try:
            pricing = (
                panel.pricing.with_price(typed)
                if field == _PRICE_COLUMN
                else panel.pricing.with_context(typed)
            )
        except TokstudioError as error:
            self._show_hint(translate(error.message))
        else:
            self._show_hint()
            self._session.set_pricing(panel, pricing)

    def _set_times(self, times: int) -> None:
        self._times = times
        if self.table.isVisible():
            self._show()

    def _choose(self, index: int) -> None:
        self._chosen, measured, fit = (self._fits.result or [])[index]
        self._show_hint()
        if fit.truncated_at_byte is not None and measured.tokens.text is self._session.text.data:
            self._session.view.set_mark(Mark(fit.truncated_at_byte, len(measured.tokens.text)))

    def _show(self) -> None:
        rows = self._fits.result or []
        self.show_outcome(self._fits)
        if not rows and not self._fits.was_stopped:
            self.set_notice(tr("Add a tokenizer to see what this text costs."))
        self._panels = [panel for panel, _, _ in rows]
        columns = [
            Column(tr("Tokenizer"), shrinks=True),
            Column(tr("Tokens"), tr("With BOS and EOS tokens, if they are switched on."), True),
            Column(tr("$ per million"), tr("Your price for a million tokens."), True, is_editable=True),
            *(
                Column(
                    tr("Cost") if times == 1 else tr("Cost × {times}", times=compact(times)),
                    tr("In dollars. A star marks the cheapest that loses no text."),
                    True,
                    is_hidden=times != self._times,
                )
                for times in _TIMES
            ),
            Column(
                tr("Context size"), tr("How many tokens the model reads at once."), True, is_editable=True
            ),
            Column(
                tr("Fits?"),
                tr("Whether this text fits. Choose a row to see where it is cut off."),
                shrinks=True,
            ),
            Column(tr("Cut off after character"), is_number=True, is_hidden=True),
            Column(tr("Characters that fit"), is_number=True, is_hidden=True),
            Column(tr("Words that fit"), is_number=True, is_hidden=True),
            Column(tr("Entered"), is_hidden=True),
        ]
        costs = {
            panel: cost
            for panel, measured, _ in rows
            if measured.tokens and not measured.fidelity.characters_lost
            if (cost := self._session.prices.rate(panel).cost_of(len(measured.tokens))) is not None
        }
        cheapest = [panel for panel in costs if len(costs) > 1 and costs[panel] == min(costs.values())]
        self.table.show_rows(columns, [_cells(*each, each[0] in cheapest) for each in rows])
        if self._chosen in self._panels and not self.table.currentIndex().isValid():
            with QSignalBlocker(self.table):
                self.table.setCurrentIndex(
                    self.table.model().index(self._panels.index(self._chosen), _PRICE_COLUMN)
                )
        if self.hint.property("role") != "problem":
            self._show_hint()


def _computing_fits(
    text: bytes, asked: list[tuple[Panel, MeasuredEncoding, int]]
) -> Work[list[tuple[Panel, MeasuredEncoding, ContextFit]]]:
    words = yield from words_in(Corpus((Utf8Text(text),)))
    fits = []
    for panel, measured, context in asked:
        fits.append((panel, measured, fit_of(measured, words, context)))
        yield Progress(Stage.ENCODING)
    return fits


def _cells(panel: Panel, measured: MeasuredEncoding, fit: ContextFit, is_cheapest: bool) -> list[Cell]:
    pricing, count = panel.pricing, len(measured.tokens)
    if fit.truncated_at_character is not None:
        over = count - pricing.context
        outcome = Cell(trn("{count} token over", "{count:,} tokens over", over), colour="bad")
    elif measured.fidelity.characters_lost:
        outcome = Cell(tr("Fits, but lossy"), colour="bad")
    elif not count:
        outcome = Cell("–", exact="")
    elif pricing.context == DEFAULT_CONTEXT:
        outcome = Cell(tr("Fits in {size:,}", size=DEFAULT_CONTEXT))
    else:
        outcome = Cell(tr("Fits"), colour="good")
    costs = [Rate(pricing.price).cost_of(count * times) if count else None for times in _TIMES]
    cells = [
        name_cell(panel),
        number(count or None),
        Cell()
        if pricing.price is None
        else Cell(f"{pricing.price:f}", float(pricing.price), exact=pricing.price),
        *(
            Cell(f"★ {money(cost)}", colour="good", bold=True, exact=cost)
            if is_cheapest
            else Cell(money(cost), exact=cost)
            for cost in costs
        ),
        number(pricing.context),
        outcome,
        *map(number, (fit.truncated_at_character, fit.characters, fit.words)),
        Cell(pricing.entered.isoformat() if pricing.entered else ""),
    ]
    tip = "\n".join(_details(panel, fit))
    return [cell._replace(tip=tip) for cell in cells]


def _details(panel: Panel, fit: ContextFit) -> list[str]:
    """The figures that have no room for a column."""
    parts = []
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
    if panel.pricing.entered:
        parts.append(tr("Price entered {day}", day=panel.pricing.entered.isoformat()))
    return parts
