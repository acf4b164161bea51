"""What the tabs share: they work only while shown, off the GUI thread, and say why they are empty."""

from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import Qt, QTimer, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QStackedWidget, QWidget

from tokstudio.gui.session import Session
from tokstudio.gui.state.query import Query
from tokstudio.gui.widgets.basics import Button, Label, column, holding, row
from tokstudio.gui.wording import tr, translate

if TYPE_CHECKING:
    from tokstudio.gui.charts.plot import Chart

T = TypeVar("T")


class ResultTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._lane = session.new_lane()
        self._queries: list[Query[Any]] = []
        self._is_stale = True
        self._pause = session.new_pause(150)
        self._pause.timeout.connect(self._catch_up)
        self._noticeable = QTimer(self, singleShot=True, interval=400)
        self._noticeable.timeout.connect(self._show_work)
        self.notice = Label(role="secondary", wraps=True)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.notice)
        self._share = Label(role="busy")
        self.stop_button = Button(session.theme, tr("Stop"), "stop").on_click(self.stop)
        self.again_button = Button(session.theme, tr("Start again"), "play").on_click(self.refresh)
        self._work = holding(row(self._share, self.stop_button, self.again_button, margins=(8, 5)), "card")
        self._work.hide()

    @property
    def charts(self) -> "list[Chart]":
        """Those that can be saved as pictures."""
        return []

    def arrange(self, controls: tuple[QWidget | QLayout | None, ...], content: QLayout) -> None:
        self._pages.addWidget(holding(content))
        header = holding(row(*controls))
        header.setMinimumHeight(28 if controls else 0)
        layout = column(header, spacing=6, margins=(14, 8, 14, 6))
        # Over the content: beside the controls it would shift them, and could widen the window.
        body = QGridLayout()
        body.addWidget(self._pages, 0, 0)
        body.addWidget(self._work, 0, 0, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        layout.addLayout(body, 1)
        self.setLayout(layout)

    def new_query(self) -> Query[T]:
        query: Query[T] = Query(self, self._lane)
        query.progressed.connect(self._follow_work)
        self._queries.append(query)
        return query

    def watch(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self.mark_stale)

    def mark_stale(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self._pause.start()

    def refresh(self) -> None:
        """Asks its questions again."""
        raise NotImplementedError

    def stop(self) -> None:
        for query in self._queries:
            query.stop()

    def set_notice(self, notice: str) -> None:
        """Stands in for the content, unless it is empty."""
        self.notice.setText(notice)
        self._pages.setCurrentIndex(0 if notice else 1)

    def explain(self, query: Query[Any], otherwise: str = "") -> None:
        """Shows the content if the query has a result, and else says why not."""
        if query.problem:
            self.set_notice(translate(query.problem))
        elif query.was_stopped:
            self.set_notice(tr("Stopped."))
        else:
            self.set_notice(otherwise if query.result is None else "")

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self._is_stale and self.isVisible():
            self._is_stale = False
            self.refresh()

    def _follow_work(self) -> None:
        """Short work shows nothing, or the tab would flicker at each key."""
        if self._work.isVisible() or not any(query.is_busy for query in self._queries):
            self._show_work()
        elif not self._noticeable.isActive():
            self._noticeable.start()

    def _show_work(self) -> None:
        busy = [query for query in self._queries if query.is_busy]
        was_stopped = not busy and any(query.was_stopped for query in self._queries)
        progress = busy[0].progress if busy else None
        self._share.setText(tr("Working… {share:.0%}", share=progress.share if progress else 0))
        self._share.setVisible(bool(busy))
        self.stop_button.setVisible(bool(busy))
        self.again_button.setVisible(was_stopped)
        self._work.setVisible(bool(busy) or was_stopped)
