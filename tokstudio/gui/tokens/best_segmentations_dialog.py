"""The most probable ways in which a Unigram model can cut a short text."""

import math

from PySide6.QtWidgets import QWidget

from tokstudio.gui.theme import Theme
from tokstudio.gui.widgets.dialogs import Sheet
from tokstudio.gui.widgets.table import Cell, Column, Table
from tokstudio.gui.wording import probability, tr
from tokstudio.tokenizer.models.nbest import Segmentation
from tokstudio.utils.display import one_line

CUTS_SHOWN = 10
LONGEST_TEXT = 2000


class BestCutsDialog(Sheet):
    def __init__(self, parent: QWidget, theme: Theme, cuts: list[Segmentation]) -> None:
        explanation = tr("The probability of a cut is the product of the probabilities of its pieces.")
        super().__init__(parent, tr("The most probable cuts"), explanation)
        self.table = Table(theme, self.windowTitle())
        show_cuts(self.table, [(cut.log_probability, cut.pieces) for cut in cuts])
        self.arrange(self.table)
        self.resize(760, 440)


def show_cuts(table: Table, cuts: list[tuple[float, list[str]]]) -> None:
    columns = [
        Column(tr("Cut"), stretches=True),
        Column(tr("Probability"), is_number=True),
        Column(tr("Of the best"), is_number=True),
    ]
    rows = [
        [
            Cell(chips=list(map(one_line, pieces))),
            Cell(probability(score)),
            Cell(f"{math.exp(score - cuts[0][0]):.1%}"),
        ]
        for score, pieces in cuts
    ]
    table.show_rows(columns, rows)
