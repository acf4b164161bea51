"""What the text costs at the user's own prices, and how much fits in each context window."""

from tokstudio.analysis.costs import DEFAULT_CONTEXT, ContextFit, fit_of, money
from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.analysis.token_statistics import words_in
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.sources import Utf8Text
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import Mark
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import STRETCH, ElidedLabel, column, set_role
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.gui.workers.query import Query
from tokstudio.project.panel import Panel
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work

_PRICE_COLUMN = 2


class CostTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fits: Query[list[tuple[Panel, MeasuredEncoding, ContextFit]]] = self.new_query(self._show)
        self._panels: list[Panel] = []
        self.hint = ElidedLabel(role="secondary")
        self._show_hint()
        self.table = Table(session.theme, tr("Cost"))
        self.table.edited.connect(self._take_entry)
        self.table.chosen.connect(self._mark_overflow)
        self.arrange((self.hint, STRETCH), column(self.table))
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
        self.hint.setText(problem or hint)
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

    def _mark_overflow(self, index: int) -> None:
        _, measured, fit = (self._fits.result or [])[index]
        if fit.truncated_at_byte is not None and measured.tokens.text is self._session.text.data:
            self._session.view.set_mark(Mark(fit.truncated_at_byte, len(measured.tokens.text)))

    def _show(self) -> None:
        rows = self._fits.result or []
        self.show_outcome(self._fits)
        if not rows and not self._fits.was_stopped:
            self.set_notice(tr("Add a tokenizer to see what this text costs."))
        self._panels = [panel for panel, _, _ in rows]
        columns = [
            Column(tr("Tokenizer")),
            Column(tr("Tokens"), tr("With BOS and EOS tokens, if they are switched on."), True),
            Column(tr("$ per million"), tr("Your price for a million tokens."), True, is_editable=True),
            Column(
                tr("This text"),
                tr("What this text costs. A star marks the cheapest that loses no text."),
                True,
            ),
            Column(
                tr("Context size"), tr("How many tokens the model reads at once."), True, is_editable=True
            ),
            Column(tr("Fits?"), tr("Whether this text fits. Choose a row to see where it is cut off.")),
            Column("× 1,000", tr("What a thousand such texts cost."), True),
            Column("× 1,000,000", tr("What a million such texts cost."), True),
            Column(
                tr("Characters that fit"),
                tr("How many characters of text like this fit in the context."),
                True,
            ),
            Column(tr("Words that fit"), tr("How many words of text like this fit in the context."), True),
            Column(tr("Entered"), tr("The day on which you entered the price.")),
        ]
        costs = {
            panel: cost
            for panel, measured, _ in rows
            if measured.tokens and not measured.fidelity.characters_lost
            if (cost := panel.pricing.cost_of(len(measured.tokens))) is not None
        }
        cheapest = [panel for panel in costs if len(costs) > 1 and costs[panel] == min(costs.values())]
        self.table.show_rows(columns, [_cells(*each, each[0] in cheapest) for each in rows])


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
        outcome = Cell(
            tr("Cut off after character {index:,}", index=fit.truncated_at_character), colour="bad"
        )
    elif measured.fidelity.characters_lost:
        outcome = Cell(tr("Fits, but loses text"), colour="bad")
    elif not count:
        outcome = Cell("–")
    elif pricing.context == DEFAULT_CONTEXT:
        outcome = Cell(tr("Fits in {size:,}", size=DEFAULT_CONTEXT))
    else:
        outcome = Cell(tr("Fits"), colour="good")
    one, *many = (money(pricing.cost_of(count * texts) if count else None) for texts in (1, 10**3, 10**6))
    return [
        Cell(panel.name, dot=panel.colour),
        number(count or None),
        Cell() if pricing.price is None else Cell(f"{pricing.price:f}", float(pricing.price)),
        Cell(f"★ {one}", colour="good", bold=True) if is_cheapest else Cell(one),
        number(pricing.context),
        outcome,
        *map(Cell, many),
        *(Cell("–" if amount is None else f"≈ {amount:,}") for amount in (fit.characters, fit.words)),
        Cell(pricing.entered.isoformat() if pricing.entered else "–", colour="secondary"),
    ]
