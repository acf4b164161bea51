"""The token views in a grid. They scroll together, and each segment starts at one height in all."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from tokstudio.analysis.text.segments import segment_at, segments_from
from tokstudio.gui.state.session import Session
from tokstudio.gui.tokens.card import LOWEST, TokenCard
from tokstudio.gui.tokens.hover_watch import HoverWatch
from tokstudio.gui.tokens.tiling import TiledCards
from tokstudio.gui.tokens.token_rects import ROW_HEIGHT
from tokstudio.gui.tokens.view import PlacedRow, TokenView
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import Label, row
from tokstudio.gui.workers.threads import debouncer
from tokstudio.project.panel import Panel
from tokstudio.project.text_buffer import Edit

_TOP_MARGIN = 10
_BLANK_LINE = 14
_BAR_STEPS = 1_000_000
_WHEEL_ROWS = 2

Segment = tuple[int, int]


class TokenGrid(QWidget):
    """Its scroll position is the top segment, and the pixels of that segment that are scrolled away."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._top = self._offset = self._visible_bytes = 0
        self._to_reveal: int | None = None
        self._to_put_on_top: int | None = None
        self._empty = Label(role="secondary")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setWordWrap(True)
        self.cards = TiledCards(self._new_card)
        HoverWatch(self, session.view)
        self.bar = QScrollBar()
        self.bar.setMaximum(_BAR_STEPS)
        self.bar.setAccessibleName(tr("Position in the text"))
        self.bar.actionTriggered.connect(self._follow_bar)
        self._layout = row((self._empty, 1), (self.cards.area, 1), self.bar, spacing=1, margins=(0, 0, 1, 0))
        self.setLayout(self._layout)
        self.setMinimumHeight(LOWEST)
        self._rearrange = debouncer(self, 0, self._arrange)
        for signal in (
            session.panels.members_changed,
            session.view.workspace_changed,
            session.view.chosen_changed,
        ):
            signal.connect(self._follow_panels)
        session.text.edited.connect(self._follow_edit)
        session.analysis.excerpt_changed.connect(self._arrange)
        session.view.style_changed.connect(self._follow_style)
        session.view.caret_moved.connect(self.reveal)
        session.view.editor_scrolled.connect(self.put_on_top)
        self._follow_panels()

    @property
    def views(self) -> list[TokenView]:
        return [card.view for card in self.cards.values()]

    def reveal(self, position: int) -> None:
        if not self._top <= position <= self._top + self._visible_bytes:
            self._top, self._offset = position, 0
        self._to_reveal = position
        self._arrange()

    def put_on_top(self, position: int) -> None:
        self._top, self._offset, self._to_put_on_top = position, 0, position
        self._arrange()

    def scroll_by(self, pixels: int) -> None:
        self._session.view.set_hover(None)
        self._offset += pixels
        self._arrange()
        self._scroll_editor()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.cards.place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._session.view.zoom_by(round(event.angleDelta().y() / 120))
            return True
        if isinstance(event, QWheelEvent) and abs(event.angleDelta().y()) > abs(event.angleDelta().x()):
            notch = min(_WHEEL_ROWS * ROW_HEIGHT, self._page())
            self.scroll_by(-(event.pixelDelta().y() or event.angleDelta().y() * notch // 120))
            if isinstance(watched, TokenView):
                watched.point_at(event.position().toPoint())
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            key = Qt.Key(event.key())
            steps = {Qt.Key.Key_Up: -ROW_HEIGHT, Qt.Key.Key_Down: ROW_HEIGHT}
            steps |= {Qt.Key.Key_PageUp: -self._page(), Qt.Key.Key_PageDown: self._page()}
            if key in steps:
                self.scroll_by(steps[key])
                return True
            if key in (Qt.Key.Key_Home, Qt.Key.Key_End):
                self.put_on_top(0 if key == Qt.Key.Key_Home else len(self._session.text.data))
                self._scroll_editor()
                return True
        return False

    def _follow_panels(self) -> None:
        shown = self._session.panels_in_view
        self._empty.setVisible(not shown)
        self.cards.area.setVisible(bool(shown))
        self._layout.activate()
        self.cards.follow(shown)
        all_hidden = tr("Every tokenizer is hidden. Choose Show in the menu of its card.")
        none_added = tr("Add a tokenizer to see this text's tokens.")
        self._empty.setText(all_hidden if list(self._session.panels) else none_added)
        self._rearrange.start()

    def _new_card(self, panel: Panel) -> TokenCard:
        card = TokenCard(self._session, panel)
        card.view.installEventFilter(self)
        card.view.resized.connect(self._rearrange.start)
        card.view.wants_to_show.connect(self.reveal)
        card.view.dragged_past.connect(self.scroll_by)
        return card

    def _follow_edit(self, edit: Edit) -> None:
        self._top = edit.moved(self._top)

    def _follow_bar(self, action: int) -> None:
        actions = QScrollBar.SliderAction
        pages = {actions.SliderPageStepAdd.value: 1, actions.SliderPageStepSub.value: -1}
        if action in pages:
            self.scroll_by(pages[action] * self._page())
            return
        size, share = len(self._session.text.data), self.bar.sliderPosition() / _BAR_STEPS
        self.put_on_top(size if share == 1 else round(share * (size - self._visible_bytes)))
        self._scroll_editor()

    def _follow_style(self) -> None:
        """Rows change with the style, so the scroll position is kept as a byte offset."""
        self._session.view.set_hover(None)
        self.put_on_top(self._first_shown() if self._offset else self._top)

    def _scroll_editor(self) -> None:
        self._session.view.tokens_scrolled.emit(self._first_shown())

    def _first_shown(self) -> int:
        starts = [min(rect.chip.start for rect in view.rows[0].rects) for view in self.views if view.rows]
        return min(starts) if self._to_put_on_top is None and starts else self._top

    def _height(self) -> int:
        return self.views[0].logical_size.height() - _TOP_MARGIN if self.cards else 0

    def _page(self) -> int:
        return max(ROW_HEIGHT, self._height() - ROW_HEIGHT)

    def _covers(self, segment: Segment) -> bool:
        excerpt = self._session.analysis.excerpt
        return excerpt.start <= segment[0] and segment[1] <= excerpt.end

    def _height_of(self, segment: Segment) -> int:
        return max(len(view.rows_of(segment)) for view in self.views) * ROW_HEIGHT or _BLANK_LINE

    def _lag(self, view: TokenView, segment: Segment) -> tuple[int, float]:
        """How many pixels a view falls behind within a tall segment, and its share of each scrolled pixel.

        A view with fewer rows scrolls more slowly, or it would run ahead of the others and then be blank.
        """
        height = self._height_of(segment)
        spare, beyond = height - len(view.rows_of(segment)) * ROW_HEIGHT, height - self._height()
        return (spare, spare / max(spare, beyond)) if beyond > 0 else (0, 0.0)

    def _offsets_for(self, position: int, y: int, views: list[TokenView]) -> list[int]:
        """For each view, how far the segment of a byte offset must scroll to bring that byte's row to y."""
        segment = segment_at(self._session.text.data, position)
        found = []
        for view in views:
            if rows := view.rows_of(segment):
                before = sum(all(rect.chip.end <= position for rect in rects) for rects in rows)
                own = min(before, len(rows) - 1) * ROW_HEIGHT - y
                spare, share = self._lag(view, segment)
                lag = min(spare, round(own * share / (1 - share))) if share < 1 else spare
                found.append(own + lag if own > 0 else own)
        return found or [-y]

    def _arrange(self) -> None:
        """Lays out the visible segments. Until they are encoded, the views keep their old rows."""
        analysis, text = self._session.analysis, self._session.text.data
        self._top, _ = segment = segment_at(text, self._top)
        if not self.cards:
            self.bar.setEnabled(False)
        elif analysis.excerpt.text is text and self._covers(segment):
            self._show_segments(self._scrolled_into_place())
        analysis.set_visible_range(self._top, self._top + self._visible_bytes)

    def _scrolled_into_place(self) -> list[tuple[Segment, int]]:
        if self._to_put_on_top is not None:
            self._offset = min(self._offsets_for(self._to_put_on_top, 0, self.views))
            self._to_put_on_top = None
        placed = self._segments_in_sight()
        if self._to_reveal is not None:
            position, self._to_reveal = self._to_reveal, None
            views = [view for view in self.views if view.hasFocus()] or self.views
            at_top = min(self._offsets_for(position, 0, views))
            at_bottom = max(self._offsets_for(position, self._height() - ROW_HEIGHT, views))
            for segment, y in placed:
                if segment == segment_at(self._session.text.data, position):
                    self._offset += min(y + at_top, max(0, y + at_bottom))
                    break
            else:
                self._top, self._offset = position, at_bottom
            placed = self._segments_in_sight()
        last, y = placed[-1]
        room_below = self._height() - y - self._height_of(last)
        if last[1] == len(self._session.text.data) and room_below > 0 and (self._top or self._offset):
            self._offset -= room_below
            placed = self._segments_in_sight()
        return placed

    def _segments_in_sight(self) -> list[tuple[Segment, int]]:
        """The visible segments, each with its y. Sets `_top` to the first."""
        text = self._session.text.data
        self._top = segment_at(text, self._top)[0]
        while self._offset < 0 and self._top and self._covers(previous := segment_at(text, self._top - 1)):
            self._top, self._offset = previous[0], self._offset + self._height_of(previous)
        placed: list[tuple[Segment, int]] = []
        y = min(0, -self._offset)
        for segment in segments_from(text, self._top):
            if placed and (y >= self._height() or not self._covers(segment)):
                break
            if y <= 0:
                placed, self._top, self._offset = [], segment[0], -y
            placed.append((segment, y))
            y += self._height_of(segment)
        return placed

    def _show_segments(self, placed: list[tuple[Segment, int]]) -> None:
        for view in self.views:
            spare, share = self._lag(view, placed[0][0])
            lagging = (placed[0][0], placed[0][1] + min(spare, round(self._offset * share)))
            rows = [
                PlacedRow(_TOP_MARGIN + y + number * ROW_HEIGHT, rects)
                for segment, y in (lagging, *placed[1:])
                for number, rects in enumerate(view.rows_of(segment))
            ]
            view.show_rows(rows)
        (first, _), (last, y), size = placed[0], placed[-1], len(self._session.text.data)
        self._visible_bytes = last[1] - self._top
        above = first[0] + (first[1] - first[0]) * self._offset / self._height_of(first)
        below = size - last[0] - (last[1] - last[0]) * min(1, (self._height() - y) / self._height_of(last))
        self.bar.setEnabled(above + below > 0)
        if above + below > 0 and not self.bar.isSliderDown():
            self.bar.setPageStep(round(_BAR_STEPS * min(100, size / (above + below) - 1)))
            self.bar.setValue(round(_BAR_STEPS * above / (above + below)))
