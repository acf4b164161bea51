"""What the text, chat request or files cost under each model, and whether they fit its context window."""

from typing import Any

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSizePolicy

from tokstudio.analysis.curves import compact
from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.dialogs.priced_model import PricedModelDialog
from tokstudio.gui.results.cost_rows import (
    TIMES,
    CostRow,
    cells_of,
    cheapest,
    details_of,
    tally_rows,
    text_rows,
)
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput, Mark
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, ElidedLabel, Label, column, row, set_role, set_tip
from tokstudio.gui.widgets.segmented import SegmentedControl
from tokstudio.gui.widgets.table import DENSE_ROW_HEIGHT, Cell, Column, Table, TableContent
from tokstudio.gui.workers.query import Query
from tokstudio.project.panel import LoadedPanel, Panel
from tokstudio.utils.errors import TokstudioError

_MODEL_COLUMN, _PRICE_COLUMN = 1, 3


class _CostTable(Table):
    model_wanted = Signal(int)

    def edit(self, index: QModelIndex, *how: Any) -> bool:  # type: ignore[override]
        """The priced model is chosen in a dialog, not typed."""
        if index.column() != _MODEL_COLUMN:
            return bool(super().edit(index, *how))
        is_wanted = not how or bool(how[0] & self.editTriggers())
        if is_wanted:
            self.model_wanted.emit(index.row())
        return is_wanted


class CostTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows: Query[list[CostRow]] = self.new_query(self._show)
        self._times = 1
        self._chosen: Panel | None = None
        self.times = SegmentedControl(session.theme, {each: f"× {each:,}" for each in TIMES}, self._set_times)
        self.times.buttons[1].setChecked(True)
        set_tip(self.times, tr("How many such texts the cost is for."))
        self.date = ElidedLabel(role="secondary")
        self.add_button = Button(session.theme, tr("Add published models…"), role="link").on_click(
            lambda: dialogs.show(AddModelDialog(self, session))
        )
        self.add_button.setMinimumWidth(1)  # It must not keep the text box from widening.
        self.hint = Label(role="secondary", wraps=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.table = _CostTable(session.theme, tr("Cost"), row_height=DENSE_ROW_HEIGHT)
        # The table scrolls by itself, so that it never pushes the hint out of view.
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.table.setMinimumHeight(self.table.height_for(2))
        self.table.edited.connect(self._take_entry)
        self.table.model_wanted.connect(self._pick_model)
        self.table.chosen.connect(self._choose)
        # The chosen row stays current when its figures change, and can then be chosen again.
        for signal in (self.table.clicked, self.table.activated):
            signal.connect(lambda index: self._choose(index.row()))
        self.arrange(
            (self.times, STRETCH, self.add_button, self.date),
            column((self.table, 1), row(self.hint, margins=(11, 0)), spacing=2),
        )
        self._show_hint()
        self._show_header()
        prices, view = session.prices, session.view
        self.watch(
            session.analysis.totals_changed, session.panels.panel_changed, session.panels.members_changed
        )
        self.watch(prices.changed, prices.tallies_changed, view.count_input_changed)
        view.count_input_changed.connect(self._rows.clear)

    def refresh(self) -> None:
        session = self._session
        prices, counted = session.prices, session.view.input_in_view
        prices.load()
        self._show_header()
        if counted is CountInput.TEXT:
            notice = "" if session.analysis.is_complete else tr("Counting…")
        else:
            notice = translate(prices.tallies[counted].notice)
        if notice or prices.listing.is_busy:
            self._rows.clear()
            self.set_notice(notice or tr("Counting…"))
        elif counted is CountInput.TEXT:
            current = session.analysis.current
            texts = [
                (each, prices.rate(each), current[each])
                for each in session.panels.models_first
                if each in current
            ]
            self._rows.ask(text_rows(session.text.data, texts))
        else:
            found = prices.tallies[counted].by_panel
            asked = [
                (panel, prices.rate(panel), found[panel])
                for panel in session.panels.models_first
                if panel in found
            ]
            self._rows.ask(tally_rows(counted, asked))

    def saved_tables(self) -> dict[str, TableContent]:
        """Placeholders are saved as no value, so that a column of numbers holds only numbers."""

        def saved(heading: Column, cell: Cell) -> Cell:
            if heading.is_number and cell.text == tr("Unknown"):
                return Cell("–")
            return Cell() if cell.exact == "" else cell

        return {
            title: TableContent(columns, [list(map(saved, columns, cells)) for cells in rows])
            for title, (columns, rows) in super().saved_tables().items()
        }

    def _show_header(self) -> None:
        session, listing = self._session, self._session.prices.listing
        has_model = any(isinstance(panel, LoadedPanel) for panel in session.panels)
        is_priced = has_model or any(panel.pricing.model for panel in session.panels)
        self.add_button.setVisible(not is_priced and not session.is_lesson)
        self.date.setVisible(is_priced)
        if listed := listing.result:
            package = f"genai-prices {listed.version}"
            self.date.setText(tr("Prices as of {day}", day=listed.day.isoformat()) if listed.day else package)
            tip = tr(
                "Input prices from {package}, read offline. The date is the latest on which its notes record "
                "a release or a check, so a model's price may be older. Upgrade it for newer prices.",
                package=package,
            )
            set_tip(self.date, tip)
        elif listing.problem:
            self.date.setText(tr("The price list could not be read"))
            set_tip(self.date, translate(listing.problem))

    def _show_hint(self, problem: str = "") -> None:
        hint = tr(
            "Input tokens only. Type your own price or context size, or empty it to use the listed one."
        )
        for each in self._rows.result or []:
            if each.panel is self._chosen:
                hint = " · ".join(details_of(each)) or hint
        self.hint.setText(problem or hint)
        set_role(self.hint, "problem" if problem else "secondary")

    def _pick_model(self, index: int) -> None:
        if self._rows.result and self._session.prices.listing.result:
            dialogs.show(PricedModelDialog(self, self._session, self._rows.result[index].panel))

    def _take_entry(self, index: int, field: int, typed: str) -> None:
        # Merely opening a listed figure must not make it the user's own.
        if not self._rows.result or (typed and typed == self.table.rows[index][field].text):
            return
        panel = self._rows.result[index].panel
        try:
            own = panel.pricing
            pricing = own.with_price(typed) if field == _PRICE_COLUMN else own.with_context(typed)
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
        chosen = (self._rows.result or [])[index]
        self._chosen, measured, start = chosen.panel, chosen.measured, chosen.fit.truncated_at_byte
        self._show_hint()
        if measured and start is not None and measured.tokens.text is self._session.text.data:
            self._session.view.set_mark(Mark(start, len(measured.tokens.text)))

    def _show(self) -> None:
        self.show_outcome(self._rows, tr("Counting…"))
        if self._rows.result == []:
            self.set_notice(
                tr("Nothing is counted yet.")
                if self._session.panels.usable and self._session.view.input_in_view is not CountInput.TEXT
                else tr("Add a tokenizer to see what this text costs.")
            )
        self._show_table()
        if self.hint.property("role") != "problem":
            self._show_hint()

    def _show_table(self) -> None:
        rows, field = self._rows.result or [], self.table.currentIndex().column()
        best, panels = cheapest(rows), [each.panel for each in rows]
        self.table.show_rows(self._columns(), [cells_of(each, each.panel in best) for each in rows])
        if self._chosen in panels and not self.table.currentIndex().isValid():
            with QSignalBlocker(self.table):
                place = panels.index(self._chosen), field if field > 0 else _PRICE_COLUMN
                self.table.setCurrentIndex(self.table.model().index(*place))

    def _columns(self) -> list[Column]:
        # The mark Out of date would otherwise leave no room for the name.
        has_mark = any(panel.is_outdated for panel in self._session.panels.shown)
        return [
            Column(tr("Tokenizer"), shrinks=True, narrowest=160 if has_mark else 90),
            Column(
                tr("Priced as"),
                tr("The model whose listed price and context size apply. Click or press Space to choose."),
                is_editable=True,
                shrinks=True,
            ),
            Column(
                tr("Tokens"),
                tr("≈ marks an estimate, and ≥ a count that leaves something out."),
                True,
                is_optional=True,  # The views above show the counts too.
            ),
            Column(
                tr("$ per 1M"),
                tr("The price of a million input tokens. Your own is bold."),
                True,
                is_editable=True,
            ),
            *(
                Column(
                    tr("Cost") if times == 1 else tr("Cost × {times}", times=compact(times)),
                    tr("In dollars. A star marks the cheapest that loses no text."),
                    True,
                    is_hidden=times != self._times,
                )
                for times in TIMES
            ),
            Column(tr("Context"), tr("How many tokens the model reads at once."), True, is_editable=True),
            Column(
                tr("Fits?"),
                tr("Whether the input fits, or by how many tokens it is over. The reply needs room too."),
                shrinks=True,
            ),
            Column(tr("Cut off after character"), is_number=True, is_hidden=True),
            Column(tr("Characters that fit"), is_number=True, is_hidden=True),
            Column(tr("Words that fit"), is_number=True, is_hidden=True),
            Column(tr("Entered"), is_hidden=True),
            Column(tr("Notes"), is_hidden=True),
        ]
