"""The base classes of the result tabs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QStackedWidget, QWidget

from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import Item, Label, Notice, column, in_frame, row
from tokstudio.gui.widgets.job_controls import JobControls
from tokstudio.gui.widgets.table import Table, TableContent
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.threads import WorkerThread, debouncer
from tokstudio.project.signals import StateSignal

if TYPE_CHECKING:
    from tokstudio.gui.charts.plot import Chart

T = TypeVar("T")


class Tab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.charts: list[Chart] = []
        """The charts that can be saved as pictures."""

    def saved_tables(self) -> dict[str, TableContent]:
        """The tables that can be saved, by title. A tab that only draws its figures overrides this."""
        shown = [table for table in self.findChildren(Table) if table.isVisibleTo(self) and table.rows]
        return {table.accessibleName(): TableContent(table.columns, table.rows) for table in shown}


class ResultTab(Tab):
    """Computes only while it is shown, on a worker thread, and says why it is empty."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker = WorkerThread(session.view_workers)
        self._queries: list[Query[Any]] = []
        self._is_stale = True
        self._debounce = debouncer(session.view_workers, 150, self._catch_up)
        self._noticeable = debouncer(self, 400, self._show_work)
        self.notice = Notice().selectable()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.notice)
        self.job = job = JobControls(session.theme, self.stop, self.start_again, tr("Start again"))
        self._work_row = row(job.status, job.stop_button, job.again_button)
        self._work = in_frame(self._work_row)
        self._work.hide()
        self._heading_label = Label(role="title")
        self._heading_label.hide()

    def arrange(self, controls: tuple[Item, ...], content: QLayout) -> None:
        """The progress lies over the content, unless `_work` is among the controls."""
        self._pages.addWidget(in_frame(content))
        self._controls_row = row(self._heading_label, *controls)
        header = in_frame(self._controls_row)
        header.setMinimumHeight(28 if controls else 0)
        # Over the content: beside the controls it would shift them, and could widen the window.
        body = QGridLayout()
        body.addWidget(self._pages, 0, 0)
        if self._work not in controls:
            self._work.setObjectName("card")
            self._work_row.setContentsMargins(8, 5, 8, 5)
            body.addWidget(self._work, 0, 0, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        self._outer_column = column(header, (body, 1), spacing=6, margins=(14, 8, 14, 6))
        self.setLayout(self._outer_column)

    def show_heading(self, title: str, buttons: QWidget) -> None:
        """Puts a title and buttons beside the controls, in place of a tab strip."""
        self._heading_label.show_text(title)
        self._heading_label.setContentsMargins(11, 0, 6, 0)
        self._controls_row.addWidget(buttons)
        self._outer_column.setSpacing(2)
        self._outer_column.setContentsMargins(4, 5, 10, 0)

    def new_query(self, on_change: Callable[[], object]) -> Query[T]:
        query: Query[T] = Query(self, self._worker, on_change)
        query.progressed.connect(self._follow_work)
        self._queries.append(query)
        return query

    def watch(self, *signals: SignalInstance | StateSignal[()]) -> None:
        for signal in signals:
            signal.connect(self.mark_stale)

    def mark_stale(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self._debounce.start()

    def refresh(self) -> None:
        """Starts the tab's queries again, for the session's current state."""
        raise NotImplementedError

    def stop(self) -> None:
        for query in self._queries:
            query.stop()

    def start_again(self) -> None:
        """Restarts the work that the user stopped."""
        self.refresh()

    def set_notice(self, notice: str) -> None:
        """Shows a message instead of the content. An empty message shows the content again."""
        self.notice.setText(notice)
        self._pages.setCurrentIndex(0 if notice else 1)

    def show_outcome(self, query: Query[Any], otherwise: str = "") -> None:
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
        """Shows progress only after a delay, or the tab would flicker at each keystroke."""
        if self._work.isVisible() or not any(query.is_busy for query in self._queries):
            self._show_work()
        elif not self._noticeable.isActive():
            self._noticeable.start()

    def _show_work(self) -> None:
        busy = [query for query in self._queries if query.is_busy]
        was_stopped = not busy and any(query.was_stopped for query in self._queries)
        if busy:
            self.job.show_busy(busy[0].share)
        else:
            self.job.show_idle(was_stopped)
        self._work.setVisible(bool(busy) or was_stopped)
