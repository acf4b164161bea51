"""The switch between the inputs of the Count workspace."""

from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import row, set_tip
from tokstudio.gui.widgets.segmented import SegmentedControl


class InputSwitch(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._view = view = session.view
        inputs = SegmentedControl(
            session.theme, {each: tr(each.value) for each in CountInput}, view.set_count_input
        )
        self.buttons = inputs.buttons
        self.split_switch = QCheckBox(tr("Split to fit"))
        set_tip(self.split_switch, tr("Split the text into parts of at most so many tokens."))
        self.split_switch.clicked.connect(view.set_splits_text)
        self.setLayout(row(inputs, self.split_switch, spacing=8))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for signal in view.arrangement_signals:
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.buttons[self._view.count_input].setChecked(True)
        self.split_switch.setChecked(self._view.splits_text)
        self.split_switch.setVisible(self._view.count_input is CountInput.TEXT)
