"""The widgets of one session: the sidebar, the text, the token grid and the results."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from tokstudio.gui.results.area import Results
from tokstudio.gui.sidebar.corpus_pane import CorpusPane
from tokstudio.gui.sidebar.panel_list import PanelList
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import TabId
from tokstudio.gui.tokens.grid import TokenGrid
from tokstudio.gui.tokens.text_pane import TextPane
from tokstudio.gui.widgets.basics import column, in_frame, row

_FIRST_SIZES = {"window": [300, 1140], "sidebar": [236, 600], "centre": [114, 350, 330]}
_DRAWING_HEIGHT = 330


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._borrowed: tuple[list[int], list[int]] | None = None
        """The centre's sizes before and after a tab borrowed height."""
        self.corpus_pane, self.panel_list = CorpusPane(session), PanelList(session)
        self.text_pane, self.grid, self.results = TextPane(session), TokenGrid(session), Results(session)
        # The token grid's scroll bar fills the right gutter, so its neighbours need a margin.
        self._text_area, results = map(_with_gutter, (self.text_pane, self.results))
        sidebar = _splitter(Qt.Orientation.Vertical, self.corpus_pane, self.panel_list)
        centre = _splitter(Qt.Orientation.Vertical, self._text_area, self.grid, results)
        side, self._pages = in_frame(column(sidebar), "sidebar"), QStackedWidget()
        side.setMinimumWidth(280)
        self._pages.addWidget(centre)
        whole = _splitter(Qt.Orientation.Horizontal, side, in_frame(column(self._pages, margins=(0, 12))))
        self.splitters = {"window": whole, "sidebar": sidebar, "centre": centre}
        self._row = row(whole, spacing=0)
        self.setLayout(self._row)
        self.results.enlarged.connect(self._enlarge_results)
        self.results.tabs.currentChanged.connect(self._make_room_for_drawings)
        self.text_pane.dropout_switch.toggled.connect(self._make_room_for_dropout)
        self._set_sizes(_FIRST_SIZES | session.settings.splitters)

    def add_at_right(self, panel: QWidget) -> None:
        self._row.addWidget(panel)

    def show_page(self, page: QWidget | None) -> None:
        """Shows a page in place of the centre, or the centre again."""
        if old := self._pages.widget(1):
            self._pages.removeWidget(old)
            old.deleteLater()
        if page:
            self._pages.setCurrentIndex(self._pages.addWidget(_with_gutter(page)))

    def shows_text_in(self, widget: QWidget) -> bool:
        return any(part.isAncestorOf(widget) for part in (self._text_area, self.grid))

    def reset_layout(self) -> None:
        self.results.enlarge_button.setChecked(False)
        self._set_sizes(_FIRST_SIZES)

    def remember_layout(self) -> None:
        sizes = {name: splitter.sizes() for name, splitter in self.splitters.items()}
        self.session.settings.splitters |= {name: each for name, each in sizes.items() if all(each)}

    def _set_sizes(self, sizes: dict[str, list[int]]) -> None:
        for name, splitter in self.splitters.items():
            fitting = sizes[name] if len(sizes[name]) == splitter.count() else _FIRST_SIZES[name]
            splitter.setSizes([min(max(size, 1), 10_000) for size in fitting])

    def _enlarge_results(self, enlarged: bool) -> None:
        self._text_area.setVisible(not enlarged)
        self.grid.setVisible(not enlarged)

    def _make_room_for_drawings(self) -> None:
        """On a low screen these two tabs would show two rows, so they borrow height from the token views."""
        centre = self.splitters["centre"]
        text, grid, results = sizes = centre.sizes()
        if self.results.current in (TabId.REPLAY, TabId.WHY):
            if (extra := min(_DRAWING_HEIGHT - results, grid - self.grid.minimumHeight())) > 0:
                centre.setSizes([text, grid - extra, results + extra])
                self._borrowed = (sizes, centre.sizes())
        elif self._borrowed and self._borrowed[1] == sizes:
            centre.setSizes(self._borrowed[0])

    def _make_room_for_dropout(self, is_on: bool) -> None:
        """Enlarges the text pane, or the dropout bar would take a line of the editor."""
        text, grid, results = self.splitters["centre"].sizes()
        change = (self.text_pane.dropout.sizeHint().height() + 8) * (1 if is_on else -1)
        self.splitters["centre"].setSizes([text + change, grid - change, results])


def _with_gutter(widget: QWidget) -> QWidget:
    return in_frame(row(widget, margins=(0, 0, 12, 0)))


def _splitter(orientation: Qt.Orientation, *widgets: QWidget) -> QSplitter:
    """The first widget keeps its size when the window's changes."""
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=12)
    for index, widget in enumerate(widgets):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, int(index > 0))
    return splitter
