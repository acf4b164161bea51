"""The corpus's files, each with its size and a menu."""

import functools

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem

from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.kinds import KINDS
from tokstudio.gui.state.session import Session
from tokstudio.gui.theme import icon
from tokstudio.gui.translation import file_size, tr
from tokstudio.gui.widgets.basics import add_checkable, as_tip
from tokstudio.utils.display import one_line
from tokstudio.utils.text_files import ENCODINGS

_NAME, _SIZE, _MENU = range(3)
_ROW_HEIGHT = 22
_MOST_ROWS = 4


class FileList(QTreeWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(columnCount=3)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self._session = session
        self._files: tuple[SourceFile, ...] = ()
        self.setObjectName("files")
        self.setAccessibleName(tr("Corpus files"))
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(20)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.customContextMenuRequested.connect(self._show_menu)
        self.itemClicked.connect(self._follow_click)
        session.corpus.changed.connect(self._follow_corpus)
        session.theme.changed.connect(self._fill)
        self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._session.remove_files(self._chosen())
        else:
            super().keyPressEvent(event)

    def _follow_corpus(self) -> None:
        if self._files is not self._session.corpus.files:
            self._fill()

    def _fill(self) -> None:
        self._files = self._session.corpus.files
        secondary = self._session.theme.colours.secondary
        file_icon, menu_icon = icon("file", secondary), icon("more", secondary)
        self.clear()
        for file in self._files:
            unusual = [tr(KINDS[file.kind])] * (file.kind != "text") + [file.encoding] * (
                file.encoding != "utf-8"
            )
            facts = " · ".join([*unusual, file_size(file.size)])
            item = QTreeWidgetItem(self, [one_line(file.path.name, 200), facts])
            item.setIcon(_NAME, file_icon)
            item.setIcon(_MENU, menu_icon)
            item.setToolTip(_NAME, as_tip(str(file.path)))
            item.setForeground(_SIZE, QColor(secondary))
            item.setTextAlignment(_SIZE, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setVisible(bool(self._files))
        self.setFixedHeight(_ROW_HEIGHT * min(len(self._files), _MOST_ROWS) + 2 * self.frameWidth())

    def _chosen(self) -> list[SourceFile]:
        return [self._files[index.row()] for index in self.selectionModel().selectedRows()]

    def _follow_click(self, item: QTreeWidgetItem, column: int) -> None:
        if column == _MENU:
            self._show_menu(self.visualItemRect(item).bottomRight())

    def _show_menu(self, point: QPoint) -> None:
        corpus, chosen = self._session.corpus, self._chosen()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if chosen:
            kinds = menu.addMenu(tr("Read as"))
            for kind in KINDS:
                change = functools.partial(corpus.change_files, chosen, kind=kind)
                add_checkable(kinds, tr(KINDS[kind]), all(file.kind == kind for file in chosen), change)
            encodings = menu.addMenu(tr("Encoding"))
            for encoding in ENCODINGS:
                change = functools.partial(corpus.change_files, chosen, encoding=encoding)
                add_checkable(encodings, encoding, all(file.encoding == encoding for file in chosen), change)
            menu.addAction(tr("Remove"), lambda: self._session.remove_files(chosen))
        menu.addAction(tr("Remove All"), lambda: self._session.remove_files(list(corpus.files)))
        menu.addSeparator()
        is_kept = corpus.corpus.keep_crlf
        add_checkable(
            menu, tr("Keep CRLF Line Ends"), is_kept, lambda: corpus.configure(keep_crlf=not is_kept)
        )
        menu.popup(self.viewport().mapToGlobal(point))
