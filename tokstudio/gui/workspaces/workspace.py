"""The widgets of one session, arranged for the current workspace."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from tokstudio.gui.chat.grid import ChatGrid
from tokstudio.gui.chat.offer import ChatOffer
from tokstudio.gui.chat.page import ChatPage
from tokstudio.gui.files.page import FilesPage
from tokstudio.gui.results.area import Results
from tokstudio.gui.sidebar.corpus_pane import CorpusPane
from tokstudio.gui.sidebar.lesson_list import LessonList
from tokstudio.gui.sidebar.panel_list import PanelList
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput, TabId, WorkspaceId
from tokstudio.gui.tokens.dropout_bar import DropoutBar
from tokstudio.gui.tokens.grid import TokenGrid
from tokstudio.gui.tokens.parts_pane import PartsPane
from tokstudio.gui.tokens.text_pane import TextPane
from tokstudio.gui.widgets.basics import column, in_frame, row
from tokstudio.gui.workspaces.arrangements import (
    COMPARE,
    COUNT_PARTS,
    LESSON_WITH_REPLAY,
    Arrangement,
    Split,
    arrangement_of,
)
from tokstudio.gui.workspaces.bar import TopBar
from tokstudio.gui.workspaces.input_switch import InputSwitch
from tokstudio.gui.workspaces.model_offer import ModelOffer

_CENTRE_WIDTH = 1140


class Workspace(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session
        self._arrangement: Arrangement | None = None
        self._borrowed: tuple[list[int], list[int]] | None = None
        """The centre's sizes before and after a tab borrowed height."""
        self.splitters: dict[str, QSplitter] = {}
        self._first_sizes: dict[str, list[int]] = {}
        self.bar, self.dropout, self.lesson_list = TopBar(session), DropoutBar(session), LessonList()
        self.corpus_pane, self.panel_list = CorpusPane(session), PanelList(session)
        self.text_pane, self.grid, self.results = TextPane(session), TokenGrid(session), Results(session)
        self.input_switch = InputSwitch(session, self)
        self.chat_page, self.chat_grid = ChatPage(session), ChatGrid(session)
        self.chat_offer = ChatOffer(session, self.text_pane)
        self.text_pane.body.addWidget(self.chat_offer)
        self.files_page = FilesPage(session)
        self.parts_pane = PartsPane(session)
        self.model_offer = ModelOffer(session, self.text_pane)
        self.text_pane.header.addWidget(self.model_offer)
        # The token grid's scroll bar fills the gutter at its right, so the other parts have a margin there.
        self._parts = {
            "lessons": self.lesson_list,
            "corpus": self.corpus_pane,
            "panels": self.panel_list,
            "text": _with_gutter(self.text_pane),
            "chat": _with_gutter(self.chat_page),
            "chat tokens": _with_gutter(self.chat_grid),
            "files": _with_gutter(self.files_page),
            "tokens": self.grid,
            "parts": _with_gutter(self.parts_pane),
            "results": _with_gutter(self.results),
        }
        self._sidebar, self._centre, self._pages = (
            column(),
            column(self.input_switch, spacing=6),
            QStackedWidget(),
        )
        self._side, self._main = in_frame(self._sidebar, "sidebar"), in_frame(self._centre)
        self._side.setMinimumWidth(280)
        self._pages.addWidget(self._main)
        self._whole = _splitter(Qt.Orientation.Horizontal, self)
        _add(self._whole, self._side)
        _add(self._whole, in_frame(column(self._pages, margins=(0, 10))))
        self._row = row(self._whole, spacing=0)
        self.setLayout(column(self.bar, self.dropout, (self._row, 1), spacing=0))
        self.results.enlarged.connect(self._enlarge_results)
        self.results.tabs.currentChanged.connect(self._follow_tab)
        self.bar.dropout_switch.toggled.connect(self.dropout.switch)
        for signal in session.view.arrangement_signals:
            signal.connect(self._arrange)
        session.panels.members_changed.connect(self._lend_height)
        self._arrange()

    def add_at_right(self, panel: QWidget) -> None:
        self._row.addWidget(panel)

    def show_page(self, page: QWidget | None) -> None:
        """Shows a page in place of the centre, or the centre again."""
        if old := self._pages.widget(1):
            self._pages.removeWidget(old)
            old.deleteLater()
        if page:
            self._pages.setCurrentIndex(self._pages.addWidget(_with_gutter(page)))

    def input_shown_in(self, widget: QWidget | None) -> CountInput | None:
        """The text or the chat, if the widget is part of its editor or its tokens."""
        parts = {
            CountInput.TEXT: (self.text_pane, self.grid, self.bar.modes),
            CountInput.CHAT: (self.chat_page, self.chat_grid),
        }
        return next(
            (each for each in parts for part in parts[each] if widget and part.isAncestorOf(widget)), None
        )

    def reset_layout(self) -> None:
        self.results.enlarge_button.setChecked(False)
        self._set_sizes({})

    def remember_layout(self) -> None:
        sizes = {name: splitter.sizes() for name, splitter in self.splitters.items()}
        self.session.settings.splitters |= {name: each for name, each in sizes.items() if all(each)}

    def _arrange(self) -> None:
        arrangement = arrangement_of(self.session.view.workspace, self.session.view.count_input)
        if self.session.view.shows_parts:
            arrangement = COUNT_PARTS
        if self.session.is_lesson:
            arrangement = LESSON_WITH_REPLAY if self.results.current is TabId.REPLAY else COMPARE
        if arrangement is self._arrangement:
            return
        focused = self.focusWidget()
        self.results.enlarge_button.setChecked(False)
        if self.isVisible():
            self.remember_layout()
        old = [splitter for splitter in self.splitters.values() if splitter is not self._whole]
        self._arrangement, self._borrowed = arrangement, None
        self.splitters, self._first_sizes = (
            {arrangement.window: self._whole},
            {arrangement.window: [arrangement.sidebar_width, _CENTRE_WIDTH]},
        )
        self._sidebar.addWidget(sidebar := self._build(arrangement.sidebar, self._side))
        self._centre.addWidget(centre := self._build(arrangement.centre, self._main), 1)
        for part in self._parts.values():
            is_used = sidebar.isAncestorOf(part) or centre.isAncestorOf(part)
            if not is_used and part.parent() is not self:
                part.setParent(self)
            part.setHidden(not is_used)
        for splitter in old:
            splitter.hide()
            splitter.deleteLater()
        for splitter in (sidebar, centre):
            splitter.show()
        self._place_switch()
        self._set_sizes(self.session.settings.splitters)
        if focused:
            switch = self.input_switch.buttons[self.session.view.count_input]
            editor = self.text_pane.editor
            (focused if focused.isVisible() else editor if editor.isVisible() else switch).setFocus()

    def _place_switch(self) -> None:
        """Above the text box it stands in for the heading, which leaves the box its height."""
        view = self.session.view
        is_counting = view.workspace is WorkspaceId.COUNT and not self.session.is_lesson
        is_heading = is_counting and view.count_input is CountInput.TEXT
        for layout in (self.text_pane.header, self._centre):
            layout.removeWidget(self.input_switch)
        (self.text_pane.header if is_heading else self._centre).insertWidget(0, self.input_switch)
        self.input_switch.setVisible(is_counting)
        self.text_pane.heading.setHidden(is_heading)

    def _build(self, split: Split, parent: QWidget) -> QSplitter:
        """From the outside in, since Qt styles a widget again each time that one around it gets a parent."""
        self.splitters[split.name] = splitter = _splitter(split.orientation, parent)
        for part in split.sizes:
            _add(splitter, self._parts[part] if isinstance(part, str) else self._build(part, splitter))
        self._first_sizes[split.name] = list(split.sizes.values())
        if split.orientation is Qt.Orientation.Horizontal:
            # The gutters already separate them, and all shrink with the window.
            splitter.setHandleWidth(1)
            for index in range(splitter.count()):
                splitter.setStretchFactor(index, 1)
        return splitter

    def _set_sizes(self, stored: dict[str, list[int]]) -> None:
        for name, splitter in self.splitters.items():
            sizes = stored[name] if len(stored.get(name, ())) == splitter.count() else self._first_sizes[name]
            splitter.setSizes([min(max(size, 1), 10_000) for size in sizes])

    def _enlarge_results(self, enlarged: bool) -> None:
        for name, part in self._parts.items():
            if name != "results" and self._pages.isAncestorOf(part):
                part.setVisible(not enlarged)

    def _follow_tab(self) -> None:
        self._arrange()
        self._lend_height()

    def _lend_height(self) -> None:
        """On a low screen, a tab that needs more height borrows it from the token views above it."""
        if self._arrangement is not COMPARE or not self.isVisible():
            return
        centre = self.splitters["centre"]
        if self._borrowed and self._borrowed[1] == centre.sizes():
            centre.setSizes(self._borrowed[0])
        text, grid, results = sizes = centre.sizes()
        if (extra := min(self.results.wanted_height - results, grid - self.grid.minimumHeight())) > 0:
            centre.setSizes([text, grid - extra, results + extra])
            self._borrowed = (sizes, centre.sizes())


def _with_gutter(widget: QWidget) -> QWidget:
    return in_frame(row(widget, margins=(0, 0, 12, 0)))


def _splitter(orientation: Qt.Orientation, parent: QWidget) -> QSplitter:
    return QSplitter(orientation, parent, childrenCollapsible=False, handleWidth=12)


def _add(splitter: QSplitter, widget: QWidget) -> None:
    """The first widget keeps its size when the window's changes."""
    splitter.addWidget(widget)
    index = splitter.indexOf(widget)
    splitter.setStretchFactor(index, int(index > 0))
