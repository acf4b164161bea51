"""The words of a lesson, beside the views that it drives."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget

from tokstudio.explain.lessons import Lesson
from tokstudio.explain.lessons.facts import filling_in
from tokstudio.gui.learning.guide import Guide
from tokstudio.gui.state.query import Query
from tokstudio.gui.widgets.basics import STRETCH, Button, ElidedLabel, Label, column, row, rule, scrolling
from tokstudio.gui.wording import tr, translate
from tokstudio.gui.workbench import Workbench

_WIDTH = 280


class LessonPanel(QFrame):
    left = Signal()

    def __init__(self, bench: Workbench, lesson: Lesson, place: int) -> None:
        super().__init__()
        self.lesson, self.guide, self._session = lesson, Guide(bench), bench.session
        theme = bench.session.theme
        self.setObjectName("lesson")
        self.setFixedWidth(_WIDTH)
        self._words: Query[list[str]] = Query(self, bench.session.results_lane)
        self._words.changed.connect(self._show)
        self.title, self.says, self.aside = (
            Label(role="display", wraps=True),
            Label(wraps=True),
            Label(role="aside", wraps=True),
        )
        self.says.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._count = Label(role="secondary")
        self.outline = QListWidget()
        self.outline.setObjectName("outline")
        self.outline.setAccessibleName(tr("In this lesson"))
        self.outline.addItems([f"{number}   {tr(step.title)}" for number, step in enumerate(lesson.steps, 1)])
        self.outline.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.outline.setFixedHeight(22 * len(lesson.steps) + 4)
        self.outline.currentRowChanged.connect(self._open_step)
        self.leave_button = Button(theme, image="close", role="flat", name=tr("Leave the lesson")).on_click(
            self.left.emit
        )
        self.back_button = Button(theme, tr("Back")).on_click(
            lambda: self.outline.setCurrentRow(self.place - 1)
        )
        self.next_button = Button(theme, tr("Next"), role="primary").on_click(self._go_on)
        header = row(
            ElidedLabel(tr("Lesson · {title}", title=tr(lesson.title)), "secondary"),
            STRETCH,
            self.leave_button,
        )
        layout = column(header, spacing=10, margins=(16, 12, 12, 8))
        layout.addWidget(
            scrolling(column(self.title, self.says, self.aside, STRETCH, spacing=10, margins=(0, 0, 4, 0))), 1
        )
        layout.addLayout(
            column(row(self._count, STRETCH, self.back_button, self.next_button), rule(), self.outline)
        )
        self.setLayout(layout)
        bench.results.offer_only({"why", *(step.shown_tab for step in lesson.steps)})
        self.outline.setCurrentRow(place)

    @property
    def place(self) -> int:
        return self.outline.currentRow()

    def _go_on(self) -> None:
        if self.place + 1 < len(self.lesson.steps):
            self.outline.setCurrentRow(self.place + 1)
        else:
            self.left.emit()

    def _open_step(self, place: int) -> None:
        step, steps = self.lesson.steps[place], len(self.lesson.steps)
        self.title.setText(tr(step.title))
        self._count.setText(tr("{place:,} of {count:,}", place=place + 1, count=steps))
        self.back_button.setEnabled(place > 0)
        self.next_button.setText(tr("Next") if place + 1 < steps else tr("Finish"))
        self.guide.set_up(step)
        self._words.clear()
        self._words.ask(self._session.when_compiled(filling_in(step, [tr(step.says), tr(step.aside)])))

    def _show(self) -> None:
        # A line could otherwise break after the end mark's slash.
        says, aside = (text.replace("</w>", "</\u2060w>") for text in self._words.result or ("…", ""))
        self.says.setText(translate(self._words.problem) if self._words.problem else says)
        self.aside.setText(aside)
        self.aside.setVisible(bool(aside))
