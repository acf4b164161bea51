"""The controls for BPE dropout and Unigram sampling: the rate and the seed."""

import dataclasses

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSlider

from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import STRETCH, Button, ElidedLabel, Label, labelled, row
from tokstudio.gui.widgets.fields import number_field

_FIRST_PERCENT = 10


class DropoutBar(QFrame):
    """Dropout applies only while this bar is visible."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._analysis = session.analysis
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(100)
        self.slider.setValue(_FIRST_PERCENT)
        self.slider.setFixedWidth(160)
        self.slider.setAccessibleName(tr("Dropout"))
        self._percent = Label()
        self._percent.setFixedWidth(38)
        self.seed = number_field(0, 999_999, name=tr("Seed"))
        self.seed.setFixedWidth(62)
        self.again_button = Button(session.theme, tr("Sample again"), "shuffle").on_click(self.seed.stepUp)
        note = ElidedLabel(tr("BPE skips merges and Unigram samples. Others are unchanged."), "secondary")
        fields = (*labelled(self.slider), self._percent, *labelled(self.seed))
        self.setLayout(row(STRETCH, note, *fields, self.again_button, margins=(14, 5)))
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
