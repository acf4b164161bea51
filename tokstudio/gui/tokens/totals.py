"""The figures in a token card's header."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.gui.theme import Theme, font, set_text_style, text_width
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.widgets.basics import set_tip

_WIDTH_FOR_UNIT, _WIDTH_FOR_RATIO = 300, 480
_GAP = 10


class _Run(NamedTuple):
    text: str
    colour: str
    pixels: int = 12
    is_bold: bool = False

    @property
    def width(self) -> float:
        return text_width(self.text, self.pixels, self.is_bold)


class Totals(QWidget):
    """Painted as one line, since labels of different sizes share no baseline."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.count = self.unit = self.ratio = self.selected = ""
        self.is_current, self.is_outdated = True, False
        self._compact_width: int | None = None
        self._shown: tuple[object, ...] = ()

    def show_totals(
        self,
        measured: MeasuredEncoding | None,
        selected: str,
        is_current: bool,
        is_outdated: bool,
        compact_width: int | None,
    ) -> None:
        """`compact_width` is the card's width if the figures share a line with its name."""
        count, ratio = (len(measured.tokens), measured.bytes_per_token) if measured else (None, None)
        self.count = "–" if count is None else f"{count:,}"
        self.unit = trn("token", "tokens", count or 0)
        self.ratio = "–" if ratio is None else f"{ratio:.2f}"
        self.selected, self.is_current, self.is_outdated = selected, is_current, is_outdated
        self._compact_width = compact_width
        shown = (self.count, self.ratio, selected, is_current, is_outdated, compact_width)
        if shown == self._shown:
            return
        self._shown = shown
        facts = [f"{self.count} {self.unit}", f"{self.ratio} {tr('bytes/token')}"]
        facts += [tr("{count} selected", count=selected)] * bool(selected) + [tr("Out of date")] * is_outdated
        self.setAccessibleName(", ".join(facts))
        set_tip(self, "\n".join(facts))
        self.setFixedHeight(32 if compact_width is None else 20)
        self.setMinimumWidth(0 if compact_width is None else math.ceil(_width(self._one_line(compact_width))))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._compact_width is None:
            left, right, baseline = *self._two_sides(), 26
        else:
            left, right, baseline = [], self._one_line(self._compact_width), 15
        with QPainter(self) as painter:
            for x, runs in ((0.0, left), (self.width() - _width(right), right)):
                for run in runs:
                    set_text_style(painter, font(run.pixels, run.is_bold), run.colour)
                    painter.drawText(QPointF(x, baseline), run.text)
                    x += run.width

    def _one_line(self, card_width: int) -> list[_Run]:
        has_room = card_width >= _WIDTH_FOR_RATIO
        runs = self._count(14, has_room or (card_width >= _WIDTH_FOR_UNIT and not self.selected))
        if has_room or self.is_outdated:
            return [*self._note(), _Run("    " if has_room else "  ", self._strong), *runs]
        return runs

    def _two_sides(self) -> tuple[list[_Run], list[_Run]]:
        note = self._note()
        for pixels, has_unit in ((28, True), (22, True), (17, True), (17, False)):
            count = self._count(pixels, has_unit)
            # A selection's count takes the room of the ratio before it shrinks.
            if _width(count + note) + _GAP <= self.width():
                break
            if self.selected and not self.is_outdated and _width(count) <= self.width():
                return count, []
        return count, note

    @property
    def _strong(self) -> str:
        colours = self._theme.colours
        return colours.text if self.is_current and self.count != "–" else colours.disabled

    def _count(self, pixels: int, has_unit: bool) -> list[_Run]:
        colours = self._theme.colours
        if self.selected:
            number = _Run(self.selected, colours.accent_text, pixels, True)
            total = self.count if self.is_current else "…"
            after = tr("of {total} selected", total=total) if has_unit else tr("of {total}", total=total)
        else:
            number = _Run(self.count, self._strong, pixels, True)
            after = self.unit * has_unit if self.is_current else "…"
        return [number, _Run(f" {after}", colours.secondary)] if after else [number]

    def _note(self) -> list[_Run]:
        colours = self._theme.colours
        if self.is_outdated:
            return [_Run(tr("Out of date"), colours.caution)]
        return [_Run(self.ratio, self._strong, 12, True), _Run(f" {tr('bytes/token')}", colours.secondary)]


def _width(runs: list[_Run]) -> float:
    return sum(run.width for run in runs)
