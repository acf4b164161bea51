"""A tokenizer's count of the chat: its figures and rendered text, or the reason why it has none."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from tokstudio.analysis.chat import ChatCount
from tokstudio.gui.chat.legend import Legend
from tokstudio.gui.chat.rendered_view import RenderedView
from tokstudio.gui.dialogs.chat_template import choose_template
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate, trn
from tokstudio.gui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    Label,
    Notice,
    column,
    fill_on_show,
    icon_button,
    in_frame,
    row,
    scroll_area,
    separator,
    set_tip,
)
from tokstudio.gui.widgets.cards import NameLabel, Swatch
from tokstudio.gui.widgets.status_text import placeholder_for
from tokstudio.project.panel import Panel
from tokstudio.utils.errors import Message

_LOWEST = 116
"""The height of the header, a note and one row of tokens."""


def uncounted_text(parts: Sequence[Message]) -> str:
    return tr("Not counted: {parts}", parts="; ".join(map(translate, parts))) if parts else ""


class ChatCard(QFrame):
    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__()
        self._session, self._panel, theme = session, panel, session.theme
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(_LOWEST)
        self._name, self.total = NameLabel(role="heading"), Label(role="heading")
        self.legend, self.basis = Legend(theme), Label(role="caution")
        self.uncounted = ElidedLabel(role="caution")
        self.menu_button = icon_button(theme, "more", tr("Chat template"))
        fill_on_show(self.menu_button.add_menu(), self._fill_menu)
        self.tokens = RenderedView(session, panel)
        self.notice = Notice()
        self.load_button = Button(theme, tr("Load Template…"), "file").on_click(self._choose_template)
        offer = row(STRETCH, self.load_button, STRETCH)
        self._message = scroll_area(column(STRETCH, self.notice, offer, STRETCH, margins=(14, 4)))
        title = row(Swatch(theme, panel.colour), self._name, STRETCH, self.total, self.menu_button, spacing=6)
        self._figures = in_frame(row((self.legend, 1), self.basis, margins=(0, 0, 5, 0)))
        header = column(title, self._figures, self.uncounted, spacing=3, margins=(12, 6, 6, 6))
        self.setLayout(column(header, separator(), (self.tokens, 1), (self._message, 1), spacing=0))
        panel.changed.connect(self._refresh)
        session.chat_counts.changed.connect(self._refresh)
        self.tokens.source.selection_changed.connect(self._show_total)
        self._refresh()

    def _refresh(self) -> None:
        counts, panel = self._session.chat_counts, self._panel
        result = counts.results.get(panel)
        counted = None if isinstance(result, Message) else result
        self._name.setText(panel.name)
        set_tip(self._name, panel.name)
        self.tokens.view.setAccessibleName(tr("Tokens of {name}", name=panel.name))
        self.tokens.show_count(counted)
        self._show_total()
        for part in (self.tokens, self._figures):
            part.setVisible(counted is not None)
        self._message.setVisible(counted is None)
        self.load_button.setVisible(isinstance(result, Message))
        if isinstance(result, Message):
            self.notice.setText(translate(result))
        else:
            self.notice.setText(translate(counts.notice) if panel.tokenizer else placeholder_for(panel))
        # What no tokenizer can count is listed once, under the request.
        own = [part for part in counted.uncounted if part not in counts.uncounted] if counted else []
        self.uncounted.show_text(uncounted_text(own))
        set_tip(self.uncounted, self.uncounted.text())
        if counted:
            self.legend.show_counts(counted)
            self._show_basis(counted)

    def _show_basis(self, counted: ChatCount) -> None:
        """The most important caveat is in view, and all are in its tooltip."""
        caveats = {
            tr("Out of date"): self._panel.is_outdated,
            tr("Estimate"): counted.is_estimate,
            tr("Your template"): bool(self._panel.completion.chat_template),
        }
        shown = [caveat for caveat, applies in caveats.items() if applies]
        self.basis.show_text(shown[0] if shown else "")
        reason = [translate(counted.estimate_reason)] if counted.estimate_reason else []
        set_tip(self.basis, "\n".join(shown + reason))
        self.basis.setAccessibleDescription(" ".join(shown + reason))

    def _show_total(self) -> None:
        counted, selection = self.tokens.source.counted, self.tokens.source.selection
        if counted is None:
            self.total.setText("")
        elif selection:
            covering = counted.encoding.overlapping(*selection)
            self.total.setText(tr("{count} selected", count=f"{covering.stop - covering.start:,}"))
        else:
            total = trn("{count} token", "{count:,} tokens", counted.total)
            self.total.setText(("≥ " if counted.uncounted else "≈ " * counted.is_estimate) + total)

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Load Template…"), self._choose_template)
        remove = menu.addAction(tr("Remove Loaded Template"), lambda: self._panel.set_chat_template(None))
        remove.setEnabled(bool(self._panel.completion.chat_template))

    def _choose_template(self) -> None:
        choose_template(self, self._session, self._panel)
