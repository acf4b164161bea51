"""The switch that marks differences, and the buttons that step through them."""

from PySide6.QtWidgets import QCheckBox, QWidget

from tokstudio.gui.session import Session
from tokstudio.gui.widgets.basics import Button, Label, row
from tokstudio.gui.wording import tr, trn


class DifferenceStepper(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._differences = differences = session.differences
        self.switch = QCheckBox(tr("Mark differences"))
        self.switch.clicked.connect(differences.switch)
        self.previous_button = Button(
            session.theme, image="previous", role="flat", name=tr("Previous difference")
        )
        self.next_button = Button(session.theme, image="next", role="flat", name=tr("Next difference"))
        self.previous_button.on_click(lambda: differences.step(-1))
        self.next_button.on_click(lambda: differences.step(1))
        self.place = Label(role="secondary")
        self.setLayout(row(self.switch, self.previous_button, self.next_button, self.place, spacing=4))
        differences.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        count, current = self._differences.count, self._differences.current
        self.switch.setChecked(self._differences.is_on)
        for button in (self.previous_button, self.next_button):
            button.setEnabled(bool(count))
        if count is None:
            self.place.setText("")
        elif current is None:
            self.place.setText(trn("{count} place", "{count:,} places", count))
        else:
            self.place.setText(tr("{place:,} of {count:,}", place=current + 1, count=count))
