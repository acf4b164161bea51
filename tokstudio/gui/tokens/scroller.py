"""Scrolls the token views of one text together, so that each segment starts at one height in all."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from tokstudio.analysis.text.segments import segment_at, segments_from
from tokstudio.gui.state.session import Session
from tokstudio.gui.tokens.source import TokenSource
from tokstudio.gui.tokens.token_rects import ROW_HEIGHT
from tokstudio.gui.tokens.view import PlacedRow, TokenView
from tokstudio.gui.translation import tr
from tokstudio.gui.workers.threads import debouncer

_TOP_MARGIN = 10
_BLANK_LINE = 14
_BAR_STEPS = 1_000_000
_WHEEL_ROWS = 2

Segment = tuple[int, int]


class TokenScroller(QWidget):
    """Its scroll position is the top segment, and the pixels of that segment that are scrolled away."""

    scrolled = Signal(int)
    """The first visible byte, after the user has scrolled."""

    def __init__(self, session: Session, source: TokenSource) -> None:
        super().__init__()
        self._session, self._source = session, source
        self._top = self._offset = self._visible_bytes = 0
        self._to_reveal: int | None = None
        self._to_put_on_top: int | None = None
        self.bar = QScrollBar()
        self.bar.setMaximum(_BAR_STEPS)
        self.bar.setAccessibleName(tr("Position in the text"))
        self.bar.actionTriggered.connect(self._follow_bar)
        self._rearrange = debouncer(self, 0, self._arrange)
        session.view.style_changed.connect(self._follow_style)

    @property
    def views(self) -> list[TokenView]:
        raise NotImplementedError

    def _watch(self, view: TokenView) -> None:
        view.installEventFilter(self)
        view.resized.connect(self._rearrange.start)
        view.wants_to_show.connect(self.reveal)
        view.dragged_past.connect(self.scroll_by)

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
        self._report_scrolling()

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
                self.put_on_top(0 if key == Qt.Key.Key_Home else len(self._source.text))
                self._report_scrolling()
                return True
        return False

    def _follow_bar(self, action: int) -> None:
        actions = QScrollBar.SliderAction
        pages = {actions.SliderPageStepAdd.value: 1, actions.SliderPageStepSub.value: -1}
        if action in pages:
            self.scroll_by(pages[action] * self._page())
            return
        size, share = len(self._source.text), self.bar.sliderPosition() / _BAR_STEPS
        self.put_on_top(size if share == 1 else round(share * (size - self._visible_bytes)))
        self._report_scrolling()

    def _follow_style(self) -> None:
        """Rows change with the style, so the scroll position is kept as a byte offset."""
        self._session.view.set_hover(None)
        self.put_on_top(self._first_shown() if self._offset else self._top)

    def _report_scrolling(self) -> None:
        self.scrolled.emit(self._first_shown())

    def _first_shown(self) -> int:
        starts = [min(rect.chip.start for rect in view.rows[0].rects) for view in self.views if view.rows]
        return min(starts) if self._to_put_on_top is None and starts else self._top

    def _height(self) -> int:
        return self.views[0].logical_size.height() - _TOP_MARGIN if self.views else 0

    def _page(self) -> int:
        return max(ROW_HEIGHT, self._height() - ROW_HEIGHT)

    def _covers(self, segment: Segment) -> bool:
        excerpt = self._source.excerpt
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
        segment = segment_at(self._source.text, position)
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
        source, text = self._source, self._source.text
        self._top, _ = segment = segment_at(text, self._top)
        if not self.views:
            self.bar.setEnabled(False)
        elif source.excerpt.text is text and self._covers(segment):
            self._show_segments(self._scrolled_into_place())
        source.set_visible_range(self._top, self._top + self._visible_bytes)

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
                if segment == segment_at(self._source.text, position):
                    self._offset += min(y + at_top, max(0, y + at_bottom))
                    break
            else:
                self._top, self._offset = position, at_bottom
            placed = self._segments_in_sight()
        last, y = placed[-1]
        room_below = self._height() - y - self._height_of(last)
        if last[1] == len(self._source.text) and room_below > 0 and (self._top or self._offset):
            self._offset -= room_below
            placed = self._segments_in_sight()
        return placed

    def _segments_in_sight(self) -> list[tuple[Segment, int]]:
        """The visible segments, each with its y. Sets `_top` to the first."""
        text = self._source.text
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
        (first, _), (last, y), size = placed[0], placed[-1], len(self._source.text)
        self._visible_bytes = last[1] - self._top
        above = first[0] + (first[1] - first[0]) * self._offset / self._height_of(first)
        below = size - last[0] - (last[1] - last[0]) * min(1, (self._height() - y) / self._height_of(last))
        self.bar.setEnabled(above + below > 0)
        if above + below > 0 and not self.bar.isSliderDown():
            self.bar.setPageStep(round(_BAR_STEPS * min(100, size / (above + below) - 1)))
            self.bar.setValue(round(_BAR_STEPS * above / (above + below)))
