"""The most probable ways in which a Unigram model can cut a short text."""

import math

from PySide6.QtWidgets import QWidget

from tokstudio.core.encoders.nbest import Segmentation
from tokstudio.engine.chips import one_line
from tokstudio.gui.theme import Theme
from tokstudio.gui.widgets.dialogs import Sheet
from tokstudio.gui.widgets.table import Cell, Column, Table
from tokstudio.gui.wording import probability, tr

CUTS_SHOWN = 10
LONGEST_TEXT = 2000


class BestCutsDialog(Sheet):
    def __init__(self, parent: QWidget, theme: Theme, cuts: list[Segmentation]) -> None:
        explanation = tr("The probability of a cut is the product of the probabilities of its pieces.")
        super().__init__(parent, tr("The most probable cuts"), explanation)
        self.table = Table(theme, self.windowTitle())
        columns = [
            Column(tr("Cut"), stretches=True),
            Column(tr("Probability"), is_number=True),
            Column(tr("Of the best"), is_number=True),
        ]
        rows = [
            [
                Cell(chips=[one_line(piece) for piece in cut.pieces]),
                Cell(probability(cut.log_probability)),
                Cell(f"{math.exp(cut.log_probability - cuts[0].log_probability):.1%}"),
            ]
            for cut in cuts
        ]
        self.table.show_rows(columns, rows)
        self.arrange(self.table)
        self.resize(760, 440)
