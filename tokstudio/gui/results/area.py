"""The results under the token views, as tabs. Each is made when it is first shown."""

from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame, QMenu, QTabWidget, QVBoxLayout
from shiboken6 import isValid

from tokstudio.adapt.adaptation import AdaptationKind
from tokstudio.gui.qt_classes import make_all_classes
from tokstudio.gui.results.saving import add_comparison_actions, add_picture_action
from tokstudio.gui.session import Session
from tokstudio.gui.widgets.basics import Button, column, holding, row
from tokstudio.gui.wording import tr
from tokstudio.utils.errors import phrase
from tokstudio.utils.libraries import load_library
from tokstudio.utils.progress import Progress, Stage, Work

TABS = {
    "charts": phrase("Charts"),
    "table": phrase("Table"),
    "differences": phrase("Differences"),
    "vocabulary": phrase("Vocabulary"),
    "languages": phrase("Languages"),
    "cost": phrase("Cost"),
    "size": phrase("Size adviser"),
    "replay": phrase("Replay"),
    "why": phrase("Why this cut"),
    "sources": phrase("Sources"),
    "savings": phrase("Savings"),
}
"""The tab `name` is the class NameTab of the module name_tab."""


class Results(QFrame):
    enlarged = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("card")
        self._pages: dict[str, QVBoxLayout] = {name: column() for name in TABS}
        self._made: dict[str, Any] = {}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setAccessibleName(tr("Results"))
        for name, page in self._pages.items():
            self.tabs.addTab(holding(page), tr(TABS[name]))
        self.tabs.currentChanged.connect(lambda: self.tab(self.current))
        self.save_button = Button(session.theme, image="save", role="flat", name=tr("Save results"))
        self.save_button.add_menu().aboutToShow.connect(lambda: self.fill_save_menu(self.save_button.menu()))
        self.enlarge_button = Button(
            session.theme, image="expand", role="flat", name=tr("Enlarge or restore")
        )
        self.enlarge_button.setCheckable(True)
        self.enlarge_button.toggled.connect(self._enlarge)
        self.tabs.setCornerWidget(
            holding(row(self.save_button, self.enlarge_button, spacing=4, margins=(0, 7, 10, 7)))
        )
        self.setLayout(column(self.tabs, margins=(0, 0, 0, 4)))
        session.view.tab_wanted.connect(self.open)
        session.panels.members_changed.connect(self._make_room)
        session.panels.members_changed.connect(self._offer_savings)
        self._make_room()
        self._offer_savings()

    @property
    def current(self) -> str:
        return list(TABS)[self.tabs.currentIndex()]

    @property
    def charts(self) -> Any:
        return self.tab("charts")

    def load_charts(self) -> None:
        """Once the window is up, as importing pyqtgraph takes a third of the start."""

        def show(_: None) -> None:
            if isValid(self):
                self.tab(self.current)

        make_all_classes(self, lambda: self._session.tasks.run(_import_plotting(), show))

    def tab(self, name: str) -> Any:
        if name not in self._made:
            module = load_library(f"tokstudio.gui.results.{name}_tab")
            self._made[name] = getattr(module, f"{name.title()}Tab")(self._session)
            self._pages[name].addWidget(self._made[name])
        return self._made[name]

    def open(self, name: str) -> Any:
        self.tabs.setTabVisible(list(TABS).index(name), True)
        self.tabs.setCurrentIndex(list(TABS).index(name))
        self.tab(name).show()
        return self.tab(name)

    def offer_only(self, names: Collection[str]) -> None:
        # Each tab that is hidden hands over to the next, which would be made for nothing.
        with QSignalBlocker(self.tabs):
            for place, name in enumerate(TABS):
                self.tabs.setTabVisible(place, name in names)

    def fill_save_menu(self, menu: QMenu) -> None:
        menu.clear()
        add_comparison_actions(menu, self, self._session)
        menu.addSeparator()
        shown = self.tab(self.current)
        if self.current == "charts":
            add_picture_action(menu, self._session, tr("All Charts"), shown, shown.charts)
        for chart in shown.charts:
            if chart.isVisible():
                add_picture_action(menu, self._session, chart.title, chart, [chart])

    def _offer_savings(self) -> None:
        has_any = any(panel.way is AdaptationKind.EXTEND for panel in self._session.panels.adapted)
        self.tabs.setTabVisible(list(TABS).index("savings"), has_any)

    def _make_room(self) -> None:
        """Each tokenizer has a line in the legends, the bars and the read-outs."""
        self.setMinimumHeight(min(max(240, 126 + 17 * len(self._session.panels.shown)), 300))

    def _enlarge(self, enlarged: bool) -> None:
        self.enlarge_button.set_image("collapse" if enlarged else "expand")
        self.enlarged.emit(enlarged)


def _import_plotting() -> Work[None]:
    yield Progress(Stage.PREPARING)
    load_library("pyqtgraph")
