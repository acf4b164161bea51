"""A project's chat request. It is kept as the JSON that the user wrote, valid or not."""

from typing import NamedTuple

from tokstudio.project.signals import StateSignal
from tokstudio.project.text_buffer import TextBuffer


class Chat(NamedTuple):
    request: bytes = b""
    add_generation_prompt: bool = True


class ChatState:
    def __init__(self) -> None:
        self.changed = StateSignal[()]()
        self.request = TextBuffer()
        self.add_generation_prompt = True
        self.request.changed.connect(self.changed.emit)

    def set_generation_prompt(self, is_added: bool) -> None:
        self.add_generation_prompt = is_added
        self.changed.emit()

    def restore(self, chat: Chat) -> None:
        self.request.reset(chat.request)
        self.set_generation_prompt(chat.add_generation_prompt)
