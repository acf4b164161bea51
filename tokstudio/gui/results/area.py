"""The result tabs under the token views. Each is built when it is first shown."""

import functools
from collections.abc import Collection

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QTabWidget, QVBoxLayout
from shiboken6 import isValid

from tokstudio.adapt.adaptation import AdaptationKind
from tokstudio.gui.results.qt_classes import make_all_classes
from tokstudio.gui.results.saving import add_comparison_actions, add_picture_action, add_table_actions
from tokstudio.gui.results.tab import ResultTab, Tab
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import TABS, TabId, WorkspaceId
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import column, fill_on_show, icon_button, in_frame, row, set_role
from tokstudio.gui.widgets.table import DENSE_ROW_HEIGHT
from tokstudio.gui.workers.threads import debouncer
from tokstudio.utils.libraries import load_library
from tokstudio.utils.progress import Progress, Stage, Work

_LONGEST_WAIT_MS = 1500
_AROUND_COST_ROWS = 118
_MOST_COST_ROWS = 6
_LOWEST_UNDER_TEXT = 42
"""Only the tab bar, so that the text box can take half of a small window."""
_LOWEST_BESIDE_TEXT = 240
_DRAWING_HEIGHT = 330
_LOWEST_READABLE = 200
"""With less height a tab is cut off, since its charts would overlap if they shrank further."""


class Results(QFrame):
    enlarged = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("card")
        self._pages: dict[TabId, QVBoxLayout] = {tab_id: column() for tab_id in TabId}
        self._made: dict[TabId, Tab] = {}
        self._offered: Collection[TabId] = ()
        self._latest: dict[WorkspaceId, TabId] = {}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setAccessibleName(tr("Results"))
        for tab_id, page in self._pages.items():
            self.tabs.addTab(in_frame(page), tr(tab_id.value))
        self.tabs.currentChanged.connect(self._follow_tab)
        self.save_button = icon_button(session.theme, "save", tr("Save results"))
        fill_on_show(self.save_button.add_menu(), self.fill_save_menu)
        self.enlarge_button = icon_button(session.theme, "expand", tr("Enlarge or restore"))
        self.enlarge_button.setCheckable(True)
        self.enlarge_button.toggled.connect(self._enlarge)
        self._buttons = in_frame(row(self.save_button, self.enlarge_button, spacing=4))
        self._corner = row(self._buttons, margins=(0, 7, 10, 7))
        self.tabs.setCornerWidget(in_frame(self._corner))
        self.tabs.setStyleSheet('QTabWidget[role="single"]::pane { border: none; }')
        self.setLayout(column(self.tabs, margins=(0, 0, 0, 4)))
        session.view.tab_wanted.connect(self.open)
        session.panels.members_changed.connect(self._follow_panels)
        session.view.workspace_changed.connect(self._follow_workspace)
        self._follow_workspace()

    @property
    def current(self) -> TabId:
        return list(TabId)[self.tabs.currentIndex()]

    @property
    def wanted_height(self) -> int:
        if self.current is TabId.WHY:
            return _DRAWING_HEIGHT
        # Each tokenizer takes a line in the legends, the bars and the tooltips.
        return min(126 + 17 * len(self._session.panels.shown), 300)

    def load_charts_after_tokens(self) -> None:
        """The import would compete with the first training for the GIL, so it waits a little for tokens."""
        analysis = self._session.analysis

        def load() -> None:
            analysis.excerpt_changed.disconnect(hurry)
            self.load_charts()

        def hurry() -> None:
            if analysis.excerpt.tokens:
                timer.start(0)

        timer = debouncer(self._session.view_workers, _LONGEST_WAIT_MS, load)
        timer.start()
        analysis.excerpt_changed.connect(hurry)

    def load_charts(self) -> None:
        """Imports the tabs on a worker thread, since importing pyqtgraph takes a third of the start."""

        def show(_: None) -> None:
            if isValid(self):
                self.tab(self.current)

        make_all_classes(self, lambda: self._session.tasks.run(_import_tabs(), show))

    def tab(self, tab_id: TabId) -> Tab:
        if tab_id not in self._made:
            self._made[tab_id] = _tab_classes()[tab_id](self._session)
            self._pages[tab_id].addWidget(self._made[tab_id])
            self._place_buttons()
        return self._made[tab_id]

    def open(self, tab_id: TabId) -> Tab:
        """Switches to a workspace that has the tab, if this one has not."""
        view = self._session.view
        if tab_id not in self._offered and not self._session.is_lesson:
            workspace = next(each for each, tabs in TABS.items() if tab_id in tabs)
            self._latest[workspace] = tab_id
            view.set_workspace(workspace)
        self.tabs.setTabVisible(list(TabId).index(tab_id), True)
        self.tabs.setCurrentIndex(list(TabId).index(tab_id))
        self.tab(tab_id).show()
        return self.tab(tab_id)

    def offer_only(self, tab_ids: Collection[TabId]) -> None:
        self._offered = tab_ids
        # Hiding the current tab selects the next, which would be built for nothing.
        with QSignalBlocker(self.tabs):
            for index, tab_id in enumerate(TabId):
                self.tabs.setTabVisible(index, tab_id in tab_ids)
                # Qt would keep room for the widest tab of any workspace.
                width = QSizePolicy.Policy.Preferred if tab_id in tab_ids else QSizePolicy.Policy.Ignored
                if page := self.tabs.widget(index):
                    page.setSizePolicy(width, QSizePolicy.Policy.Preferred)

    def fill_save_menu(self, menu: QMenu) -> None:
        shown = self.tab(self.current)
        tables = shown.saved_tables()
        for title, content in tables.items():
            add_table_actions(
                menu.addMenu(title) if len(tables) > 1 else menu, self, self._session, title, content
            )
        if self.current is TabId.CHARTS:
            add_picture_action(menu, self._session, tr("All Charts"), shown, shown.charts)
        for chart in shown.charts:
            if chart.isVisible():
                add_picture_action(menu, self._session, chart.title, chart, [chart])
        menu.addSeparator()
        add_comparison_actions(menu, self, self._session)

    @property
    def _has_one_tab(self) -> bool:
        return len(TABS[self._session.view.workspace]) == 1

    def _place_buttons(self) -> None:
        """A single tab needs no strip, so the buttons join its own controls."""
        shown = self._made.get(self.current)
        if self._has_one_tab and isinstance(shown, ResultTab):
            shown.show_heading(tr(self.current.value), self._buttons)
        else:
            self._corner.addWidget(self._buttons)
        set_role(self.tabs, "single" if self._has_one_tab else "")
        for part in (self.tabs.cornerWidget(), self.tabs.tabBar()):
            part.setHidden(self._has_one_tab)

    def _follow_tab(self) -> None:
        self._latest[self._session.view.workspace] = self.current
        # Just after the start, the tabs may have yet to be imported.
        if _tab_classes.cache_info().currsize:
            self.tab(self.current)
        else:
            self.load_charts()

    def _follow_workspace(self) -> None:
        workspace = self._session.view.workspace
        self.offer_only(TABS[workspace])
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(TabId).index(self._latest.get(workspace, TABS[workspace][0])))
        self._place_buttons()
        self._follow_panels()
        if self.isVisible():
            self._follow_tab()

    def _follow_panels(self) -> None:
        panels = self._session.panels
        has_extension = any(panel.kind is AdaptationKind.EXTEND for panel in panels.adapted)
        self.tabs.setTabVisible(
            list(TabId).index(TabId.SAVINGS), has_extension and TabId.SAVINGS in self._offered
        )
        # The Cost tab has no chart, and shrinks with its rows.
        self.tabs.setMinimumHeight(_AROUND_COST_ROWS if self._has_one_tab else _LOWEST_READABLE)
        if self._has_one_tab:
            rows = min(max(1, len(panels.shown)), _MOST_COST_ROWS)
            self.setMinimumHeight(_AROUND_COST_ROWS + DENSE_ROW_HEIGHT * rows)
        elif self._session.view.workspace is WorkspaceId.COMPARE:
            self.setMinimumHeight(_LOWEST_UNDER_TEXT)
        else:
            self.setMinimumHeight(_LOWEST_BESIDE_TEXT)

    def _enlarge(self, enlarged: bool) -> None:
        self.enlarge_button.set_image("collapse" if enlarged else "expand")
        self.enlarged.emit(enlarged)


def _import_tabs() -> Work[None]:
    yield Progress(Stage.PREPARING)
    _tab_classes()


@functools.cache
def _tab_classes() -> dict[TabId, type[Tab]]:
    classes: dict[TabId, type[Tab]] = load_library("tokstudio.gui.results.registry").TAB_CLASSES
    return classes
