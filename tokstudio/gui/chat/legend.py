"""A chat's content and overhead counts, drawn like the tokens that they count."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from tokstudio.gui.theme import Theme, font, set_text_style, smooth_painter, text_width
from tokstudio.gui.tokens.painting import draw_token_box
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import set_tip

_HEIGHT, _PADDING, _GAP = 20, 6, 4


class Legend(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.labels = ("", "")
        self.setFixedHeight(_HEIGHT)

    def show_counts(self, content: int, overhead: int) -> None:
        self.labels = (tr("{count:,} content", count=content), tr("{count:,} overhead", count=overhead))
        self.setAccessibleName(", ".join(self.labels))
        meaning = tr(
            "Overhead is what the chat format adds to the content. Its tokens have a dashed outline."
        )
        set_tip(self, f"{self.accessibleName()}\n{meaning}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, left = self._theme.colours, 0
        looks = ((colours.chip(0), colours.text), (None, colours.secondary))
        with smooth_painter(self) as painter:
            for label, (fill, ink) in zip(self.labels, looks, strict=True):
                width = round(text_width(label, 12)) + 2 * _PADDING
                box = QRectF(left, 0, width, _HEIGHT)
                draw_token_box(painter, box, 5, colours, fill)
                set_text_style(painter, font(12), ink)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, label)
                left += width + _GAP
