"""One tokenizer's chips. The token grid decides which segments it shows, and at what height."""

import bisect
import itertools
import json
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QGuiApplication,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from tokstudio.analysis.text.chips import Chip, ChipKind
from tokstudio.analysis.text.segments import segment_at
from tokstudio.gui.dialogs.best_segmentations import (
    SEGMENTATIONS_SHOWN,
    SEGMENTED_BYTES,
    BestSegmentationsDialog,
)
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import Hover, Mode, WhyRequest
from tokstudio.gui.theme import smooth_painter
from tokstudio.gui.tokens.layout import Style, lay_out
from tokstudio.gui.tokens.painting import chip_pictures, focus_ring, outline
from tokstudio.gui.tokens.source import TokenSource
from tokstudio.gui.tokens.token_rects import CHIP_HEIGHT, GAP, ROW_HEIGHT, Row, touches
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.text_page import for_qt
from tokstudio.project.panel import Panel
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Work
from tokstudio.utils.utf8 import character_start

MARGIN = 11
_AGREED_OPACITY = 0.3
_SELECTION_ALPHA = 110
_CACHED_SEGMENTS = 200


class PlacedRow(NamedTuple):
    y: int
    rects: Row


class TokenView(QWidget):
    resized = Signal()
    wants_to_show = Signal(int)
    dragged_past = Signal(int)

    def __init__(self, session: Session, panel: Panel, source: TokenSource) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.panel = panel
        self.rows: list[PlacedRow] = []
        self.notice = ""
        self._session, self._source = session, source
        self._laid_out: dict[tuple[int, int], list[Row]] = {}
        self._laid_out_for: tuple[Encoding, Style] | None = None
        self._anchor: Chip | None = None
        self._cursor: Chip | None = None
        session.view.hover_changed.connect(self.update)
        session.differences.changed.connect(self.update)
        source.selecting.selection_changed.connect(self._follow_selection)

    @property
    def logical_size(self) -> QSize:
        """Its size before zooming, in the units that rows are laid out in."""
        return self.size() / self._session.view.zoom

    @property
    def _selected(self) -> tuple[int, int] | None:
        return self._source.selecting.selection

    @property
    def _own_selection(self) -> tuple[int, int] | None:
        if not (self._anchor and self._cursor):
            return None
        return min(self._anchor.start, self._cursor.start), max(self._anchor.end, self._cursor.end)

    @property
    def _is_hovered(self) -> bool:
        hover = self._session.view.hover
        return hover is not None and hover.panel is self.panel

    def rows_of(self, segment: tuple[int, int]) -> list[Row]:
        tokens = self._source.excerpt.tokens.get(self.panel)
        if tokens is None:
            return []
        view = self._session.view
        style = Style(view.mode, view.show_spaces, max(40, self.logical_size.width() - 2 * MARGIN))
        if self._laid_out_for != (tokens, style) or len(self._laid_out) > _CACHED_SEGMENTS:
            self._laid_out, self._laid_out_for = {}, (tokens, style)
        if segment not in self._laid_out:
            self._laid_out[segment] = lay_out(tokens, *segment, style)
        return self._laid_out[segment]

    def show_rows(self, rows: list[PlacedRow]) -> None:
        height = self.logical_size.height()
        old, self.rows = self.rows, [row for row in rows if -ROW_HEIGHT < row.y < height]
        if self._is_hovered and old != self.rows:
            self._hover(None)
        self.update()

    def chip_at(self, point: QPoint, nearest: bool = False) -> Chip | None:
        if not self.rows:
            return None
        point = point / self._session.view.zoom
        y, rects = min(self.rows, key=lambda row: abs(row.y + CHIP_HEIGHT / 2 - point.y()))
        x = point.x() - MARGIN
        rect = min(rects, key=lambda rect: max(rect.x - x, x - rect.x - rect.width))
        is_on_it = QRect(rect.x - 1, y - 2, rect.width + GAP, ROW_HEIGHT - 2).contains(x, point.y())
        return rect.chip if nearest or is_on_it else None

    def point_at(self, point: QPoint) -> None:
        self._hover(self.chip_at(point) if self.rect().contains(point) else None)

    def selectAll(self) -> None:
        if text := self._source.text:
            self._source.selecting.select((0, len(text)))

    def copy(self, mode: Mode | None = None) -> None:
        """Copies the selection, or else everything, as the view shows it."""
        session = self._session
        text, mode = self._source.text, mode or session.view.mode
        start, end = self._selected or (0, len(text))
        put = QGuiApplication.clipboard().setText
        if mode is Mode.TEXT:
            put(for_qt(text[character_start(text, start) : end].decode(errors="ignore")))
        elif self.panel.tokenizer:
            whole = self._source.all_tokens(self.panel.tokenizer)
            session.tasks.run(_listed(whole, start, end, mode), put)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, hover, zoom = self._session.theme.colours, self._session.view.hover, self._session.view.zoom
        pictures = chip_pictures(colours, zoom * self.devicePixelRatioF())
        with smooth_painter(self) as painter:
            if not self.rows:
                painter.setPen(QColor(colours.secondary))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(16, 0, -16, 0), flags, self.notice)
            differing = self._differing() if self._source.is_shared else None
            is_overhead = self._source.is_overhead
            selected, shade = self._selected, QColor(colours.accent)
            shade.setAlpha(_SELECTION_ALPHA)
            painter.scale(zoom, zoom)
            for y, rects in self.rows:
                for left, right in _extents(rects, *selected) if selected else ():
                    painter.fillRect(left - 2, y - 4, right - left + 4, CHIP_HEIGHT + 8, shade)
                for rect in rects:
                    if differing is not None:
                        painter.setOpacity(1 if rect.chip in differing else _AGREED_OPACITY)
                    painter.drawPixmap(MARGIN + rect.x, y, pictures.of(rect, is_overhead(rect.chip)))
                painter.setOpacity(1)
                for left, right in self._marked(rects):
                    outline(painter, left, right, y, colours.caution)
                if hover and (self._is_hovered or self._source.is_shared):
                    is_own = hover.panel is self.panel
                    marked = [rect for rect in rects if rect.chip == hover.chip] if is_own else rects
                    for left, right in _extents(marked, hover.chip.start, hover.chip.end):
                        outline(painter, left, right, y, colours.accent)
            if self.hasFocus():
                painter.resetTransform()
                focus_ring(painter, self.rect(), colours.accent)

    def _differing(self) -> set[Chip] | None:
        chips = (
            [rect.chip for row in self.rows for rect in row.rects] if self._session.differences.is_on else []
        )
        if not chips or self._source.excerpt.text is not self._source.text:
            return None
        spans = self._session.differences.within(
            min(chip.start for chip in chips), max(chip.end for chip in chips)
        )
        if spans is None:
            return None
        starts, ends = spans.T.tolist()
        following = [(chip, bisect.bisect_right(ends, chip.start)) for chip in chips]
        return {chip for chip, index in following if index < len(starts) and starts[index] < chip.end}

    def _marked(self, rects: Row) -> list[tuple[int, int]]:
        mark, tokens = self._session.view.mark, self._source.excerpt.tokens.get(self.panel)
        if mark is None or tokens is None or not self._source.is_shared:
            return []
        if mark.piece is None:
            return list(_extents(rects, mark.start, mark.end))
        return [
            (MARGIN + rect.x, MARGIN + rect.x + rect.width)
            for rect in rects
            if mark.piece[0] is self.panel
            and mark.piece[1] in tokens.id_array[rect.chip.first_token :][: rect.chip.tokens]
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            extends = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._select(self.chip_at(event.position().toPoint(), nearest=extends), extends)
            self.point_at(event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._anchor == self._cursor:
            self._ask_why()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._select(self.chip_at(point, nearest=True), extends=True)
            if beyond := point.y() - min(max(point.y(), 0), self.height()):
                self.dragged_past.emit(beyond)
        self.point_at(point)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._is_hovered:
            self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.selectAll()
        elif event.key() == Qt.Key.Key_Escape and self._selected:
            self._select(None, extends=False)
            self._hover(None)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._ask_why()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            extends = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._step(1 if event.key() == Qt.Key.Key_Right else -1, extends)
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy Text"), lambda: self.copy(Mode.TEXT))
        menu.addAction(tr("Copy IDs as JSON"), lambda: self.copy(Mode.IDS))
        menu.addAction(tr("Copy Pieces as JSON"), lambda: self.copy(Mode.PIECES))
        menu.addSeparator()
        menu.addAction(tr("Select &All"), self.selectAll)
        tokenizer = self.panel.tokenizer
        if tokenizer and tokenizer.is_unigram:
            chip = self.chip_at(event.pos(), nearest=True)
            span = self._selected or segment_at(self._source.text, chip.start if chip else 0)
            menu.addAction(
                tr("Most Probable Segmentations…"), lambda: self._show_segmentations(tokenizer, *span)
            )
        menu.popup(event.globalPos())

    def _show_segmentations(self, tokenizer: Tokenizer, start: int, end: int) -> None:
        session, window = self._session, self.window()
        text = self._source.text[start : min(end, start + SEGMENTED_BYTES)].decode(errors="ignore").strip()
        session.tasks.run(
            tokenizer.best_segmentations(text.encode(), SEGMENTATIONS_SHOWN),
            lambda found: dialogs.show(BestSegmentationsDialog(window, session.theme, found)),
        )

    def _ask_why(self) -> None:
        if self._source.is_shared and (chip := self._cursor) and chip.kind is not ChipKind.GAP:
            self._session.view.ask_why(WhyRequest(self.panel, chip.start, chip.end))

    def _hover(self, chip: Chip | None) -> None:
        own_text = None if self._source.is_shared else self._source.excerpt
        self._session.view.set_hover(
            Hover(self.panel, chip, own_text) if chip and chip.kind is not ChipKind.GAP else None
        )

    def _select(self, chip: Chip | None, extends: bool) -> None:
        self._anchor, self._cursor = self._anchor if extends and self._anchor else chip, chip
        self._source.selecting.select(self._own_selection)

    def _follow_selection(self) -> None:
        if self._selected != self._own_selection:
            self._anchor = self._cursor = None
        self.update()

    def _step(self, direction: int, extends: bool) -> None:
        shown = {rect.chip for row in self.rows for rect in row.rects if rect.chip.kind is not ChipKind.GAP}
        chips = sorted(shown, key=lambda chip: (chip.start, chip.end, chip.first_token))
        if not chips:
            return
        index = chips.index(self._cursor) + direction if self._cursor in chips else 0
        if not 0 <= index < len(chips):
            self.dragged_past.emit(direction * ROW_HEIGHT)
            return
        self._select(chips[index], extends)
        self.wants_to_show.emit(chips[index].start)
        self._hover(chips[index])


def _extents(rects: Row, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The left and right edge of each run of rectangles that touch a span."""
    for is_touched, run in itertools.groupby(rects, key=lambda rect: touches(rect.chip, start, end)):
        if is_touched:
            touched = list(run)
            yield MARGIN + touched[0].x, MARGIN + touched[-1].x + touched[-1].width


def _listed(whole: Work[Encoding], start: int, end: int, mode: Mode) -> Work[str]:
    tokens = yield from whole
    part = tokens.part(tokens.overlapping(start, end))
    if mode is Mode.BYTES:
        return json.dumps([part.vocabulary.bytes_of(token_id).hex(" ") for token_id in part.ids])
    return json.dumps(part.ids if mode is Mode.IDS else part.pieces, ensure_ascii=False)
