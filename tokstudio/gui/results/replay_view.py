"""Shows one step of a replay in four sections: words, candidates, vocabulary and counts."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from tokstudio.explain.replay.frames import Candidate, Change, Frame
from tokstudio.gui.theme import Theme, font, set_text_style, smooth_painter
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.widgets.basics import STRETCH, ElidedLabel, Label, column, in_frame, row, set_tip
from tokstudio.gui.widgets.chip_painting import CHIP_HEIGHT, GAP, chip_width, draw_chip
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.utils.display import one_line

_TALL = 380
_ROOM_FOR_FOUR = 1000
_USUAL_HALVES, _HALVES_WITH_FORMULAS = (42, 58), (32, 68)
_LINE = CHIP_HEIGHT + 4


class _Section(QFrame):
    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self.setObjectName("boxed")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.title, self.remark = Label(title, "title"), ElidedLabel(role="secondary")
        header = in_frame(row(self.title, STRETCH, self.remark, margins=(10, 5, 10, 0)))
        self.setLayout(column(header, (content, 1), spacing=2, margins=(1,)))

    def set_remark(self, remark: str) -> None:
        self.remark.setText(remark)
        set_tip(self.remark, remark)


class _VocabularyView(QWidget):
    """The alphabet in grey and the learned pieces in colour, as many as there is room for."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.alphabet: Sequence[str] = ()
        self.learned: Sequence[str] = ()
        self.first_is_new = False

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, lines = self._theme.colours, max(1, (self.height() - 6) // _LINE)
        with smooth_painter(self) as painter:
            used = self._draw(
                painter, self.learned, 0, max(1, lines - 1 - lines // 4), colours.tint, self.first_is_new
            )
            self._draw(painter, self.alphabet, used, lines, colours.track, False)

    def _draw(
        self,
        painter: QPainter,
        pieces: Sequence[str],
        line: int,
        lines: int,
        fill: str,
        highlights_first: bool,
    ) -> int:
        """Returns the next free line."""
        colours, left = self._theme.colours, 10.0
        for index, label in enumerate(map(one_line, pieces if line < lines else ())):
            if left + chip_width(label) > self.width() - 22 and index:
                if line + 1 == lines:
                    set_text_style(painter, font(13), colours.secondary)
                    painter.drawText(
                        QRectF(left, 4 + line * _LINE, 20, CHIP_HEIGHT), Qt.AlignmentFlag.AlignVCenter, "…"
                    )
                    break
                left, line = 10.0, line + 1
            box = QRectF(left, 4 + line * _LINE, chip_width(label), CHIP_HEIGHT)
            draw_chip(
                painter, colours, box, label, colours.accent if highlights_first and not index else fill
            )
            left = box.right() + GAP
        return line + bool(pieces)


class ReplayView(QWidget):
    """Lays the sections out two by two if it is tall enough, and otherwise in a row."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.words, self.candidates = Table(theme, tr("Words")), Table(theme, tr("Candidates"))
        self.vocabulary, self.changes = _VocabularyView(theme), Table(theme, tr("Symbol counts"))
        self.words.horizontalHeader().hide()
        titles = (tr("Words"), tr("Candidates"), tr("Vocabulary"), tr("Symbol counts"))
        self._sections = list(
            map(_Section, titles, (self.words, self.candidates, self.vocabulary, self.changes))
        )
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(10)
        self._halves = _USUAL_HALVES
        self._arrange()

    def show_frame(self, frame: Frame, prunes: bool) -> None:
        words, candidates, vocabulary, changes = self._sections
        rows = [
            [
                Cell(f"×{word.occurrences:,}  {one_line(word.text, 3)}".strip(), colour="secondary"),
                Cell(chips=list(map(one_line, word.pieces)), highlighted=word.changed),
                Cell(tr("Tie") * word.is_tie, colour="caution"),
            ]
            for word in frame.words
        ]
        columns = [Column(tr("Times"), is_number=True), Column(tr("Segmentation"), stretches=True)]
        self.words.show_rows([*columns, Column("")] if prunes else columns, rows)
        words.set_remark(tr("After this step") if frame.step else tr("At the start"))
        self._show_candidates(frame.candidates, prunes)
        shown = len(frame.candidates)
        candidates.set_remark(tr("{shown:,} of {count:,}", shown=shown, count=frame.candidate_count))
        self.vocabulary.alphabet, self.vocabulary.first_is_new = frame.alphabet, not prunes
        self.vocabulary.learned = frame.learned if prunes else frame.learned[::-1]
        self.vocabulary.update()
        vocabulary.set_remark(trn("{count} piece", "{count:,} pieces", frame.size))
        before, after = frame.totals
        counts = Column(tr("Before"), is_number=True), Column(tr("After"), is_number=True)
        rows = [_change_cells(change, prunes) for change in frame.changes]
        self.changes.show_rows([Column(tr("Piece"), stretches=True), *counts], rows)
        changes.title.setText(tr("Probabilities") if prunes else tr("Symbol counts"))
        loss = tr("Loss {before:,.6g} → {after:,.6g}", before=before, after=after)
        changes.set_remark(loss if prunes else f"{before:,} → {after:,}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show_candidates(self, candidates: list[Candidate], prunes: bool) -> None:
        has_formula = any(each.formula for each in candidates)
        most = max([1, *(each.score for each in candidates)])
        halves = _HALVES_WITH_FORMULAS if has_formula and not prunes else _USUAL_HALVES
        if halves != self._halves:
            self._halves = halves
            self._arrange()
        if prunes:
            cost = Column(tr("Loss added"), tr("What dropping this piece would add to the loss."), True)
            columns = [Column(tr("Piece")), Column(tr("Probability"), stretches=True), cost]
        else:
            columns = [
                Column(tr("Pair")),
                Column(tr("Score") if has_formula else tr("Count"), stretches=True),
            ]
        rows = []
        for each in candidates:
            colour, bold = "accent_text" if each.is_chosen else "text", each.is_chosen
            cells = [Cell(one_line(" + ".join(each.pieces)), colour=colour, bold=bold)]
            if prunes:
                cells += [
                    Cell(f"{each.formula or format(each.amount, '.3g')}"),
                    number(each.score, ",.4g" if each.score < 1000 else ",.0f"),
                ]
            elif has_formula:
                cells.append(Cell(f"{each.score:.6g} = {each.formula}"))
            else:
                cells.append(Cell(f"{each.amount:,}", colour=colour, bold=bold, share=each.score / most))
            verdict = (
                (tr("Dropped") if prunes else tr("Winner")) if each.is_chosen else tr("Tie") * each.is_tied
            )
            rows.append(
                [*cells, Cell(verdict, colour="accent_text" if each.is_chosen else "caution", bold=bold)]
            )
        self.candidates.show_rows([*columns, Column("")], rows)

    def _arrange(self) -> None:
        is_tall = self.height() >= _TALL
        shares = (*self._halves, 0, 0) if is_tall or self.width() < _ROOM_FOR_FOUR else (22, 37, 18, 23)
        for index, section in enumerate(self._sections):
            self._grid.addWidget(section, *(divmod(index, 2) if is_tall else (0, index)))
            self._grid.setColumnStretch(index, shares[index])
            section.setVisible(is_tall or shares[index] > 0)
        self._grid.setRowStretch(0, 3)
        self._grid.setRowStretch(1, 2 * is_tall)


def _change_cells(change: Change, prunes: bool) -> list[Cell]:
    piece, old, new = change
    shape, stands_out = ".3g" if prunes else ",", not prunes and old != new
    after = number(new, shape, colour="accent_text" if stands_out else "text", bold=stands_out)
    return [Cell(one_line(piece)), number(old, shape, colour="secondary"), after]
