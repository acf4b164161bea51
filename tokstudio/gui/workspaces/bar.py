"""The bar at the top of the window: the workspaces, how tokens are shown, Add Model and Export."""

from PySide6.QtWidgets import QCheckBox, QFrame, QMenu

from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.dialogs.exporting import fill_export_menu
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import Mode, WorkspaceId
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, fill_on_show, row, set_role, set_tip
from tokstudio.gui.widgets.segmented import SegmentedControl


class TopBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        theme, view = session.theme, session.view
        self.setObjectName("bar")
        self.workspaces = SegmentedControl(
            theme, {each: tr(each.value) for each in WorkspaceId}, view.set_workspace
        )
        set_role(self.workspaces, "large")
        questions = (
            tr("How do these tokenizers differ?"),
            tr("What will this text cost, and does it fit?"),
            tr("Train a tokenizer to ship."),
            tr("How do tokenizers work?"),
        )
        for button, question in zip(self.workspaces.buttons.values(), questions, strict=True):
            set_tip(button, question)
        self.add_button = Button(theme, tr("Add Model…"), "plus").on_click(
            lambda: dialogs.show(AddModelDialog(self.window(), session))
        )
        self.export_button = Button(theme, tr("Export"), "save")
        fill_on_show(self.export_button.add_menu(), self._fill_export_menu)
        self.modes = SegmentedControl(theme, {mode: tr(mode.value) for mode in Mode}, view.set_mode)
        self._spaces = QCheckBox(tr("Show spaces"))
        self._spaces.clicked.connect(view.set_show_spaces)
        self.dropout_switch = QCheckBox(tr("Dropout"))
        set_tip(self.dropout_switch, tr("Segment at random, as in subword regularization."))
        self._differences = QCheckBox(tr("Mark differences"))
        self._differences.clicked.connect(session.differences.switch)
        commands = row(self.add_button, self.export_button)
        styles = (self._differences, self.modes, self._spaces, self.dropout_switch)
        self.setLayout(row(self.workspaces, commands, STRETCH, *styles, spacing=14, margins=(14, 5)))
        for signal in (view.workspace_changed, view.style_changed, session.differences.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _fill_export_menu(self, menu: QMenu) -> None:
        fill_export_menu(menu, self.window(), self._session)

    def _refresh(self) -> None:
        view, differences = self._session.view, self._session.differences
        self.workspaces.buttons[view.workspace].setChecked(True)
        self.modes.buttons[view.mode].setChecked(True)
        self._spaces.setChecked(view.show_spaces)
        # The checkbox is visible while chips are faded, to show why.
        self._differences.setChecked(differences.is_on)
        self._differences.setVisible(differences.is_on)
