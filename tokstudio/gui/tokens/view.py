"""One tokenizer's chips. The board says which segments it shows, and at what height."""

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
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from tokstudio.analysis.text.chips import Chip, ChipKind
from tokstudio.analysis.text.measures import Measured, measure
from tokstudio.analysis.text.segments import segment_at
from tokstudio.gui.session import Session
from tokstudio.gui.state.panel import Panel
from tokstudio.gui.state.view import Asked, Hover, Mode
from tokstudio.gui.tokens.best_segmentations_dialog import CUTS_SHOWN, BestCutsDialog
from tokstudio.gui.tokens.layout import Style, lay_out
from tokstudio.gui.tokens.painting import outline, picture_of
from tokstudio.gui.tokens.tiles import CHIP_HEIGHT, GAP, ROW_HEIGHT, Row, touches
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.text_page import for_qt
from tokstudio.gui.wording import tr
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.pipeline.windows import LONGEST_TEXT
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Work
from tokstudio.utils.utf8 import character_start

MARGIN = 11
_AGREED_OPACITY = 0.3
_CACHED_SEGMENTS = 200


class PlacedRow(NamedTuple):
    y: int
    tiles: Row


class TokenView(QWidget):
    resized = Signal()
    wants_to_show = Signal(int)
    dragged_past = Signal(int)

    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.panel = panel
        self.rows: list[PlacedRow] = []
        self.notice = ""
        self._session = session
        self._laid_out: dict[tuple[int, int], list[Row]] = {}
        self._laid_out_for: tuple[Encoding, Style] | None = None
        self._anchor: Chip | None = None
        self._reach: Chip | None = None
        self._selected: tuple[int, int] | None = None
        session.view.hover_changed.connect(self.update)
        session.differences.changed.connect(self.update)
        session.text.edited.connect(self._deselect)

    @property
    def room(self) -> QSize:
        """Its size in the units of its rows, which a zoom leaves as they are."""
        return self.size() / self._session.view.zoom

    def rows_of(self, segment: tuple[int, int]) -> list[Row]:
        tokens = self._session.analysis.excerpt.tokens.get(self.panel)
        if tokens is None:
            return []
        view = self._session.view
        style = Style(view.mode, view.show_spaces, max(40, self.room.width() - 2 * MARGIN))
        if self._laid_out_for != (tokens, style) or len(self._laid_out) > _CACHED_SEGMENTS:
            self._laid_out, self._laid_out_for = {}, (tokens, style)
        if segment not in self._laid_out:
            self._laid_out[segment] = lay_out(tokens, *segment, style)
        return self._laid_out[segment]

    def show_rows(self, rows: list[PlacedRow]) -> None:
        self.rows = [row for row in rows if -ROW_HEIGHT < row.y < self.room.height()]
        self.update()

    def chip_at(self, point: QPoint, nearest: bool = False) -> Chip | None:
        if not self.rows:
            return None
        point = point / self._session.view.zoom
        y, tiles = min(self.rows, key=lambda row: abs(row.y + CHIP_HEIGHT / 2 - point.y()))
        x = point.x() - MARGIN
        tile = min(tiles, key=lambda tile: max(tile.x - x, x - tile.x - tile.width))
        is_on_it = QRect(tile.x - 1, y - 2, tile.width + GAP, ROW_HEIGHT - 2).contains(x, point.y())
        return tile.chip if nearest or is_on_it else None

    def point_at(self, point: QPoint) -> None:
        self._hover(self.chip_at(point))

    def selectAll(self) -> None:
        self._selected = (0, len(self._session.text.data))
        self.update()

    def copy(self, mode: Mode | None = None) -> None:
        """Copies the selection, or else everything, as the view shows it."""
        session = self._session
        text, mode = session.text.data, mode or session.view.mode
        start, end = self._selected or (0, len(text))
        put = QGuiApplication.clipboard().setText
        if mode is Mode.TEXT:
            put(for_qt(text[character_start(text, start) : end].decode(errors="ignore")))
        elif self.panel.tokenizer:
            whole = measure(self.panel.tokenizer, text, session.analysis.options)
            session.tasks.run(_listed(whole, start, end, mode), put)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, hover, zoom = self._session.theme.colours, self._session.view.hover, self._session.view.zoom
        ratio = zoom * self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.rows:
                painter.setPen(QColor(colours.secondary))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(16, 0, -16, 0), flags, self.notice)
            differing = self._differing()
            painter.scale(zoom, zoom)
            for y, tiles in self.rows:
                for tile in tiles:
                    painter.setOpacity(1 if differing is None or tile.chip in differing else _AGREED_OPACITY)
                    painter.drawPixmap(MARGIN + tile.x, y, picture_of(tile, colours, ratio))
                painter.setOpacity(1)
                for left, right in self._marked(tiles):
                    outline(painter, left, right, y, colours.caution)
                if self._selected:
                    shade = QColor(colours.accent)
                    shade.setAlpha(70)
                    for left, right in _stretches(tiles, *self._selected):
                        painter.fillRect(left - 1, y - 3, right - left + 2, CHIP_HEIGHT + 6, shade)
                if hover:
                    is_own = hover.panel is self.panel
                    marked = [tile for tile in tiles if tile.chip == hover.chip] if is_own else tiles
                    for left, right in _stretches(marked, hover.chip.start, hover.chip.end):
                        outline(painter, left, right, y, colours.accent)

    def _differing(self) -> set[Chip] | None:
        chips = (
            [tile.chip for row in self.rows for tile in row.tiles] if self._session.differences.is_on else []
        )
        if not chips or self._session.analysis.excerpt.text is not self._session.text.data:
            return None
        places = self._session.differences.within(
            min(chip.start for chip in chips), max(chip.end for chip in chips)
        )
        if places is None:
            return None
        starts, ends = places.T.tolist()
        following = [(chip, bisect.bisect_right(ends, chip.start)) for chip in chips]
        return {chip for chip, place in following if place < len(starts) and starts[place] < chip.end}

    def _marked(self, tiles: Row) -> list[tuple[int, int]]:
        mark, tokens = self._session.view.mark, self._session.analysis.excerpt.tokens.get(self.panel)
        if mark is None or tokens is None:
            return []
        if mark.piece is None:
            return list(_stretches(tiles, mark.start, mark.end))
        return [
            (MARGIN + tile.x, MARGIN + tile.x + tile.width)
            for tile in tiles
            if mark.piece[0] is self.panel
            and mark.piece[1] in tokens.id_array[tile.chip.first_token :][: tile.chip.tokens]
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            extends = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._select(self.chip_at(event.position().toPoint(), nearest=extends), extends)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._anchor == self._reach:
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.selectAll()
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
            span = self._selected or segment_at(self._session.text.data, chip.start if chip else 0)
            menu.addAction(tr("Most Probable Cuts…"), lambda: self._show_best_cuts(tokenizer, *span))
        menu.popup(event.globalPos())

    def _show_best_cuts(self, tokenizer: Tokenizer, start: int, end: int) -> None:
        session, window = self._session, self.window()
        text = session.text.data[start : min(end, start + LONGEST_TEXT)].decode(errors="ignore").strip()
        session.tasks.run(
            tokenizer.best_segmentations(text.encode(), CUTS_SHOWN),
            lambda cuts: dialogs.show(BestCutsDialog(window, session.theme, cuts)),
        )

    def _ask_why(self) -> None:
        if (chip := self._reach) and chip.kind is not ChipKind.GAP:
            self._session.view.ask_why(Asked(self.panel, chip.start, chip.end))

    def _hover(self, chip: Chip | None) -> None:
        self._session.view.set_hover(
            Hover(self.panel, chip) if chip and chip.kind is not ChipKind.GAP else None
        )

    def _select(self, chip: Chip | None, extends: bool) -> None:
        self._anchor, self._reach = self._anchor if extends and self._anchor else chip, chip
        self._selected = None
        if self._anchor and chip:
            self._selected = (min(self._anchor.start, chip.start), max(self._anchor.end, chip.end))
        self.update()

    def _deselect(self) -> None:
        if self._selected:
            self._select(None, extends=False)

    def _step(self, direction: int, extends: bool) -> None:
        shown = {tile.chip for row in self.rows for tile in row.tiles if tile.chip.kind is not ChipKind.GAP}
        chips = sorted(shown, key=lambda chip: (chip.start, chip.end, chip.first_token))
        if not chips:
            return
        place = chips.index(self._reach) + direction if self._reach in chips else 0
        if not 0 <= place < len(chips):
            self.dragged_past.emit(direction * ROW_HEIGHT)
            return
        self._select(chips[place], extends)
        self.wants_to_show.emit(chips[place].start)
        self._hover(chips[place])


def _stretches(tiles: Row, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The left and right edge of each run of tiles that touch a span."""
    for is_touched, run in itertools.groupby(tiles, key=lambda tile: touches(tile.chip, start, end)):
        if is_touched:
            touched = list(run)
            yield MARGIN + touched[0].x, MARGIN + touched[-1].x + touched[-1].width


def _listed(whole: Work[Measured], start: int, end: int, mode: Mode) -> Work[str]:
    tokens = (yield from whole).tokens
    part = tokens.part(tokens.overlapping(start, end))
    if mode is Mode.BYTES:
        return json.dumps([part.vocabulary.bytes_of(token_id).hex(" ") for token_id in part.ids])
    return json.dumps(part.ids if mode is Mode.IDS else part.pieces, ensure_ascii=False)
