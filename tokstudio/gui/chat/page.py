"""The chat request that the Count workspace counts, as messages or as JSON."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from tokstudio.gui.chat.card import uncounted_text
from tokstudio.gui.chat.message_form import MessageForm
from tokstudio.gui.state.drops import take_drop
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, row, set_tip
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.segmented import SegmentedControl
from tokstudio.gui.widgets.text_editor import TextEditor
from tokstudio.utils.display import one_line

_LONGEST_LIST = 240


class ChatPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._chat = session, session.project.chat
        self.form, self.editor = MessageForm(session), TextEditor(self._chat.request)
        self.editor.setObjectName("code")
        self.editor.setAccessibleName(tr("Request as JSON"))
        self.editor.setPlaceholderText(
            tr("Paste a request in the OpenAI or Anthropic shape, or drop its file.")
        )
        self._pages = QStackedWidget()
        titles: dict[QWidget, str] = {self.form: tr("Messages"), self.editor: "JSON"}
        self.switch = SegmentedControl(session.theme, titles, self._show_page)
        for page in titles:
            self._pages.addWidget(page)
        self.open_button = Button(session.theme, tr("Open…"), "file", "flat").on_click(self._choose_file)
        self.problem = Label(role="problem", wraps=True)
        self.uncounted = Label(role="caution", wraps=True)
        self.line_button = Button(session.theme, tr("Go to Line"), role="link").on_click(self._go_to_problem)
        self.generation_prompt = QCheckBox(tr("Add the generation prompt"))
        set_tip(self.generation_prompt, tr("The tokens that open the assistant's reply."))
        header = row(Label(tr("Chat"), "heading"), self.open_button, STRETCH, self.switch, spacing=12)
        problem = row((self.problem, 1), self.line_button)
        self.setLayout(
            column(header, (self._pages, 1), problem, self.uncounted, self.generation_prompt, spacing=6)
        )
        self.generation_prompt.clicked.connect(self._chat.set_generation_prompt)
        self.editor.files_dropped.connect(lambda paths: take_drop(session, paths, CountInput.CHAT))
        self.editor.refused.connect(session.warn)
        self._chat.changed.connect(self._refresh)
        self._chat.request.changed.connect(self._leave_empty_form)
        session.chat_counts.changed.connect(self._refresh)
        self._show_page(self.form)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._leave_empty_form()

    def _show_page(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        self.switch.buttons[page].setChecked(True)

    def _leave_empty_form(self) -> None:
        """A request that the form cannot show is shown as JSON."""
        self.form.follow_request()
        if self.form.isVisible() and self.form.has_problem:
            self._show_page(self.editor)

    def _choose_file(self) -> None:
        session = self._session
        dialogs.choose_to_open(
            self, session.settings, tr("Open Request"), FileMode.ExistingFile, session.open_chat
        )

    def _refresh(self) -> None:
        problem = self._session.chat_counts.problem
        self.generation_prompt.setChecked(self._chat.add_generation_prompt)
        self.problem.show_text(translate(problem))
        uncounted = uncounted_text(self._session.chat_counts.uncounted)
        self.uncounted.show_text(one_line(uncounted, _LONGEST_LIST))
        set_tip(self.uncounted, uncounted)
        self.line_button.setVisible(bool(problem and "line" in problem.values))

    def _go_to_problem(self) -> None:
        if (problem := self._session.chat_counts.problem) and isinstance(line := problem.values["line"], int):
            data = self._chat.request.data
            start = len(data) - len(data.split(b"\n", line - 1)[-1])
            end = data.find(b"\n", start)
            self._show_page(self.editor)
            self.editor.select(start, len(data) if end < 0 else end)
            self.editor.setFocus()
