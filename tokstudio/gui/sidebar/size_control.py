"""The vocabulary size, as a slider on a logarithmic scale and as a number."""

import math

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from tokstudio.gui.widgets.basics import Label, row
from tokstudio.gui.widgets.fields import guard_wheel, number_field
from tokstudio.trainers.algorithm import LARGEST_VOCABULARY

_STEPS = 400
_USUAL_RANGE = (256, 128_000)


class SizeControl(QWidget):
    chosen = Signal(int)

    def __init__(self, label: str, name: str) -> None:
        super().__init__()
        self._least, self._most = _USUAL_RANGE
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_STEPS)
        self.slider.setSingleStep(_STEPS // 100)
        self.slider.setPageStep(_STEPS // 10)
        guard_wheel(self.slider)
        # It accepts more than the limit, so that too large a size gets an error, not a lost digit.
        self.number = number_field(0, 10 * LARGEST_VOCABULARY - 1)
        self.number.setFixedWidth(62)
        for field in (self.slider, self.number):
            field.setAccessibleName(name)
        self.label = Label(label, "secondary")
        self.setLayout(row(self.label, self.slider, self.number))
        self.slider.valueChanged.connect(self._follow_slider)
        self.number.valueChanged.connect(self.chosen)

    def show_size(self, size: int, least: int | None, most: int | None) -> None:
        if not self.slider.isSliderDown():
            self._least = _USUAL_RANGE[0] if least is None else max(1, least)
            self._most = max(size, _USUAL_RANGE[1]) if most is None else most
            self._most = max(self._most, self._least + 1)
            if self._size_at(self.slider.value()) != size:
                share = math.log(max(1, size) / self._least) / math.log(self._most / self._least)
                with QSignalBlocker(self.slider):
                    self.slider.setValue(round(share * _STEPS))
        if size != self.number.value():
            with QSignalBlocker(self.number):
                self.number.setValue(size)

    def _size_at(self, step: int) -> int:
        """Three significant digits, and the exact ends."""
        size = round(self._least * (self._most / self._least) ** (step / _STEPS))
        rounded: int = size if step in (0, _STEPS) else round(size, 3 - len(str(size)))
        return min(max(rounded, self._least), self._most)

    def _follow_slider(self, step: int) -> None:
        self.chosen.emit(self._size_at(step))
