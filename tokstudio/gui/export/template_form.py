"""The choice of a chat template, and a short conversation as it renders it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import Button, Label, column, row
from tokstudio.gui.widgets.fields import choice_field
from tokstudio.project.export_preview import ExportPreview
from tokstudio.tokenizer.chat.chatml import CHATML_TEMPLATE
from tokstudio.utils.errors import Message

_LONGEST_SHOWN = 20_000


class TemplateForm(QWidget):
    chosen = Signal(object)
    """Jinja, an empty text for no template, or None for the tokenizer's own."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.choice = choice_field(tr("Chat template"))
        self.choice.activated.connect(lambda: self.chosen.emit(self.choice.currentData()))
        self.file_button = Button(theme, tr("From a File…"), "file")
        self.rendered = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.rendered.setObjectName("code")
        self.rendered.setAccessibleName(tr("A conversation in this template"))
        self.rendered.setPlaceholderText(tr("Choose a template to see a conversation in it."))
        self.rendered.setMinimumHeight(60)
        self.problem = Label(role="problem", wraps=True)
        title, choosing = Label(tr("Chat template"), "title"), row((self.choice, 1), self.file_button)
        self.setLayout(column(title, choosing, self.problem, (self.rendered, 1), spacing=6))

    def show_preview(self, preview: ExportPreview) -> None:
        template = preview.completed.completion.chat_template
        choices: dict[str | None, str] = (
            {None: tr("Its own"), "": tr("None")}
            if preview.defaults.chat_template
            else {"" if template == "" else None: tr("None")}
        )
        choices[CHATML_TEMPLATE] = "ChatML"
        choices.setdefault(template, tr("Your template"))
        self.choice.clear()
        for value, title in choices.items():
            self.choice.addItem(title, value)
        self.choice.setCurrentIndex(list(choices).index(template))
        self.problem.show_text(translate(preview.chat) if isinstance(preview.chat, Message) else "")
        self.rendered.setPlainText(preview.chat[:_LONGEST_SHOWN] if isinstance(preview.chat, str) else "")
