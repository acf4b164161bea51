"""The switch between the inputs of the Count workspace."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput
from tokstudio.gui.tokens.parts_pane import SplitSwitch
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import row
from tokstudio.gui.widgets.segmented import SegmentedControl


class InputSwitch(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._view = view = session.view
        inputs = SegmentedControl(
            session.theme, {each: tr(each.value) for each in CountInput}, view.set_count_input
        )
        self.buttons = inputs.buttons
        self.split_switch = SplitSwitch(session)
        self.setLayout(row(inputs, self.split_switch, spacing=8))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        view.count_input_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.buttons[self._view.count_input].setChecked(True)
