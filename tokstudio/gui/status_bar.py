"""The status bar: details of the token under the pointer, notices and progress."""

from PySide6.QtWidgets import QStatusBar

from tokstudio.analysis.text.chips import Chip, ChipKind
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.widgets.basics import STRETCH, Button, ElidedLabel, in_frame, row
from tokstudio.gui.widgets.status_text import activity_of, compiling_notice
from tokstudio.gui.workers.threads import debouncer
from tokstudio.project.panel import Status
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.utils.display import one_line

_NOTICE_MS = 12_000
_MOST_TOKENS = 6
_MOST_BYTES = 18
_ISOLATED = "\u2068{}\u2069"
"""Keeps right-to-left text from reordering the words around it."""


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session = session
        self._notice, self._offers_undo = "", False
        self._notice_timer = debouncer(self, _NOTICE_MS, self._refresh)
        self.subject, self.details = ElidedLabel(), ElidedLabel(role="secondary")
        self.activity = ElidedLabel(role="secondary")
        self.stop_button = Button(session.theme, tr("Stop"), "stop", "flat").on_click(session.tasks.stop)
        self.undo_button = Button(session.theme, tr("Undo"), role="link").on_click(session.removals.undo)
        line = row(
            self.subject,
            self.details,
            self.undo_button,
            STRETCH,
            self.activity,
            self.stop_button,
            spacing=12,
            margins=(12, 1),
        )
        self.addPermanentWidget(in_frame(line), 1)
        session.notified.connect(self._mention)
        session.removals.changed.connect(self._forget_removal)
        session.removals.added.connect(self._mention_removal)
        session.compiling_changed.connect(self._refresh)
        session.tasks.changed.connect(self._refresh)
        session.view.hover_changed.connect(self._refresh)
        session.view.workspace_changed.connect(self._refresh)
        session.view.count_input_changed.connect(self._refresh)
        session.panels.panel_changed.connect(self._refresh)
        session.panels.members_changed.connect(self._refresh)
        self._refresh()

    def _mention_removal(self, name: str) -> None:
        self._mention(tr("Removed {name}.", name=name), offers_undo=True)

    def _forget_removal(self) -> None:
        if self._offers_undo:
            self._notice_timer.stop()
            self._refresh()

    def _mention(self, notice: str, offers_undo: bool = False) -> None:
        self._notice, self._offers_undo = notice, offers_undo
        self._notice_timer.start()
        self._refresh()

    def _refresh(self) -> None:
        working = [panel for panel in self._session.panels if panel.status is Status.WORKING]
        tasks = self._session.tasks
        task = f"{tasks.title} {tasks.share:.0%}" if tasks.title and tasks.share else tasks.title
        compiling = compiling_notice() if self._session.is_compiling else ""
        self.activity.setText(task or (activity_of(working[0]) if working else compiling))
        self.stop_button.setVisible(bool(task))
        hover = self._session.view.hover
        excerpt = (hover and hover.own_text) or self._session.analysis.excerpt
        self.subject.setVisible(hover is not None)
        self.undo_button.setVisible(hover is None and self._offers_undo and self._notice_timer.isActive())
        if hover is None or hover.panel not in excerpt.tokens:
            hint = tr("Point at a token to see its id, piece and bytes. Click it to see why it was chosen.")
            if self._session.view.input_in_view is CountInput.CHAT:
                hint = tr("Point at a token to see its id, piece and bytes. Outlined tokens are overhead.")
            elif self._session.view.input_in_view is CountInput.FILES:
                # The Files page shows no tokens, but the dialog for one file does.
                hint = (
                    tr("Point at a token to see its id, piece and bytes.") if self._session.is_lesson else ""
                )
            self.details.setText(self._notice if self._notice_timer.isActive() else hint)
            return
        chip = hover.chip
        covered = excerpt.text[chip.start : chip.end].decode(errors="backslashreplace")
        self.subject.setText(f"“{_ISOLATED.format(one_line(covered, 24))}”")
        others = [
            trn("{count} token in {name}", "{count:,} tokens in {name}", count, name=panel.name)
            for panel, tokens in excerpt.tokens.items()
            if panel is not hover.panel and chip.end > chip.start
            for count in [len(tokens.id_array[tokens.overlapping(chip.start, chip.end)])]
        ]
        facts = _facts(excerpt.tokens[hover.panel], chip)
        self.details.setText(f"{facts}   |   {' · '.join(others)}" if others else facts)


def _facts(tokens: Encoding, chip: Chip) -> str:
    if chip.kind is ChipKind.DROPPED:
        return tr("In no token: this text is dropped")
    own = tokens.part(slice(chip.first_token, chip.first_token + min(max(1, chip.tokens), _MOST_TOKENS)))
    more = " …" * (chip.tokens > _MOST_TOKENS)
    data = tokens.text[chip.start : chip.end]
    return trn(
        "id {ids} · piece {pieces} · bytes {bytes}",
        "ids {ids} · pieces {pieces} · bytes {bytes}",
        len(own),
        ids=", ".join(map(str, own.ids)) + more,
        pieces=" ".join(_ISOLATED.format(one_line(piece, 24)) for piece in own.pieces) + more,
        bytes=(data[:_MOST_BYTES].hex(" ") or "–") + " …" * (len(data) > _MOST_BYTES),
    )
