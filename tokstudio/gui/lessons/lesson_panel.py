"""The panel with a lesson's text and its Back and Next buttons."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget

from tokstudio.explain.lessons import Lesson
from tokstudio.explain.lessons.facts import filling_in
from tokstudio.gui.lessons.driver import LessonDriver
from tokstudio.gui.state.view import TabId
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    Label,
    column,
    icon_button,
    row,
    scroll_area,
    separator,
)
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workspaces.workspace import Workspace

_WIDTH = 280


class LessonPanel(QFrame):
    left = Signal()

    def __init__(self, workspace: Workspace, lesson: Lesson, index: int) -> None:
        super().__init__()
        self.lesson, self.driver, self._session = lesson, LessonDriver(workspace), workspace.session
        theme = workspace.session.theme
        self.setObjectName("lesson")
        self.setFixedWidth(_WIDTH)
        self._texts: Query[list[str]] = Query(self, workspace.session.results_worker, self._show)
        self.title, self.says = Label(role="display", wraps=True), Label(wraps=True).selectable()
        self.aside = Label(role="aside", wraps=True)
        self._count = Label(role="secondary")
        self.outline = QListWidget()
        self.outline.setObjectName("outline")
        self.outline.setAccessibleName(tr("In this lesson"))
        self.outline.addItems([f"{number}   {tr(step.title)}" for number, step in enumerate(lesson.steps, 1)])
        self.outline.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.outline.setFixedHeight(22 * len(lesson.steps) + 4)
        self.outline.currentRowChanged.connect(self._open_step)
        self.leave_button = icon_button(theme, "close", tr("Leave the lesson")).on_click(self.left.emit)
        self.back_button = Button(theme, tr("Back")).on_click(
            lambda: self.outline.setCurrentRow(self.index - 1)
        )
        self.next_button = Button(theme, tr("Next"), role="primary").on_click(self._go_on)
        heading = ElidedLabel(tr("Lesson · {title}", title=tr(lesson.title)), "secondary")
        header = row(heading, STRETCH, self.leave_button)
        body = scroll_area(
            column(self.title, self.says, self.aside, STRETCH, spacing=10, margins=(0, 0, 4, 0))
        )
        footer = column(
            row(self._count, STRETCH, self.back_button, self.next_button), separator(), self.outline
        )
        self.setLayout(column(header, (body, 1), footer, spacing=10, margins=(16, 12, 12, 8)))
        tabs = (TabId[step.shown_tab.upper()] for step in lesson.steps if not step.python)
        workspace.results.offer_only({TabId.WHY, *tabs})
        self.outline.setCurrentRow(index)

    @property
    def index(self) -> int:
        return self.outline.currentRow()

    def _go_on(self) -> None:
        if self.index + 1 < len(self.lesson.steps):
            self.outline.setCurrentRow(self.index + 1)
        else:
            self.left.emit()

    def _open_step(self, index: int) -> None:
        step, steps = self.lesson.steps[index], len(self.lesson.steps)
        self.title.setText(tr(step.title))
        self._count.setText(tr("{index:,} of {count:,}", index=index + 1, count=steps))
        self.back_button.setEnabled(index > 0)
        self.next_button.setText(tr("Next") if index + 1 < steps else tr("Finish"))
        self.driver.set_up(step)
        self._texts.clear()
        self._texts.ask(self._session.when_compiled(filling_in(step, [tr(step.says), tr(step.aside)])))

    def _show(self) -> None:
        # A line could otherwise break after the end mark's slash.
        says, aside = (text.replace("</w>", "</\u2060w>") for text in self._texts.result or ("…", ""))
        self.says.setText(translate(self._texts.problem) if self._texts.problem else says)
        self.aside.show_text(aside)
