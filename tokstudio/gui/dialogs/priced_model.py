"""Choosing the model whose listed price and context size apply to a tokenizer."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tokstudio.analysis.costs import Pricing
from tokstudio.analysis.priced_models import PricedModel, default_model, likely_first, search_models
from tokstudio.gui.state.prices import source_of
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import Button, Label, column
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.project.panel import Panel

_MOST_ROWS = 200


class PricedModelDialog(dialogs.Dialog):
    """Needs the price list to have been read."""

    def __init__(self, parent: QWidget, session: Session, panel: Panel) -> None:
        explanation = tr("The tokens are still this tokenizer's, so choose a model that uses it.")
        super().__init__(parent, tr("Priced model for {name}", name=panel.name), explanation)
        self._session, self._panel, theme = session, panel, session.theme
        self._default = default_model(source_of(panel))
        current = session.prices.rate(panel).model
        self._all = sorted(likely_first(source_of(panel), panel.name), key=lambda each: each != current)
        self._found: list[PricedModel] = []
        self.search = QLineEdit(placeholderText=tr("Search by model or provider"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.textChanged.connect(self._show_models)
        self.table = Table(theme, tr("Models"))
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.doubleClicked.connect(self._use_current)
        self.summary = Label(role="secondary", wraps=True)
        self.use_button = Button(theme, tr("Use this model"), role="primary").on_click(self._use_current)
        self.none_button = Button(theme, tr("No priced model")).on_click(lambda: self._use(""))
        self.clear_button = Button(theme, tr("Clear my figures")).on_click(self._clear)
        self.arrange(
            column(self.search, self.table, self.summary),
            buttons=(self.none_button, self.clear_button),
            main=self.use_button,
        )
        self._show_models()
        self.resize(820, 540)
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up) and self.focusWidget() is self.search:
            self.table.setFocus()
            QApplication.sendEvent(self.table, event.clone())
        else:
            super().keyPressEvent(event)

    def _show_models(self) -> None:
        self._found = search_models(self._all, self.search.text())
        columns = [
            Column(tr("Model"), stretches=True),
            Column(tr("Provider"), shrinks=True),
            Column(tr("$ per 1M"), is_number=True),
            Column(tr("Context"), is_number=True),
        ]
        self.table.show_rows(columns, [self._cells(model) for model in self._found[:_MOST_ROWS]])
        self.table.selectRow(0)
        self.use_button.setEnabled(bool(self._found))
        self._show_summary()

    def _show_summary(self) -> None:
        own, parts = self._panel.pricing, []
        if not self._found:
            parts.append(tr("No listed model matches. You can type a price in the Cost table instead."))
        elif len(self._found) > _MOST_ROWS:
            parts.append(
                tr(
                    "The first {shown} of {count:,} models. Search to find the others.",
                    shown=_MOST_ROWS,
                    count=len(self._found),
                )
            )
        if has_own := own.price is not None or own.context is not None:
            parts.append(tr("The figures that you typed apply until you clear them."))
        self.summary.setText(" ".join(parts))
        self.clear_button.setVisible(has_own)

    def _cells(self, model: PricedModel) -> list[Cell]:
        note = tr("Retired") if model.is_retired else tr("Default") if model.key == self._default else ""
        prices = [model.price, *(price for _, price in model.tiers)]
        return [
            Cell(model.name, caution=note, exact=f"{model.name} ({note})", tip=model.key),
            Cell(model.provider, colour="secondary"),
            Cell(" / ".join(f"{price:f}" for price in prices), tip="\n".join(tier_notes(model))),
            number(model.context) if model.context else Cell(tr("Unknown"), colour="secondary"),
        ]

    def _use_current(self) -> None:
        if self._found:
            self._use(self._found[max(0, self.table.currentIndex().row())].key)

    def _use(self, key: str) -> None:
        pricing = self._panel.pricing.with_model(None if key == self._default else key)
        self._session.set_pricing(self._panel, pricing)
        self.accept()

    def _clear(self) -> None:
        self._session.set_pricing(self._panel, Pricing(model=self._panel.pricing.model))
        self.search.setFocus()
        self._show_summary()


def tier_notes(model: PricedModel) -> list[str]:
    return [
        tr("${price:f} per 1M for requests over {tokens:,} tokens", price=price, tokens=start)
        for start, price in model.tiers
    ]
