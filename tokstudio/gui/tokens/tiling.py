"""Arranges the token cards in columns and rows that suit the available space."""

import itertools
import math
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from tokstudio.gui.tokens.card import LOWEST, NARROWEST, TokenCard
from tokstudio.gui.widgets.cards import Cards
from tokstudio.project.panel import Panel

W = TypeVar("W", bound=QWidget)

_COLUMN_GAP, _ROW_GAP = 12, 8
_MOST_IN_ONE_ROW = 4
_UNUSED = QSize(100, 40)
"""About how much of a card shows no tokens: margins, ragged line ends and the header."""
_FULL_HEADER_IN_ONE_ROW, _FULL_HEADER_IN_GRID = 190, 260
"""The card heights from which the header has two lines."""


def card_size(count: int, columns: int, area: QSize) -> QSize:
    rows = math.ceil(count / columns)
    return QSize(
        (area.width() + _COLUMN_GAP) // columns - _COLUMN_GAP, (area.height() + _ROW_GAP) // rows - _ROW_GAP
    )


def columns_for(count: int, area: QSize, narrowest: int = NARROWEST, lowest: int = LOWEST) -> int:
    """Up to four cards stand side by side if they fit. Otherwise, the grid that shows the most tokens."""
    most = max(1, min(count, (area.width() + _COLUMN_GAP) // (narrowest + _COLUMN_GAP)))
    if count <= min(most, _MOST_IN_ONE_ROW):
        return most
    sizes = {columns: card_size(count, columns, area) for columns in range(1, min(most, count - 1) + 1)}
    usable = {columns: size - _UNUSED for columns, size in sizes.items() if size.height() >= lowest}
    return max(usable, key=lambda columns: usable[columns].width() * usable[columns].height(), default=most)


class TiledCards(Cards[Panel, W]):
    """Cards of equal size. They scroll vertically if there is no room for a row of tokens in each."""

    fills_grid = False
    """Whether cards may differ in height. Those that scroll together must not."""

    def __init__(
        self, new_card: Callable[[Panel], W], narrowest: int = NARROWEST, lowest: int = LOWEST
    ) -> None:
        self._narrowest, self._lowest = narrowest, lowest
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(_COLUMN_GAP)
        self._grid.setVerticalSpacing(_ROW_GAP)
        super().__init__(self._grid, new_card)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.area.setMinimumSize(narrowest, LOWEST)

    def place(self) -> None:
        count, area = len(self), self.area.size()
        columns = columns_for(count, area, self._narrowest, self._lowest)
        needed = _FULL_HEADER_IN_GRID if count > columns else _FULL_HEADER_IN_ONE_ROW
        # The first cards take two rows each, so that no cell stays empty.
        tall = -count % columns if self.fills_grid and count > columns else 0
        cells = (cell for cell in itertools.count() if not columns <= cell < columns + tall)
        for cell, card in zip(cells, self.values(), strict=False):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(cell, columns), 2 if cell < tall else 1, 1)
            if isinstance(card, TokenCard):
                card.set_compact(card_size(count, columns, area).height() < needed)
        for column in range(self._grid.columnCount()):
            self._grid.setColumnStretch(column, int(column < columns))
        for row in range(self._grid.rowCount()):
            self._grid.setRowStretch(row, int(row * columns < count))
