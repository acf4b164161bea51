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
from tokstudio.gui.workers.threads import debouncer
from tokstudio.utils.errors import TokstudioError

_CARDS_AT_ONCE = 4
"""A card takes some 10 ms to make, so a long chat appears in steps."""


class MessageForm(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._request = session, session.project.chat.request
        self._document = ChatDocument([])
        self._shown: bytes | None = None
        """The JSON that the cards were built from."""
        self.cards: list[MessageCard] = []
        self.add_button = Button(session.theme, tr("Add Message"), "plus").on_click(self._add)
        self.note = Label(role="secondary", wraps=True)
        self._list = column(spacing=6)
        self._area = scroll_area(column(self._list, row(self.add_button, STRETCH), self.note, STRETCH))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._area))
        self._more_cards = debouncer(self, 0, self._add_cards)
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
            self._discard(card)
        self.cards = []
        self._add_cards()

    @property
    def _first(self) -> int:
        """The index of the first message's card, which follows that of any system prompt."""
        return int(self._document.settings.get("system") is not None)

    def _add_cards(self, most: int = _CARDS_AT_ONCE) -> None:
        system = [(self._document.settings, "system")] * self._first
        wanted = [*system, *((message, "content") for message in self._document.messages)]
        for message, key in wanted[len(self.cards) :][:most]:
            self.cards.append(card := self._new_card(message, key))
            self._list.addWidget(card)
        self._number_cards()
        if len(self.cards) < len(wanted):
            self._more_cards.start()

    def _number_cards(self) -> None:
        count = len(self._document.messages)
        for number, card in enumerate(self.cards[self._first :], 1):
            card.set_position(number, count)
        self.add_button.setEnabled(count < MOST_MESSAGES)

    def _new_card(self, message: JsonObject, key: str) -> MessageCard:
        session = self._session
        card = MessageCard(session.theme, message, key)
        card.edited.connect(self._store)
        card.move_wanted.connect(functools.partial(self._move, card))
        card.removal_wanted.connect(functools.partial(self._remove, card))
        for editor in card.editors:
            editor.files_dropped.connect(lambda paths: take_drop(session, paths, CountInput.CHAT))
            editor.refused.connect(session.warn)
            editor.pasted.connect(self._take_whole_request)
            if self._document.is_blank:
                editor.setPlaceholderText(tr("Type a message, or paste a whole request as JSON."))
        return card

    def _discard(self, card: MessageCard) -> None:
        self._list.removeWidget(card)
        card.hide()
        card.deleteLater()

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
        has_more = not (self.note.isHidden() and all(card.note.isHidden() for card in self.cards))
        if len(texts) == 1 and not has_more and looks_like_request(pasted):
            self._set_request(pasted)

    def _add(self) -> None:
        self._document.add_message()
        self._add_cards(MOST_MESSAGES + 1)
        self._focus(self.cards[-1].editors[0])
        self._store()

    def _move(self, card: MessageCard, step: int) -> None:
        index, messages = self.cards.index(card), self._document.messages
        self._add_cards(1)  # Its neighbour may have no card yet.
        messages.insert(index - self._first + step, messages.pop(index - self._first))
        self.cards.insert(index + step, self.cards.pop(index))
        self._list.insertWidget(index + step, card)
        self._number_cards()
        onward, back = (card.down_button, card.up_button)[::step]
        self._focus(onward if onward.isEnabled() else back)
        self._store()

    def _remove(self, card: MessageCard) -> None:
        index = self.cards.index(card)
        position = index - self._first
        del self.cards[index], self._document.messages[position]
        self._focus(self.cards[index].remove_button if index < len(self.cards) else self.add_button)
        self._discard(card)
        self._number_cards()
        self._store()
        undo = functools.partial(_put_back, self._session, position, card.message)
        self._session.removals.add(tr("message {number}", number=position + 1), undo)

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
