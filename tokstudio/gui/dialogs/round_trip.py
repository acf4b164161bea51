"""Shows the decoded text against the original."""

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tokstudio.analysis.text.round_trip import RoundTrip, Side
from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import row, titled
from tokstudio.gui.widgets.dialogs import Dialog
from tokstudio.gui.widgets.text_page import shown_text

_VISIBLE_SPACES = str.maketrans({" ": "·", "\t": "→", "\n": "↵\n"})


class RoundTripDialog(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, title: str, trip: RoundTrip) -> None:
        super().__init__(parent, title)
        self.setWindowTitle(tr("Decoded text"))
        marked = QTextCharFormat()
        marked.setBackground(QColor(theme.colours.bad_tint))
        marked.setForeground(QColor(theme.colours.bad))
        marked.setFontUnderline(True)
        self.original, self.decoded = _pane(trip.original, marked), _pane(trip.decoded, marked)
        if not (trip.original.changed or trip.decoded.changed):
            explanation = tr("Decoding the tokens gives this text back.")
        else:
            explanation = tr("What differs after decoding the tokens is underlined.")
        if not trip.is_whole:
            explanation += " " + tr("The text is long, so only a part is shown.")
        panes = row(titled(tr("Original"), self.original), titled(tr("Decoded"), self.decoded), spacing=12)
        self.explanation.setText(explanation)
        self.arrange(panes)
        self.resize(820, 400)


def _pane(side: Side, marked: QTextCharFormat) -> QPlainTextEdit:
    pane = QPlainTextEdit(readOnly=True)
    cursor, text, done = QTextCursor(pane.document()), shown_text(side.text), 0
    for start, end in [*side.changed, (len(text), len(text))]:
        cursor.insertText(text[done:start], QTextCharFormat())
        cursor.insertText(text[start:end].translate(_VISIBLE_SPACES), marked)
        done = end
    pane.moveCursor(QTextCursor.MoveOperation.Start)
    return pane
