"""The main window. It only puts the panels together."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from tokstudio import paths
from tokstudio.gui.menus import build_menus
from tokstudio.gui.results.area import Results
from tokstudio.gui.session import Session
from tokstudio.gui.sidebar.corpus_pane import CorpusPane
from tokstudio.gui.sidebar.panel_list import PanelList
from tokstudio.gui.status_bar import StatusBar
from tokstudio.gui.tokens.board import TokenBoard
from tokstudio.gui.tokens.text_pane import TextPane
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import column, holding, row

_FIRST_SIZES = {"window": [300, 1140], "sidebar": [236, 600], "centre": [114, 350, 330]}


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setWindowTitle("tokstudio")
        self.setAcceptDrops(True)
        self.session = session
        self.setWindowIcon(QIcon(str(paths.resource("icons/tokstudio.svg"))))
        self.corpus_pane, self.panel_list = CorpusPane(session), PanelList(session)
        self.text_pane, self.board, self.results = TextPane(session), TokenBoard(session), Results(session)
        self.status_bar = StatusBar(session)
        # The board's scroll bar stands in the right gutter, so its neighbours bring their own.
        self._text_area, results = (
            holding(row(each, margins=(0, 0, 12, 0))) for each in (self.text_pane, self.results)
        )
        sidebar = _splitter(Qt.Orientation.Vertical, self.corpus_pane, self.panel_list)
        centre = _splitter(Qt.Orientation.Vertical, self._text_area, self.board, results)
        self._sidebar = holding(column(sidebar), "sidebar")
        self._sidebar.setMinimumWidth(280)
        whole = _splitter(Qt.Orientation.Horizontal, self._sidebar, holding(column(centre, margins=(0, 12))))
        self.splitters = {"window": whole, "sidebar": sidebar, "centre": centre}
        self.setCentralWidget(whole)
        self.setStatusBar(self.status_bar)
        build_menus(self, session, self.results, self.reset_layout)
        self.results.enlarged.connect(self._enlarge_results)
        self.text_pane.dropout_switch.toggled.connect(self._make_room_for_dropout)
        session.warned.connect(self._warn)
        if not self.restoreGeometry(session.settings.geometry):
            self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        self._set_sizes(_FIRST_SIZES | session.settings.splitters)
        self.text_pane.editor.setFocus()

    def reset_layout(self) -> None:
        self.results.enlarge_button.setChecked(False)
        self._set_sizes(_FIRST_SIZES)

    def closeEvent(self, event: QCloseEvent) -> None:
        settings = self.session.settings
        settings.geometry = bytes(self.saveGeometry().data())
        sizes = {name: splitter.sizes() for name, splitter in self.splitters.items()}
        settings.splitters |= {name: each for name, each in sizes.items() if all(each)}
        self.session.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dialogs.dropped_paths(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        """A file dropped on the text or its tokens is the text, and anywhere else it joins the corpus."""
        dropped = dialogs.dropped_paths(event.mimeData())
        target = self.childAt(event.position().toPoint())
        if target and any(part.isAncestorOf(target) for part in (self._text_area, self.board)):
            self.session.open_first(dropped)
        else:
            self.session.add_files(dropped)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _set_sizes(self, sizes: dict[str, list[int]]) -> None:
        for name, splitter in self.splitters.items():
            fitting = sizes[name] if len(sizes[name]) == splitter.count() else _FIRST_SIZES[name]
            splitter.setSizes([min(max(size, 1), 10_000) for size in fitting])

    def _enlarge_results(self, enlarged: bool) -> None:
        self._text_area.setVisible(not enlarged)
        self.board.setVisible(not enlarged)

    def _make_room_for_dropout(self, is_on: bool) -> None:
        """Its bar would otherwise take a line of the editor."""
        text, board, results = self.splitters["centre"].sizes()
        change = (self.text_pane.dropout.sizeHint().height() + 8) * (1 if is_on else -1)
        self.splitters["centre"].setSizes([text + change, board - change, results])

    def _warn(self, text: str) -> None:
        dialogs.tell(self, text)


def _splitter(orientation: Qt.Orientation, *widgets: QWidget) -> QSplitter:
    """The first widget keeps its size when the window's changes."""
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=12)
    for place, widget in enumerate(widgets):
        splitter.addWidget(widget)
        splitter.setStretchFactor(place, int(place > 0))
    return splitter
