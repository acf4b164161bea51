"""Shows one step of a replay in four sections: words, candidates, counts and vocabulary."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from tokstudio.explain.replay.frames import Candidate, Change, Frame, PieceGroup
from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.widgets.basics import STRETCH, ElidedLabel, Label, column, in_frame, row, set_tip
from tokstudio.gui.widgets.chip_painting import CHIP_HEIGHT, GAP, chip_width
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.utils.display import one_line

_TALL = 380
_ROOM_FOR_FOUR = 1150
_LINE = CHIP_HEIGHT + 3
_CELL_MARGINS = 34
"""A cell's padding, and the room that a row of chips keeps for an ellipsis."""


class _Section(QFrame):
    def __init__(self, title: str, table: Table) -> None:
        super().__init__()
        self.setObjectName("boxed")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(3 * _LINE)
        table.verticalHeader().setMinimumSectionSize(_LINE)
        table.verticalHeader().setDefaultSectionSize(_LINE)
        table.setMinimumHeight(_LINE)
        self.title, self.remark = Label(title, "title"), ElidedLabel(role="secondary")
        header = in_frame(row(self.title, STRETCH, self.remark, margins=(10, 4, 10, 0)))
        self.setLayout(column(header, (table, 1), spacing=0, margins=(1,)))

    def set_remark(self, remark: str) -> None:
        self.remark.setText(remark)
        set_tip(self.remark, remark)


class _VocabularyTable(Table):
    """Each group of pieces after its name and size, in as many rows as it needs."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, tr("Vocabulary"))
        self._groups: Sequence[PieceGroup] = ()
        self._first_is_new, self._room = False, 0

    def show_groups(self, groups: Sequence[PieceGroup], first_is_new: bool) -> None:
        self._groups, self._first_is_new = groups, first_is_new
        # The first pass finds the width of the names, and the second wraps the pieces in the rest.
        self._fill()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        taken = self.columnWidth(0) + self.columnWidth(1) + self.verticalScrollBar().sizeHint().width()
        if (room := self.width() - taken - _CELL_MARGINS) != self._room and self._groups:
            self._room = room
            self._fill()

    def _fill(self) -> None:
        rows: list[list[Cell]] = []
        for name, (size, pieces) in zip(
            (tr("Learned"), tr("Alphabet"), tr("Others")), self._groups, strict=True
        ):
            head = [Cell(name, colour="secondary"), number(size, colour="secondary")]
            for line in _wrapped(list(map(one_line, pieces)), self._room):
                rows.append([*head, Cell(chips=line, highlighted=[0] * (self._first_is_new and not rows))])
                head = [Cell(), Cell()]
            if size > len(pieces):
                rows.append(
                    [*head, Cell(tr("and {count:,} more", count=size - len(pieces)), colour="secondary")]
                )
        self.show_rows(
            [Column(""), Column(tr("Count"), is_number=True), Column(tr("Pieces"), stretches=True)], rows
        )


class ReplayView(QWidget):
    """Lays the sections out two by two, or in one row if it is low and wide."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.words, self.candidates = Table(theme, tr("Words")), Table(theme, tr("Candidates"))
        self.changes, self.vocabulary = Table(theme, tr("Symbol counts")), _VocabularyTable(theme)
        tables = (self.words, self.candidates, self.changes, self.vocabulary)
        self.sections = [_Section(table.accessibleName(), table) for table in tables]
        for table in (self.changes, self.vocabulary):
            table.horizontalHeader().hide()
        self._upper, self._lower = row(*self.sections[:2]), row((self.sections[2], 2), (self.sections[3], 3))
        self._whole = column((self._upper, 3), (self._lower, 2))
        self.setLayout(self._whole)

    def show_frame(self, frame: Frame, prunes: bool) -> None:
        words, candidates, changes, vocabulary = self.sections
        self._show_words(frame, prunes)
        words.title.setText(tr("Phrases") if frame.has_phrases else tr("Words"))
        self.words.setAccessibleName(words.title.text())
        listed = _listed(len(frame.words), frame.word_count)
        words.set_remark(tr("{listed}, after this step", listed=listed) if frame.step else listed)
        self._show_candidates(frame.candidates, prunes)
        candidates.set_remark(_listed(len(frame.candidates), frame.candidate_count))
        self._show_changes(frame, prunes)
        changes.title.setText(tr("Probabilities") if prunes else tr("Symbol counts"))
        before, after = frame.totals
        loss = tr("Loss {before:,.6g} → {after:,.6g}", before=before, after=after)
        changes.set_remark(loss if prunes else f"{before:,} → {after:,}")
        if not frame.step:
            changes.set_remark(tr("Loss {loss:,.6g}", loss=after) if prunes else _listed(after, after))
        self._lower.setStretch(0, 3 if prunes else 2)
        self.vocabulary.show_groups(frame.vocabulary, bool(frame.step) and not prunes)
        vocabulary.set_remark(trn("{count} piece", "{count:,} pieces", frame.size))

    def resizeEvent(self, event: QResizeEvent) -> None:
        in_a_row = self.height() < _TALL and self.width() >= _ROOM_FOR_FOUR
        self._whole.setDirection(
            QBoxLayout.Direction.LeftToRight if in_a_row else QBoxLayout.Direction.TopToBottom
        )

    def _show_words(self, frame: Frame, prunes: bool) -> None:
        columns = [Column(tr("Times"), is_number=True), Column(tr("Segmentation"), stretches=True)]
        has_tie = any(word.is_tie for word in frame.words)
        if prunes:
            meaning = tr("The word's count × −ln(its probability), and its share of the loss of the corpus.")
            columns += [*[Column("")] * has_tie, Column(tr("Loss"), meaning, True)]
        rows = []
        for word in frame.words:
            cells = [
                Cell(f"×{word.occurrences:,}  {one_line(word.text, 3)}".strip(), colour="secondary"),
                Cell(chips=list(map(one_line, word.pieces)), highlighted=word.changed),
                *[Cell(tr("Tie") * word.is_tie, colour="caution")] * has_tie,
            ]
            if word.loss is not None:
                share = word.loss / (frame.totals[1] or 1)
                amount = format(word.loss, ",.1f" if word.loss < 1000 else ",.0f")
                cells.append(
                    Cell(f"{amount} ({share:{'.0%' if share >= 0.1 else '.1%' if share >= 0.01 else '.2%'}})")
                )
            rows.append(cells)
        self.words.horizontalHeader().setVisible(prunes)
        self.words.show_rows(columns, rows)

    def _show_changes(self, frame: Frame, prunes: bool) -> None:
        rows = [_change_cells(change, prunes) for change in frame.changes]
        # Symbols that are not listed are the same after the step, and complete the total in the heading.
        if not prunes and (rest := frame.totals[0] - sum(each.before or 0 for each in frame.changes)):
            rows.append([Cell(tr("Others"), colour="secondary"), Cell(), number(rest)])
        counts = Column(tr("Before"), is_number=True), Column(tr("After"), is_number=True)
        self.changes.show_rows([Column(tr("Piece"), stretches=True), *counts], rows)

    def _show_candidates(self, candidates: list[Candidate], prunes: bool) -> None:
        has_formula = any(each.formula for each in candidates)
        most = max([1, *(each.score for each in candidates)])
        for index, share in enumerate((50, 50) if prunes else (32, 68) if has_formula else (40, 60)):
            self._upper.setStretch(index, share)
        if prunes:
            cost = Column(tr("Loss added"), tr("What dropping this piece would add to the loss."), True)
            columns = [Column(tr("Piece"), stretches=True), Column(tr("Probability"), is_number=True), cost]
        else:
            score = Column(tr("Score") if has_formula else tr("Count"), stretches=True)
            columns = [Column(tr("Pair")), score, Column("")]
        rows = []
        for each in candidates:
            colour, bold = "accent_text" if each.is_chosen else "text", each.is_chosen
            cells = [Cell(chips=list(map(one_line, each.pieces)), highlighted=(0, 1) * each.is_chosen)]
            verdict = (
                (tr("Dropped") if prunes else tr("Winner")) if each.is_chosen else tr("Tie") * each.is_tied
            )
            marked = "caution" if each.is_tied and not each.is_chosen else colour
            if prunes:
                loss = format(each.score, ",.4g" if each.score < 1000 else ",.0f")
                cells += [
                    Cell(each.formula or format(each.amount, ".3g")),
                    Cell(f"{verdict}  {loss}".strip(), colour=marked, bold=bold),
                ]
            else:
                count = Cell(f"{each.amount:,}", colour=colour, bold=bold, share=each.score / most)
                cells += [
                    Cell(f"{each.score:.6g} = {each.formula}") if has_formula else count,
                    Cell(verdict, colour=marked, bold=bold),
                ]
            rows.append(cells)
        self.candidates.show_rows(columns, rows)


def _listed(shown: float, count: float) -> str:
    if shown == count:
        return tr("{count:,} in all", count=count)
    return tr("{shown:,} of {count:,}", shown=shown, count=count)


def _wrapped(labels: list[str], room: float) -> Iterator[list[str]]:
    line: list[str] = []
    used = 0.0
    for label in labels:
        if line and used + chip_width(label) > room:
            yield line
            line, used = [], 0.0
        line.append(label)
        used += chip_width(label) + GAP
    if line:
        yield line


def _change_cells(change: Change, prunes: bool) -> list[Cell]:
    piece, old, new = change
    shape, stands_out = ".3g" if prunes else ",", not prunes and old != new
    before = Cell(f"{old:{shape}}  →" if old != new else "", colour="secondary")
    after = number(new, shape, colour="accent_text" if stands_out else "text", bold=stands_out)
    return [Cell(chips=[one_line(piece)]), before, after]
