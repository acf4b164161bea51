"""A chat's content and overhead counts, drawn like the tokens that they count."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from tokstudio.analysis.chat import ChatCount
from tokstudio.gui.theme import Theme, font, set_text_style, smooth_painter, text_width
from tokstudio.gui.tokens.painting import draw_token_box
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import set_tip

_HEIGHT, _PADDING, _GAP = 20, 6, 4


class Legend(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.labels, self._short = ("", ""), ""
        self.setFixedHeight(_HEIGHT)

    def show_counts(self, counted: ChatCount) -> None:
        overhead, hidden = counted.overhead, counted.rule_tokens
        self._short = tr("{count:,} overhead", count=overhead)
        whole = tr("{count:,} overhead, {hidden:,} hidden", count=overhead, hidden=hidden)
        self.labels = (tr("{count:,} content", count=counted.content), whole if hidden else self._short)
        self.setAccessibleName(", ".join(self.labels))
        lines = [*self.labels, tr("Overhead is what the chat format adds. Its tokens have a dashed outline.")]
        if hidden:
            lines.append(tr("OpenAI says how many tokens it adds, but not which, so those are hidden."))
        set_tip(self, "\n".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, left = self._theme.colours, 0
        looks = ((colours.chip(0), colours.text), (None, colours.secondary))
        fits = sum(map(_width, self.labels)) + _GAP <= self.width()
        labels = self.labels if fits else (self.labels[0], self._short)
        with smooth_painter(self) as painter:
            for label, (fill, ink) in zip(labels, looks, strict=True):
                width = _width(label)
                box = QRectF(left, 0, width, _HEIGHT)
                draw_token_box(painter, box, 5, colours, fill)
                set_text_style(painter, font(12), ink)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, label)
                left += width + _GAP


def _width(label: str) -> int:
    return round(text_width(label, 12)) + 2 * _PADDING
