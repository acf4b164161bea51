"""The request as a list of messages, which can be edited, added, removed and reordered."""

import functools

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from tokstudio.gui.chat.document import (
    MOST_MESSAGES,
    ChatDocument,
    JsonObject,
    looks_like_request,
    other_keys,
)
from tokstudio.gui.chat.message_card import MessageCard, json_only_note
from tokstudio.gui.state.drops import take_drop
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, row, scroll_area
from tokstudio.gui.widgets.cards import settle_layouts
from tokstudio.utils.errors import TokstudioError


class MessageForm(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._request = session, session.project.chat.request
        self._document = ChatDocument([])
        self._shown: bytes | None = None
        """The JSON that the cards stand for."""
        self.cards: list[MessageCard] = []
        self.add_button = Button(session.theme, tr("Add Message"), "plus").on_click(self._add)
        self.note = Label(role="secondary", wraps=True)
        self._list = column(spacing=6)
        self._area = scroll_area(column(self._list, row(self.add_button, STRETCH), self.note, STRETCH))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._area))
        self._request.changed.connect(self.follow_request)

    def showEvent(self, event: QShowEvent) -> None:
        self.follow_request()

    @property
    def has_problem(self) -> bool:
        """Whether the request is one that the form cannot show."""
        return self.add_button.isHidden()

    def follow_request(self) -> None:
        if not self.isVisible() or self._request.data == self._shown:
            return
        self._shown, problem = self._request.data, ""
        try:
            self._document = ChatDocument.of(self._shown)
        except TokstudioError as error:
            self._document, problem = ChatDocument([]), translate(error.message)
        self.add_button.setVisible(not problem)
        self.note.show_text(
            problem or json_only_note(other_keys(self._document.settings, "messages", "system"))
        )
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards = []
        if self._document.settings.get("system") is not None:
            self._add_card(self._document.settings, 0)
        for number, message in enumerate(self._document.messages, 1):
            self._add_card(message, number)

    def _add_card(self, message: JsonObject, number: int) -> None:
        session, count = self._session, len(self._document.messages)
        card = MessageCard(session.theme, message, number)
        card.up_button.setEnabled(number > 1)
        card.down_button.setEnabled(number < count)
        card.edited.connect(self._store)
        card.move_wanted.connect(functools.partial(self._move, number - 1))
        card.removal_wanted.connect(functools.partial(self._remove, number - 1))
        for editor in card.editors:
            editor.files_dropped.connect(lambda paths: take_drop(session, paths, CountInput.CHAT))
            editor.refused.connect(session.warn)
            if self._document.is_blank:
                editor.setPlaceholderText(tr("Type a message, or paste a whole request as JSON."))
            editor.pasted.connect(self._take_whole_request)
        self.add_button.setEnabled(count < MOST_MESSAGES)
        self._list.addWidget(card)
        self.cards.append(card)

    def _store(self) -> None:
        self._shown = self._document.to_json()
        self._set_request(self._shown)

    def _set_request(self, data: bytes) -> None:
        try:
            self._request.set(data)
        except TokstudioError as error:
            self._session.warn(error.message)
            self.follow_request()

    def _take_whole_request(self, pasted: bytes) -> None:
        """In a chat with no other text, a pasted request is not meant as the text of a message."""
        texts = [editor for card in self.cards for editor in card.editors if not editor.document().isEmpty()]
        has_more = not all(each.note.isHidden() for each in (self, *self.cards))
        if len(texts) == 1 and not has_more and looks_like_request(pasted):
            self._set_request(pasted)

    def _add(self) -> None:
        self._document.add_message()
        self._set_request(self._document.to_json())
        self._focus(self.cards[-1].editors[0])

    def _move(self, index: int, step: int) -> None:
        messages = self._document.messages
        messages.insert(index + step, messages.pop(index))
        self._set_request(self._document.to_json())
        card = self.cards[index + step - len(messages)]
        onward, back = (card.down_button, card.up_button)[::step]
        self._focus(onward if onward.isEnabled() else back)

    def _remove(self, index: int) -> None:
        message = self._document.messages.pop(index)
        self._set_request(self._document.to_json())
        name = tr("message {number}", number=index + 1)
        self._session.removals.add(name, functools.partial(_put_back, self._session, index, message))
        following = index - len(self._document.messages)
        self._focus(self.cards[following].remove_button if following < 0 else self.add_button)

    def _focus(self, control: QWidget) -> None:
        def reveal() -> None:
            settle_layouts()
            self._area.ensureWidgetVisible(control)

        for card in self.cards:
            card.show()  # Its layout would show it too late for the focus.
        control.setFocus()
        QTimer.singleShot(0, control, reveal)


def _put_back(session: Session, index: int, message: JsonObject) -> None:
    request = session.project.chat.request
    try:
        document = ChatDocument.of(request.data)
        document.messages.insert(index, message)
        request.set(document.to_json())
    except TokstudioError as error:
        session.warn(error.message)
