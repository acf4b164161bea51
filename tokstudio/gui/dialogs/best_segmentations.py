"""The n-best segmentations of a short text under a Unigram model."""

import math

from PySide6.QtWidgets import QWidget

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import probability, tr
from tokstudio.gui.widgets.dialogs import Dialog
from tokstudio.gui.widgets.table import Cell, Column, Table
from tokstudio.tokenizer.models.nbest import Segmentation
from tokstudio.utils.display import one_line

SEGMENTATIONS_SHOWN = 10
SEGMENTED_BYTES = 2000


class BestSegmentationsDialog(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, found: list[Segmentation]) -> None:
        explanation = tr(
            "The probability of a segmentation is the product of the probabilities of its pieces."
        )
        super().__init__(parent, tr("The most probable segmentations"), explanation)
        self.table = Table(theme, self.windowTitle())
        show_segmentations(self.table, [(each.log_probability, each.pieces) for each in found])
        self.arrange(self.table)
        self.resize(760, 440)


def show_segmentations(table: Table, found: list[tuple[float, list[str]]]) -> None:
    columns = [
        Column(tr("Segmentation"), stretches=True),
        Column(tr("Probability"), is_number=True),
        Column(tr("Of the best"), is_number=True),
    ]
    rows = [
        [
            Cell(chips=list(map(one_line, pieces))),
            Cell(probability(score)),
            Cell(f"{math.exp(score - found[0][0]):.1%}"),
        ]
        for score, pieces in found
    ]
    table.show_rows(columns, rows)
