"""The usual editing commands, each with the method that carries it out on the focused widget."""

from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from tokstudio.utils.errors import phrase


class EditCommand(NamedTuple):
    title: str
    key: QKeySequence.StandardKey
    method: str


EDIT_COMMANDS = (
    EditCommand(phrase("&Undo"), QKeySequence.StandardKey.Undo, "undo"),
    EditCommand(phrase("&Redo"), QKeySequence.StandardKey.Redo, "redo"),
    EditCommand(phrase("Cu&t"), QKeySequence.StandardKey.Cut, "cut"),
    EditCommand(phrase("&Copy"), QKeySequence.StandardKey.Copy, "copy"),
    EditCommand(phrase("&Paste"), QKeySequence.StandardKey.Paste, "paste"),
    EditCommand(phrase("Select &All"), QKeySequence.StandardKey.SelectAll, "selectAll"),
)
