"""A tokenizer's result on the text: its count, its badge and its chips."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.analysis.text.round_trip import round_trip
from tokstudio.gui.dialogs.round_trip import RoundTripDialog
from tokstudio.gui.state.session import Session
from tokstudio.gui.theme import text_width
from tokstudio.gui.tokens.source import SharedText
from tokstudio.gui.tokens.totals import Totals
from tokstudio.gui.tokens.view import TokenView
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, column, row, separator, set_role, set_tip
from tokstudio.gui.widgets.cards import NameLabel, Swatch
from tokstudio.gui.widgets.status_text import badge_text, placeholder_for, short_badge_text
from tokstudio.project.panel import Panel
from tokstudio.tokenizer.fidelity import Fidelity, Verdict
from tokstudio.utils.errors import Message

NARROWEST = 208
LOWEST = 66
"""The height of a compact header and one row of tokens."""
_TITLE_MARGINS = 72
"""What the title row needs besides the name and the badge's text."""
_BADGE_SIGNS = {"exact": "=", "changes": "≠", "loses": "!"}


class TokenCard(QFrame):
    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__()
        self._session, self._panel = session, panel
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(LOWEST)
        self.is_compact = False
        self._name = NameLabel(role="heading")
        self.badge = Button(session.theme).on_click(self._show_round_trip)
        self.badge.setObjectName("badge")
        self.totals = Totals(session.theme)
        self.view = TokenView(session, panel, SharedText(session))
        self._title = row(Swatch(session.theme, panel.colour), self._name, STRETCH, self.badge, spacing=7)
        self._header = column(self._title, spacing=2)
        self.setLayout(column(self._header, separator(), (self.view, 1), spacing=0))
        self._place_totals()
        session.view.selection_changed.connect(self._refresh)
        panel.changed.connect(self._refresh)
        session.analysis.totals_changed.connect(self._refresh)
        self._refresh()

    def set_compact(self, is_compact: bool) -> None:
        """A compact header has the figures on the line of the name."""
        if is_compact != self.is_compact:
            self.is_compact = is_compact
            self._place_totals()
            self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _place_totals(self) -> None:
        for layout in (self._title, self._header):
            layout.removeWidget(self.totals)
        if self.is_compact:
            self._title.insertWidget(self._title.indexOf(self.badge), self.totals)
            self._header.setContentsMargins(12, 4, 8, 4)
        else:
            self._header.addWidget(self.totals)
            self._header.setContentsMargins(12, 10, 12, 5)

    def _selected_count(self) -> str:
        if (selection := self._session.view.selection) is None:
            return ""
        count = self._session.analysis.count_within(self._panel, *selection)
        return "…" if count is None else f"{count:,}"

    def _show_badge(self, fidelity: Fidelity) -> None:
        """Uses the longest wording that leaves room for the name."""
        role = {Verdict.EXACT: "exact", Verdict.LOSES_TEXT: "loses"}.get(fidelity.verdict, "changes")
        whole = badge_text(fidelity)
        short = short_badge_text(fidelity)
        wordings = (short, _BADGE_SIGNS[role]) if self.is_compact else (whole, short)
        room = self.width() - _TITLE_MARGINS - self._name.sizeHint().width() - self.totals.minimumWidth()
        self.badge.setText(
            next((each for each in wordings if text_width(each, 11, True) <= room), wordings[-1])
        )
        self.badge.setAccessibleName(whole)
        set_tip(self.badge, f"{whole}\n{tr('Click to see the decoded text against the original.')}")
        set_role(self.badge, role)

    def _refresh(self) -> None:
        analysis, panel = self._session.analysis, self._panel
        result, is_current = analysis.result(panel), not analysis.looks_stale(panel)
        measured = result if isinstance(result, MeasuredEncoding) else None
        if panel.name != self._name.text():
            self._name.setText(panel.name)
            set_tip(self._name, panel.name)
        self.view.setAccessibleName(tr("Tokens of {name}", name=panel.name))
        selected = self._selected_count() if measured else ""
        compact_width = self.width() if self.is_compact else None
        self.totals.show_totals(measured, selected, is_current, panel.is_outdated, compact_width)
        self.badge.setVisible(measured is not None and bool(measured.tokens.text))
        if measured:
            self._show_badge(measured.fidelity)
            self.badge.setEnabled(is_current)
        if isinstance(result, Message):
            notice = translate(result)
        elif panel.tokenizer is None:
            notice = placeholder_for(panel)
        else:
            notice = "" if self._session.text.data else tr("Type or paste a text to see its tokens.")
        if notice != self.view.notice:
            self.view.notice = notice
            self.view.update()

    def _show_round_trip(self) -> None:
        result, tokenizer = self._session.analysis.result(self._panel), self._panel.tokenizer
        if (
            isinstance(result, MeasuredEncoding)
            and tokenizer
            and self._session.analysis.is_current(self._panel)
        ):
            window, theme = self.window(), self._session.theme
            title = f"{self._panel.name}: {badge_text(result.fidelity)}"
            self._session.tasks.run(
                round_trip(tokenizer, result.tokens),
                lambda trip: dialogs.show(RoundTripDialog(window, theme, title, trip)),
            )
