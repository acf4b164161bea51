"""The exact text of an editor, with undo. Qt's own documents change line ends and some spaces."""

from typing import NamedTuple

from tokstudio.project.signals import StateSignal
from tokstudio.tokenizer.pipeline.windows import check_text_size
from tokstudio.tokenizer.tokenizer import LONGEST_PASTED
from tokstudio.utils.utf8 import count_characters

_UNDO_BYTES = 2 * LONGEST_PASTED
_KEYSTROKE_BYTES = 4


class Edit(NamedTuple):
    start: int
    removed: bytes
    added: bytes

    def moved(self, position: int) -> int:
        """Where a position of the old text is in the new."""
        if position <= self.start:
            return position
        return max(self.start, position - len(self.removed)) + len(self.added) * (
            position >= self.start + len(self.removed)
        )


class TextBuffer:
    """UTF-8, replaced whole by each edit, so that jobs can hold on to it without a copy."""

    def __init__(self, data: bytes = b"") -> None:
        self.edited, self.changed = StateSignal[Edit](), StateSignal[()]()
        self.data = data
        self.characters = count_characters(data)
        self._done: list[Edit] = []
        self._undone: list[Edit] = []

    def replace(self, start: int, end: int, added: bytes) -> None:
        check_text_size(len(self.data) - (end - start) + len(added), LONGEST_PASTED)
        edit = Edit(start, self.data[start:end], added)
        if edit.removed != added:
            self._undone.clear()
            self._remember(edit)
            self._apply(edit)

    def set(self, data: bytes) -> None:
        self.replace(0, len(self.data), data)

    def reset(self, data: bytes) -> None:
        """Replaces the text and clears the undo history."""
        self.set(data)
        self._done, self._undone = [], []

    def undo(self) -> int | None:
        """Returns where the caret belongs."""
        return self._reverse(self._done, self._undone)

    def redo(self) -> int | None:
        return self._reverse(self._undone, self._done)

    def _reverse(self, source: list[Edit], target: list[Edit]) -> int | None:
        if not source:
            return None
        start, removed, added = source.pop()
        target.append(Edit(start, added, removed))
        self._apply(target[-1])
        return start + len(removed)

    def _remember(self, edit: Edit) -> None:
        """A word that is typed is undone as one."""
        last = self._done[-1] if self._done else None
        typed = not edit.removed and len(edit.added) <= _KEYSTROKE_BYTES and not edit.added.isspace()
        if last and typed and last.start + len(last.added) == edit.start and 0 < len(last.added) < 32:
            self._done[-1] = last._replace(added=last.added + edit.added)
            return
        self._done.append(edit)
        if not typed:
            while sum(len(each.removed) + len(each.added) for each in self._done) > _UNDO_BYTES:
                del self._done[0]

    def _apply(self, edit: Edit) -> None:
        old = memoryview(self.data)
        self.data = b"".join((old[: edit.start], edit.added, old[edit.start + len(edit.removed) :]))
        self.characters += count_characters(edit.added) - count_characters(edit.removed)
        self.edited.emit(edit)
        self.changed.emit()
