"""Diagrams of how a word was encoded: a BPE merge tree, WordPiece matches, or a Unigram lattice.

Only the explained token has the accent colour.
"""

import itertools
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tokstudio.explain.why_this_token import Details, Edge, Lattice, Matches, MergeTrees, Node
from tokstudio.gui.theme import Theme, font, set_text_style, smooth_painter
from tokstudio.gui.widgets.chip_painting import CHIP_HEIGHT, GAP, chip_width, draw_chip
from tokstudio.utils.display import one_line

_MARGIN = 10
_LEVEL = (26, 60)
_LEAF_GAP = 12
_ATTEMPTS_SHOWN = 7
_LINE = 32
_COLUMN = (46, 90)
_EDGE_HEIGHT = 36
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _height_of(node: Node) -> int:
    return 1 + max(map(_height_of, node.parts)) if node.parts else 0


def _width_of(node: Node) -> float:
    return max(chip_width(one_line(node.piece)) + _LEAF_GAP, sum(map(_width_of, node.parts)))


def _reach_of(trees: MergeTrees) -> tuple[float, ...]:
    """How far the tree, and the word's tokens on each side of its root, reach from the root's centre."""
    widths = [chip_width(one_line(tree.piece)) + GAP for tree in trees.tokens]
    half = widths[trees.asked] / 2 + _LEAF_GAP
    sides = (widths[: trees.asked], widths[trees.asked + 1 :])
    return _width_of(trees.tokens[trees.asked]) / 2, *(half + sum(side) for side in sides)


def _best_path(lattice: Lattice) -> set[tuple[int, int]]:
    return set(itertools.pairwise(itertools.accumulate(map(len, lattice.segmentations[0][1]), initial=0)))


def _packed(lattice: Lattice) -> list[list[Edge]]:
    """Packs edges into rows without overlap: characters, then the best path, then the shortest first."""
    best = _best_path(lattice)

    def order(edge: Edge) -> tuple[int, ...]:
        length = edge.end - edge.start
        return length > 1, (edge.start, edge.end) not in best, length, edge.start

    rows: list[list[Edge]] = []
    for edge in sorted(lattice.edges, key=order):
        free = (
            row for row in rows if all(edge.end <= other.start or other.end <= edge.start for other in row)
        )
        if (row := next(free, None)) is None:
            rows.append(row := [])
        row.append(edge)
    return rows


def _attempt_labels(matches: Matches) -> list[list[str]]:
    rows = [[one_line(attempt.piece, 24) for attempt in row] for row in matches.attempts]
    return [
        row if len(row) <= _ATTEMPTS_SHOWN else [*row[:2], "…", *row[3 - _ATTEMPTS_SHOWN :]] for row in rows
    ]


class Diagram(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.details: Details = None

    def show_details(self, details: Details) -> None:
        self.details, width, height = details, 0.0, 0.0
        if isinstance(details, MergeTrees):
            width = 2 * max(_reach_of(details))
            height = max(map(_height_of, details.tokens)) * _LEVEL[0] + CHIP_HEIGHT
        elif isinstance(details, Matches):
            width = max(sum(chip_width(label) + 6 for label in row) for row in _attempt_labels(details)) + 30
            height = len(details.attempts) * _LINE
        elif isinstance(details, Lattice):
            width, height = len(details.word) * _COLUMN[0], len(_packed(details)) * (_EDGE_HEIGHT + 4)
        self.setMinimumSize(round(width) + 2 * _MARGIN, round(height) + 2 * _MARGIN)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            if isinstance(self.details, MergeTrees):
                self._draw_trees(painter, self.details)
            elif isinstance(self.details, Matches):
                self._draw_attempts(painter, self.details)
            elif isinstance(self.details, Lattice):
                self._draw_lattice(painter, self.details)

    def _draw_trees(self, painter: QPainter, trees: MergeTrees) -> None:
        colours, tallest = self._theme.colours, max(map(_height_of, trees.tokens))
        level = min(_LEVEL[1], (self.height() - 2 * _MARGIN - CHIP_HEIGHT) / max(1, tallest))
        ground = (self.height() + tallest * level - CHIP_HEIGHT) / 2
        tree = trees.tokens[trees.asked]
        spread = min(1.8, (self.width() - 2 * _MARGIN) / _width_of(tree))

        def draw(node: Node, left: float, fill: str) -> QRectF:
            label, room = one_line(node.piece), spread * _width_of(node)
            width, top = chip_width(label), ground - level * _height_of(node)
            box = QRectF(left + (room - width) / 2, top, width, CHIP_HEIGHT)
            left += (room - spread * sum(map(_width_of, node.parts))) / 2
            for part in node.parts:
                below = draw(part, left, colours.tint if part.parts else colours.track)
                left += spread * _width_of(part)
                line = QPainterPath(QPointF(box.center().x(), box.bottom()))
                middle, x = (box.bottom() + below.top()) / 2, below.center().x()
                line.cubicTo(box.center().x(), middle, x, middle, x, below.top())
                painter.strokePath(line, QPen(QColor(colours.control_line), 1.4))
            draw_chip(painter, colours, box, label, fill)
            if node.parts:
                set_text_style(painter, font(11, bold=True), colours.accent_text)
                painter.drawText(QPointF(box.right() + 3, box.top() + 10), str(node.order))
            return box

        root = draw(tree, (self.width() - spread * _width_of(tree)) / 2, colours.accent)
        left = self.width() / 2 - _reach_of(trees)[1]
        for index, neighbour in enumerate(trees.tokens):
            label = one_line(neighbour.piece)
            box = QRectF(left + GAP / 2, root.top(), chip_width(label), CHIP_HEIGHT)
            left += box.width() + GAP + 2 * _LEAF_GAP * (index == trees.asked)
            if index != trees.asked:
                draw_chip(painter, colours, box, label, colours.card, faint=True)

    def _draw_attempts(self, painter: QPainter, matches: Matches) -> None:
        colours = self._theme.colours
        for number, (labels, attempts) in enumerate(
            zip(_attempt_labels(matches), matches.attempts, strict=True)
        ):
            box = QRectF(_MARGIN, _MARGIN + number * _LINE, 20, CHIP_HEIGHT)
            draw_chip(painter, colours, box, str(number + 1), colours.card, faint=True)
            for index, label in enumerate(labels, 1):
                box = QRectF(box.right() + 6, box.top(), chip_width(label), CHIP_HEIGHT)
                if index == len(labels) and attempts[-1].is_found:
                    fill = colours.accent if number == matches.asked else colours.chip(0)
                    draw_chip(painter, colours, box, label, fill)
                    continue
                draw_chip(painter, colours, box, label, colours.track, faint=True)
                if label != "…":
                    painter.setPen(QColor(colours.bad))
                    painter.drawLine(box.bottomLeft() + QPointF(3, -4), box.topRight() + QPointF(-3, 4))

    def _draw_lattice(self, painter: QPainter, lattice: Lattice) -> None:
        colours = self._theme.colours
        width = min(_COLUMN[1], (self.width() - 2 * _MARGIN) / len(lattice.word))
        best = _best_path(lattice)
        for number, row in enumerate(_packed(lattice)):
            top = _MARGIN + number * (_EDGE_HEIGHT + 4)
            for start, end, piece, score in row:
                box = QRectF(_MARGIN + start * width, top, (end - start) * width - 3, _EDGE_HEIGHT)
                on_path = colours.accent if start <= lattice.asked < end else colours.chip(0)
                draw_chip(painter, colours, box, "", on_path if (start, end) in best else colours.track)
                painter.drawText(box.adjusted(0, 0, 0, -14), _CENTRE, one_line(piece))
                painter.setFont(font(10))
                painter.drawText(box.adjusted(0, 18, 0, 0), _CENTRE, f"{math.exp(score):.2g}")
