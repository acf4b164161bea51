"""Cutting the text at random: how much, and from which seed."""

import dataclasses

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from tokstudio.gui.session import Session
from tokstudio.gui.widgets.basics import STRETCH, Button, ElidedLabel, Label, row
from tokstudio.gui.widgets.fields import number_field
from tokstudio.gui.wording import tr

_FIRST_PERCENT = 10


class DropoutBar(QWidget):
    """Dropout is on for as long as the bar is switched on, so it is never on unseen."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._analysis = session.analysis
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(100)
        self.slider.setValue(_FIRST_PERCENT)
        self.slider.setFixedWidth(160)
        self.slider.setAccessibleName(tr("Dropout"))
        self._percent = Label()
        self._percent.setFixedWidth(38)
        self.seed = number_field(0, 999_999)
        self.seed.setFixedWidth(62)
        self.seed.setAccessibleName(tr("Seed"))
        self.again_button = Button(session.theme, tr("Cut again"), "shuffle").on_click(self.seed.stepUp)
        note = ElidedLabel(tr("BPE skips merges and Unigram draws a cut. Others cut as ever."), "secondary")
        self.setLayout(
            row(
                *(Label(tr("Dropout"), "secondary"), self.slider, self._percent),
                *(Label(tr("Seed"), "secondary"), self.seed, self.again_button, note, STRETCH),
            )
        )
        for field in (self.slider, self.seed):
            field.valueChanged.connect(self._apply)
        self.switch(False)

    def switch(self, is_on: bool) -> None:
        self.setVisible(is_on)
        self._apply()

    def _apply(self) -> None:
        self._percent.setText(f"{self.slider.value()}%")
        dropout = 0.0 if self.isHidden() else self.slider.value() / 100
        self._analysis.set_options(
            dataclasses.replace(self._analysis.options, dropout=dropout, seed=self.seed.value())
        )
