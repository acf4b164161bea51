"""A tokenizer's result on the text: its count, its badge and its chips."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.analysis.text.round_trip import round_trip
from tokstudio.gui.dialogs.round_trip import RoundTripDialog
from tokstudio.gui.state.session import Session
from tokstudio.gui.theme import Theme, font, set_text_style, text_width
from tokstudio.gui.tokens.view import TokenView
from tokstudio.gui.translation import tr, translate, trn
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, column, row, separator, set_role, set_tip
from tokstudio.gui.widgets.cards import NameLabel, Swatch
from tokstudio.gui.widgets.status_text import badge_text, placeholder_for, short_badge_text
from tokstudio.project.panel import Panel
from tokstudio.tokenizer.fidelity import Verdict
from tokstudio.utils.errors import Message

_NARROWEST = 208
_TITLE_MARGINS = 72
"""What the title row needs besides the name and the badge's text."""


class Totals(QWidget):
    """Painted as one line, since labels of different sizes share no baseline."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.count = self.unit = self.ratio = ""
        self.is_current, self.is_outdated = True, False
        self.setFixedHeight(32)

    def show_totals(self, measured: MeasuredEncoding | None, is_current: bool, is_outdated: bool) -> None:
        shown = (self.count, self.ratio, self.is_current, self.is_outdated)
        count, ratio = (len(measured.tokens), measured.bytes_per_token) if measured else (None, None)
        self.count = "–" if count is None else f"{count:,}"
        self.unit = trn("token", "tokens", count or 0)
        self.ratio = "–" if ratio is None else f"{ratio:.2f}"
        self.is_current, self.is_outdated = is_current, is_outdated
        if shown != (self.count, self.ratio, self.is_current, self.is_outdated):
            self.setAccessibleName(f"{self.count} {self.unit}, {self.ratio} {tr('bytes/token')}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._theme.colours
        strong = colours.text if self.is_current and self.count != "–" else colours.disabled
        for size, unit in ((28, self.unit), (22, self.unit), (17, self.unit), (17, "")):
            parts = [
                (self.count, size, True, strong),
                (f" {unit}" if self.is_current else " …", 12, False, colours.secondary),
                (self.ratio, 12, True, strong),
                (f" {tr('bytes/token')}", 12, False, colours.secondary),
            ]
            if self.is_outdated:
                parts[2:] = [(text, 12, False, colours.caution) for text in ("", tr("Out of date"))]
            widths = [text_width(text, pixels, bold) for text, pixels, bold, _ in parts]
            if sum(widths) + 8 <= self.width():
                break
        lefts = (0, widths[0] + 2, self.width() - widths[2] - widths[3], self.width() - widths[3])
        with QPainter(self) as painter:
            for left, (text, pixels, bold, colour) in zip(lefts, parts, strict=True):
                set_text_style(painter, font(pixels, bold), colour)
                painter.drawText(QPointF(left, 26), text)


class TokenCard(QFrame):
    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__()
        self._session, self._panel = session, panel
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumWidth(_NARROWEST)
        self._name = NameLabel(role="heading")
        self.badge = Button(session.theme).on_click(self._show_round_trip)
        self.badge.setObjectName("badge")
        self.totals = Totals(session.theme)
        self.view = TokenView(session, panel)
        title = row(Swatch(session.theme, panel.colour), self._name, STRETCH, self.badge, spacing=7)
        header = column(title, self.totals, spacing=2, margins=(12, 10, 12, 5))
        self.setLayout(column(header, separator(), (self.view, 1), spacing=0, margins=(0, 0, 0, 4)))
        panel.changed.connect(self._refresh)
        session.analysis.totals_changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        analysis, panel = self._session.analysis, self._panel
        result, is_current = analysis.result(panel), not analysis.looks_stale(panel)
        measured = result if isinstance(result, MeasuredEncoding) else None
        if panel.name != self._name.text():
            self._name.setText(panel.name)
            set_tip(self._name, panel.name)
        self.view.setAccessibleName(tr("Tokens of {name}", name=panel.name))
        self.totals.show_totals(measured, is_current, panel.is_outdated)
        self.badge.setVisible(measured is not None and bool(measured.tokens.text))
        if measured:
            roles = {Verdict.EXACT: "exact", Verdict.LOSES_TEXT: "loses"}
            whole = badge_text(measured.fidelity)
            needed = self._name.sizeHint().width() + text_width(whole, 11, bold=True)
            is_crowded = needed + _TITLE_MARGINS > self.width()
            self.badge.setText(short_badge_text(measured.fidelity) if is_crowded else whole)
            set_tip(self.badge, f"{whole}\n{tr('Click to see the decoded text against the original.')}")
            self.badge.setEnabled(is_current)
            set_role(self.badge, roles.get(measured.fidelity.verdict, "changes"))
        if isinstance(result, Message):
            notice = translate(result)
        elif panel.tokenizer is None:
            notice = placeholder_for(panel)
        else:
            notice = "" if self._session.text.data else tr("Type or paste a text above.")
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
